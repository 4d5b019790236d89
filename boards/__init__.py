"""Pins and construction of the keyboards that this project ships a keymap for."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Keyboard


def build_keyboard() -> "Keyboard":
    """The keyboard that MINES_BOARD names, with its default keymap."""
    from boards.builder import build

    return build()

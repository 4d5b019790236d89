"""The KMK module: its hooks and nothing else.

A keymap imports this file outside any guard, so it does nothing that can fail.
"""

from __future__ import annotations

from kmk_mines.resident.guard import Guard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Key, Keyboard


class Mines:
    """Append to `keyboard.modules`, at any place. docs/settings.md lists the arguments."""

    def __init__(self, **arguments: object) -> None:
        self._guard = Guard(arguments)

    def during_bootup(self, keyboard: Keyboard) -> None:
        self._guard.attach(keyboard)

    def after_hid_send(self, keyboard: Keyboard) -> None:
        # All work is done here, after the computer has had its report.
        guard = self._guard
        guard.rest = rest = guard.rest - 1
        if rest <= 0:
            guard.run()

    def deinit(self, keyboard: Keyboard) -> None:
        self._guard.stop()

    def process_key(self, keyboard: Keyboard, key: Key, pressed: bool, number: int | None) -> Key:
        if key is None:
            # KMK resumes some releases with no key. Returning that would hide them from the next
            # module, and a key could stick; after an error KMK goes on as if we were not here.
            raise ValueError("no key")
        return key

    def _unused_hook(self, keyboard: Keyboard) -> None:
        """KMK calls every hook on every pass, and a missing one costs an exception each time."""

    before_matrix_scan = after_matrix_scan = before_hid_send = _unused_hook
    on_powersave_enable = on_powersave_disable = _unused_hook


def _on_mines_key(key: Key, keyboard: Keyboard, *context: object) -> None:
    for module in keyboard.modules:
        if isinstance(module, Mines) and module._guard.loop:
            module._guard.loop.request_start()


try:
    from kmk.keys import make_key

    # KC.MINES must exist before the keymap is built, or KMK turns it into KC.NO.
    make_key(names=("MINES",), on_press=_on_mines_key)
except ImportError:
    pass  # No KMK here: the pure parts still import.

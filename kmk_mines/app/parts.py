"""How each of the other parts that come and go is loaded."""

from __future__ import annotations

from micropython import const

from kmk_mines.app.loading import has_room
from kmk_mines.core.frame import IDLE_STYLE, IDLE_STYLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.adapter.gate import Gate
    from kmk_mines.app.lookout import Lookout
    from kmk_mines.app.session import Session
    from kmk_mines.core.frame import Frame
    from kmk_mines.core.grid import Grid
    from kmk_mines.core.modes import Modes
    from kmk_mines.outputs.keycaps import MakeStyle
    from kmk_mines.outputs.leds import MakeGlow
    from kmk_mines.outputs.oled import Arrange
    from kmk_mines.outputs.sheet import Sheet
    from kmk_mines.protocols import Keyboard, Loading, Output
    from kmk_mines.store.save import Region

# While typing: 30 KB for the keymap, and the rest for the lookout, its watchers and the idle style.
_ROOM_TO_KEEP_A_SCREEN = const(38 * 1024)


def lookout(
    gate: Gate, modes: Modes, session: Session, may_pause: bool, thumb_keys: tuple[int, ...]
) -> Loading[Lookout]:
    if session.screen and not has_room(_ROOM_TO_KEEP_A_SCREEN):
        session.put_away()
        yield None
    from kmk_mines.adapter.compat import keymap

    yield keymap
    from kmk_mines.app import lookout

    yield lookout
    return (yield from lookout.Lookout(gate, modes, session, may_pause).load_watchers(thumb_keys))


def region(offset: int) -> Loading[Region]:
    from kmk_mines.store import save

    yield save
    return save.Region(save.find_nvm(offset), offset)


def console(grid: Grid) -> Loading[Output]:
    from kmk_mines.outputs import console

    yield console
    return console.Console(grid)


def legends(keyboard: Keyboard, slots: bytes, sheet: Sheet) -> Loading[list[bytes]]:
    from kmk_mines.adapter.compat import keymap

    yield keymap
    from kmk_mines.adapter import key_faces

    yield key_faces
    return (yield from key_faces.faces_by_layer(keyboard, slots, sheet.count, sheet.text))


def oled_tiles() -> Loading[Arrange]:
    from kmk_mines.outputs import files

    yield files
    from kmk_mines.outputs import oled_tiles

    yield oled_tiles
    return oled_tiles.arrange


def keycap_style(frame: Frame, grid: Grid) -> Loading[MakeStyle]:
    style = IDLE_STYLES[frame.header[IDLE_STYLE] % len(IDLE_STYLES)]
    from kmk_mines.outputs import idle

    yield idle
    if style not in ("eden", "iddqd"):
        from kmk_mines.outputs.idle import pulse

        yield pulse
        return lambda keycaps: pulse.Pulse(keycaps, style == "jitter")
    from kmk_mines.outputs.idle import places

    yield places
    from kmk_mines.outputs import files

    yield files
    from kmk_mines.outputs.idle import film

    yield film
    return lambda keycaps: film.Film(keycaps, grid, style == "iddqd")


def led_style(frame: Frame, grid: Grid) -> Loading[MakeGlow]:
    from kmk_mines.outputs import idle

    yield idle
    from kmk_mines.outputs.idle import places

    yield places
    from kmk_mines.outputs.idle import glow

    yield glow
    return lambda leds: glow.Glow(leds, grid, frame.header[IDLE_STYLE])

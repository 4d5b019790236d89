"""How each of the other parts that come and go is loaded."""

from __future__ import annotations

from kmk_mines.app.loading import late
from kmk_mines.core.frame import IDLE_STYLE, IDLE_STYLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from usb_cdc import Serial

    from kmk_mines.adapter.gate import Gate
    from kmk_mines.app.lesson import Lesson
    from kmk_mines.app.lookout import Lookout
    from kmk_mines.app.runner import Runner
    from kmk_mines.app.session import Session
    from kmk_mines.core.frame import Frame
    from kmk_mines.core.grid import Grid
    from kmk_mines.core.modes import Modes
    from kmk_mines.outputs.keycaps import MakeStyle
    from kmk_mines.outputs.leds import MakeGlow
    from kmk_mines.outputs.oled import Arrange
    from kmk_mines.protocols import Loading, Output, Reported
    from kmk_mines.store.save import Region
    from kmk_mines.watch.reporter import Reporter


def lookout(
    gate: Gate, modes: Modes, session: Session, may_pause: bool, thumb_keys: tuple[int, ...]
) -> Loading[Lookout]:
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


def reporter(port: Serial, gate: Gate, runner: Runner) -> Loading[Reporter]:
    from kmk_mines.watch import reporter

    yield reporter
    description = late(_description, gate, runner)
    return reporter.Reporter(port, gate, runner, description, late(lesson, gate, runner))


def lesson(gate: Gate, runner: Runner) -> Loading[Lesson]:
    from kmk_mines.adapter.seal import Seal

    if not gate.seal:
        Seal(gate)
    yield None
    from kmk_mines.adapter import survey

    yield survey
    chain, loan, far = survey.find_chain(gate.keyboard, runner.arguments.get("leds")), None, None
    if chain is not None:
        from kmk_mines.adapter import led_source
        from kmk_mines.adapter.led_loan import LedLoan

        yield led_source
        try:
            loan = LedLoan(gate, *led_source.open_leds(gate.keyboard, chain))
        except (ImportError, ValueError):  # The pin is busy, and the rows can still be taught.
            pass
    if runner.link and runner.place.two_way and runner.place.has_usb:
        from kmk_mines.adapter.pacer import Pacer

        far = Pacer(runner.link)
    from kmk_mines.app import lesson
    from kmk_mines.core.gestures import Gestures

    yield lesson
    return lesson.Lesson(runner, gate, Gestures(0), loan, far)


def _description(gate: Gate, half: Reported) -> Loading[Iterator[str]]:
    from kmk_mines.adapter.compat import keymap

    yield keymap
    from kmk_mines.adapter import legends

    yield legends
    from kmk_mines.watch import description

    yield description
    return description.describe(gate, half)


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

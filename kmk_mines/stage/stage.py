"""This half's frame, and all that follows it: the outputs, and the mirror to the other half."""

from __future__ import annotations

from kmk_mines.resident.modes import PLAYING
from kmk_mines.resident.units import load
from kmk_mines.shared.header import IDLE_STYLE, LANGUAGE, MODE, THEME
from kmk_mines.shared.sheet import open_sheet
from kmk_mines.stage.frame import Frame
from kmk_mines.stage.grid import Grid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Mirror, Output
    from kmk_mines.resident.loop import Loop
    from kmk_mines.shared.sheet import Sheet
    from kmk_mines.survey.survey import Findings


class Stage:
    def __init__(self, loop: Loop, is_summoned: bool = False) -> None:
        """A far half without lights has had no survey, and only follows the frame's mode."""
        found, place = loop.found, loop.place
        self.frame = Frame(len(place.key_numbers), found.header if found else None)
        self.on_keys: list[Output] = []  # Under the fingers, so they draw before the game thinks.
        self.beside_keys: list[Output] = []  # Only in a game.
        self.mirror: Mirror | None = None
        self.mode = self._look = -1  # As the outputs have been told.
        self._loop = loop
        self._console: Output | None = None
        self._has_the_oled = False
        self.sheet = open_sheet("screens") if found else None
        if found:
            self.grid = Grid(found.rows, found.controls, found.spare, found.gap, found.blind)
            self._open_the_lights(found)
        if loop.link and place.two_way:
            end = load("split.sender").Sender if place.has_usb else load("split.receiver").Receiver
            self.mirror = end(loop, loop.link, self)
            if is_summoned:  # It takes the USB half to be playing, until that says more.
                self.frame.enter(PLAYING)
                self.mirror.pass_on_changes(loop.now)

    def is_kept(self) -> bool:
        """Outside a game: for legends, an idle style, or to know that both halves can light up."""
        found = self._loop.found
        has_a_use = found and found.keycaps or self.frame.header[IDLE_STYLE] or self.mirror
        return bool(self.on_keys and has_a_use)

    def lights_both_halves(self) -> bool:
        return bool(self.on_keys and self.mirror and self.mirror.far_keys_show)

    def follow(self, mode: int) -> None:
        """Outside a game, unless the USB half is in charge of this frame."""
        if not (self.mirror and self.mirror.is_following):
            self.frame.enter(mode)
            self.frame.set_layers(self._loop.gate.keyboard.active_layers)

    def draw_keys(self, now: int) -> bool:
        """Do a slice of what the fingers wait for, on either half. Return False if none is left."""
        if self.mirror and self.mirror.pass_on_changes(now):
            return True
        header = self.frame.header
        look = header[THEME] << 6 | header[LANGUAGE]
        if header[MODE] != self.mode or look != self._look:
            self.mode = header[MODE]
            self._look = look
            if self.sheet and self.mode >= PLAYING:
                self.sheet.turn(header)
            for output in self.on_keys + self.beside_keys:
                self._begin(output, now)
            return True
        for output in self.on_keys:
            if output.draw(self.frame, now):
                return True
        return False

    def catch_up(self, now: int) -> bool:
        """Do a slice of the rest. Return False if all is shown and sent."""
        if self.frame.header[MODE] != self.mode or self.mirror and self.mirror.refresh(now):
            return True
        loop = self._loop
        if loop.session and loop.port.has_terminal != bool(self._console):
            self._switch_the_console(now)
            return True
        found = loop.found
        if loop.session and found and found.oled and not self._has_the_oled:
            self._has_the_oled = self._open("outputs.oled.oled", "OLED", self.beside_keys)
            if self._has_the_oled:
                self._begin(self.beside_keys[-1], now)
            else:
                found.oled = None
                found.shows_all = bool(self.on_keys and not loop.place.split)
            return True
        for output in self.beside_keys:
            if output.draw(self.frame, now):
                return True
        return bool(self.mirror and self.mirror.is_busy)

    def open_legends(self) -> Sheet:
        return open_sheet("legends")

    def close_beside_keys(self) -> None:
        outputs, self.beside_keys = self.beside_keys, []
        self._console, self._has_the_oled = None, False
        _put_away(outputs)

    def close(self) -> None:
        _put_away(self.on_keys + self.beside_keys)
        if self.sheet:
            self.sheet.file.close()

    def _open_the_lights(self, found: Findings) -> None:
        if found.keycaps:
            self.on_keys.append(
                load("outputs.keycaps.keycaps").open_output(self._loop, found, self)
            )
        if found.leds and not self._open("outputs.leds", "LEDs", self.on_keys):
            found.leds = None
            found.shows_all = bool(found.oled or self.on_keys and not self._loop.place.split)

    def _open(self, file: str, name: str, outputs: list[Output]) -> bool:
        """A part that is missing or busy costs only itself."""
        try:
            outputs.append(load(file).open_output(self._loop, self._loop.found, self))
        except (ImportError, ValueError, RuntimeError, OSError) as error:
            self._loop.guard.notes.append(("output", f"going on without the {name}: {error}"))
            return False
        return True

    def _switch_the_console(self, now: int) -> None:
        console, self._console = self._console, None
        if console:
            self.beside_keys.remove(console)
        else:
            self._console = console = load("outputs.console").Console(self.grid)
            self.beside_keys.append(console)
            self._begin(console, now)

    def _begin(self, output: Output, now: int) -> None:
        output.begin(self.frame, self.sheet if self.mode >= PLAYING else None, now)


def _put_away(outputs: list[Output]) -> None:
    """All of them, even if some fail."""
    for output in outputs:
        try:
            output.close()
        except Exception:
            continue

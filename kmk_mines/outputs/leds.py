"""Key LEDs as an output. Outside a game and an idle style they belong to the keymap."""

from __future__ import annotations

from micropython import const

from kmk_mines.resident.clock import elapsed
from kmk_mines.resident.modes import AWAKE, IDLE
from kmk_mines.resident.units import load
from kmk_mines.shared.halves import slots_of
from kmk_mines.shared.header import BRIGHTNESS, FULL_BRIGHTNESS, IDLE_STYLE, MODE, NO_FACE
from kmk_mines.shared.led_loan import LedLoan, borrow_leds
from kmk_mines.shared.sheet import BLINK, LED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kmk_mines.protocols import IdleStyle
    from kmk_mines.resident.loop import Loop
    from kmk_mines.shared.sheet import Sheet
    from kmk_mines.stage.frame import Frame
    from kmk_mines.stage.grid import Grid
    from kmk_mines.stage.stage import Stage
    from kmk_mines.survey.survey import Findings

_BEAT_MS = const(125)  # A face's blink pattern has a bit for each of eight beats.
_LEDS_A_PASS = const(14)
_COLOUR_COST = const(7)  # Reading a colour takes as long as setting this many LEDs.


def open_output(loop: Loop, found: Findings, stage: Stage) -> Leds:
    order = found.leds
    known = [slot for slot in slots_of(loop.place, is_own=True) if slot < len(order)]
    slots = bytes([slot for slot in known if isinstance(order[slot], int) and order[slot] >= 0])
    leds = bytes([order[slot] for slot in slots])
    loan = borrow_leds(loop.gate, found.chain, max(leds) + 1)
    if max(leds) >= loan.count:
        raise ValueError("the LED order goes beyond the end of the chain")
    # Where there are keycap displays, the idle style is theirs.
    return Leds(loan, slots, leds, stage.grid, not found.keycaps)


class Leds:
    """LED `leds[i]` is under the key `slots[i]`."""

    def __init__(self, loan: LedLoan, slots: bytes, leds: bytes, grid: Grid, idles: bool) -> None:
        self.slots = slots
        self.shown = bytearray(len(slots))
        self.scale = 0  # Of 255.
        self._loan = loan
        self._leds = leds
        self._grid = grid
        self._idles = idles
        self._make_glow: Callable[[Leds, Grid, int], IdleStyle] | None = None
        self._sheet: Sheet | None = None
        self._glow: IdleStyle | None = None
        self._colours: dict[int, tuple[int, int]] = {}  # A face's colour and its blink pattern.
        self._mode = AWAKE
        self._entering = self._unsent = False
        self._blinks = self._began = self._beat = self._seen = 0

    def begin(self, frame: Frame, sheet: Sheet | None, now: int) -> None:
        self._sheet = sheet
        self._mode = frame.header[MODE]
        self._began = now
        self._entering = True
        self.shown[:] = bytes((NO_FACE,)) * len(self.shown)

    def draw(self, frame: Frame, now: int) -> bool:
        if self._entering:
            self._entering = False
            self._enter(frame)
        elif self._idles and bool(frame.header[IDLE_STYLE]) != bool(self._make_glow):
            # At boot or in the menu, so that going idle loads nothing.
            self._make_glow = None if self._make_glow else load("outputs.idle.glow").Glow
        elif not self._loan.taken:
            self._loan.give_back()  # A knob may have ended the loan, with no change of mode.
            return False
        elif self._unsent:
            self._unsent = False
            self._loan.show()
        elif self._sheet:
            beat = 1 << elapsed(now, self._began) // _BEAT_MS % 8
            if self._seen == frame.changes and (beat == self._beat or not self._blinks):
                return False
            self._paint(frame, self._sheet, beat)
        elif self._glow:
            return self._glow.step(elapsed(now, self._began))
        elif self._mode == IDLE and self._make_glow:
            self._glow = self._make_glow(self, self._grid, frame.header[IDLE_STYLE])
        else:
            return False
        return True

    def set(self, index: int, colour: int) -> None:
        self._loan.set(self._leds[index], colour)

    def send(self) -> None:
        self._unsent = True

    def close(self) -> None:
        self._loan.give_back()

    def _enter(self, frame: Frame) -> None:
        loan = self._loan
        self._glow = None
        # Noise on the link could ask for more than the limit.
        self.scale = min(loan.limit, loan.limit * frame.header[BRIGHTNESS] // FULL_BRIGHTNESS)
        self._colours.clear()
        self._seen = -1
        idles = self._mode != AWAKE and frame.header[IDLE_STYLE] and self._idles
        if self._sheet or idles and not loan.switched_off:
            loan.take(until_a_key=not self._sheet)
            self._unsent = not self._sheet
        else:
            loan.give_back()

    def _paint(self, frame: Frame, sheet: Sheet, beat: int) -> None:
        faces = frame.faces
        shown = self.shown
        colours = self._colours
        changed_beat = beat ^ self._beat
        blinks, budget = 0, _LEDS_A_PASS
        for index in range(len(shown)):
            face = faces[self.slots[index]]
            if budget <= 0 and face != shown[index]:
                return
            if face not in colours:
                budget -= _COLOUR_COST
                colours[face] = self._read_colour(sheet, face)
            colour, dark_beats = colours[face]
            blinks |= dark_beats
            if face != shown[index] or dark_beats and changed_beat:
                budget -= face != shown[index]
                shown[index] = face
                self._loan.set(self._leds[index], 0 if dark_beats & beat else colour)
                self._unsent = True
        self._seen = frame.changes
        self._beat = beat
        self._blinks = blinks

    def _read_colour(self, sheet: Sheet, face: int) -> tuple[int, int]:
        record = sheet.record(face)
        colour = 0
        for part in record[LED : LED + 3]:
            colour = colour << 8 | (part * self.scale + 254) // 255  # Dim never rounds to dark.
        return colour, record[BLINK]

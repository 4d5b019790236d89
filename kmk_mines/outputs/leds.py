"""Key LEDs as an output. Outside a game and an idle style they belong to the keymap."""

from __future__ import annotations

from micropython import const

from kmk_mines.core import elapsed
from kmk_mines.core.frame import BRIGHTNESS, FULL_BRIGHTNESS, IDLE_STYLE, MODE, NO_FACE
from kmk_mines.core.modes import AWAKE, IDLE
from kmk_mines.outputs.sheet import BLINK, LED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kmk_mines.core.frame import Frame
    from kmk_mines.outputs.sheet import Sheet
    from kmk_mines.protocols import IdleStyle, Late, Lights

    MakeGlow = Callable[["Leds"], IdleStyle]

_BEAT_MS = const(125)  # A face's blink pattern has a bit for each of eight beats.
_LEDS_A_PASS = const(14)
_COLOUR_COST = const(7)  # Reading a colour takes as long as setting this many LEDs.


class Leds:
    """LED `leds[i]` is under the key `slots[i]`. Without `style` they stay out of idling."""

    def __init__(
        self, loan: Lights, slots: bytes, leds: bytes, style: Late[MakeGlow] | None
    ) -> None:
        self.slots = slots
        self.shown = bytearray(len(slots))
        self.scale = 0  # Of 255.
        self._loan = loan
        self._leds = leds
        self._style = style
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
        elif self._mode == IDLE and self._style:
            if not self._style.step():
                self._glow = self._style.get()(self)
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
        if self._style:
            self._style.drop()
        # Noise on the link could ask for more than the limit.
        self.scale = min(loan.limit, loan.limit * frame.header[BRIGHTNESS] // FULL_BRIGHTNESS)
        self._colours.clear()
        self._seen = -1
        idles = self._mode != AWAKE and frame.header[IDLE_STYLE] and self._style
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
        blinks, room = 0, _LEDS_A_PASS
        for index in range(len(shown)):
            face = faces[self.slots[index]]
            if room <= 0 and face != shown[index]:
                return
            if face not in colours:
                room -= _COLOUR_COST
                colours[face] = self._read_colour(sheet, face)
            colour, dark_beats = colours[face]
            blinks |= dark_beats
            if face != shown[index] or dark_beats and changed_beat:
                room -= face != shown[index]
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

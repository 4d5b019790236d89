"""Keycap displays as an output: legends, the idle style, or the faces of a game.

Only a changed face is sent, and once, to all the displays that want it.
"""

from __future__ import annotations

from kmk_mines.frame import BRIGHTNESS, DARK, IDLE, IDLE_STYLE, IDLE_STYLES, MODE, NO_FACE, NUMBERS
from kmk_mines.loader import load, unload
from kmk_mines.sheet import NUMBER, PICTURE_BYTES
from kmk_mines.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.adapter.legends import Legends
    from kmk_mines.frame import Frame
    from kmk_mines.idle.film import Film
    from kmk_mines.idle.pulse import Pulse
    from kmk_mines.layout import Layout
    from kmk_mines.outputs.keycap_bus import KeycapBus
    from kmk_mines.sheet import Sheet


class Keycaps:
    """Display i is on the key `slots[i]`, at the shift-register output `outputs[i]`."""

    def __init__(self, bus: KeycapBus, outputs: bytes, legends: Legends, layout: Layout) -> None:
        self.bus = bus
        self.slots = slots = legends.slots
        self.outputs = outputs
        self.shown = bytearray(len(slots))
        self.level = 0
        self.legends = legends
        self._sheet = legends.sheet
        self.wanted = bytearray(len(slots))
        self.pixels = memoryview(bytearray(PICTURE_BYTES))
        self._layout = layout
        self._needle = bytearray(1)
        self._numbers = bytearray()
        self._numbered: list[int] = []  # The sheet's faces that show a number.
        self._style: Pulse | Film | None = None
        self._seen = self._began = -1
        self._cursor = len(slots)
        self._overdrawn = False
        bus.write_pixels(self.pixels)  # The controllers wake with noise in their RAM.

    def begin(self, frame: Frame, sheet: Sheet | None, now: int) -> None:
        if sheet and not self._numbered:
            self._numbered = [face for face in range(sheet.count) if sheet.record(face)[NUMBER]]
        sheet = sheet or self.legends.sheet
        if sheet is not self._sheet or self._overdrawn:
            self._overdrawn = False
            self._sheet = sheet
            self.shown[:] = bytes((NO_FACE,)) * len(self.shown)
        if self._style:
            self._style = None
            unload("idle")
        self._began = now
        self._seen = self.level = -1

    def draw(self, frame: Frame, now: int, room: int) -> int:
        if self._seen != frame.changes:
            self._seen = frame.changes
            self._plan(frame)
            room -= 1
        while room > 0 and self._cursor < len(self.shown):
            room -= self._draw_next(frame)
        if room > 0 and frame.header[MODE] == IDLE and frame.header[IDLE_STYLE]:
            if self._style:
                return self._style.step(elapsed(now, self._began), room)
            style = IDLE_STYLES[frame.header[IDLE_STYLE] % len(IDLE_STYLES)]
            if style in ("eden", "iddqd"):
                self._style = load("idle.film").Film(self, self._layout, style == "iddqd")
            else:
                self._style = load("idle.pulse").Pulse(self, style == "jitter")
            return 0
        return room

    def overdraw(self, index: int) -> None:
        """Send `pixels` to one display, in place of its legend until the next change of mode."""
        self._overdrawn = True
        self.bus.pick(self.outputs[index])
        self.bus.select()
        self.bus.write_pixels(self.pixels)

    def close(self) -> None:
        self.bus.select_all()
        self.bus.light(0)

    def _plan(self, frame: Frame) -> None:
        header, wanted = frame.header, self.wanted
        level = 0 if header[MODE] == DARK else header[BRIGHTNESS]
        if level != self.level:
            self.level = level
            self.bus.select_all()
            self.bus.rewind()
            self.bus.light(level)
        if self._sheet is self.legends.sheet:
            self.legends.fill(frame, wanted)
        else:
            faces = frame.faces
            for index, slot in enumerate(self.slots):
                wanted[index] = faces[slot]
            if header[NUMBERS:] != self._numbers:
                self._numbers = header[NUMBERS:]
                for face in self._numbered:
                    self._forget(face)
        self._cursor = len(wanted) if wanted == self.shown else 0

    def _forget(self, face: int) -> None:
        self._needle[0] = face
        index = self.shown.find(self._needle)
        if index >= 0:
            self.shown[index] = NO_FACE

    def _draw_next(self, frame: Frame) -> int:
        """Send the next changed face to every display that wants it, and return the cost."""
        wanted, shown, bus, needle = self.wanted, self.shown, self.bus, self._needle
        index = self._cursor
        while wanted[index] == shown[index]:
            index += 1
        face = needle[0] = wanted[index]
        first, count = index, 0
        while index >= 0:
            if shown[index] != face:
                shown[index] = face
                bus.pick(self.outputs[index])
                count += 1
            index = wanted.find(needle, index + 1)
        self._cursor = len(wanted) if wanted == shown else first + 1
        cost = 1 + count // 8
        if face in self._numbered and self._sheet is not self.legends.sheet:
            self._sheet.read_numbered(face, frame, self.pixels)
            cost += 1
        else:
            self._sheet.read_picture(face, self.pixels)
        bus.select()
        bus.write_pixels(self.pixels)
        return cost

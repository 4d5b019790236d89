"""Keycap displays as an output: legends, the idle style, or the faces of a game.

Only a changed face is sent, and once, to all the displays that want it.
"""

from __future__ import annotations

from micropython import const

from kmk_mines.frame import (
    BRIGHTNESS,
    DARK,
    IDLE,
    IDLE_STYLE,
    IDLE_STYLES,
    LAYERS,
    MODE,
    NO_FACE,
)
from kmk_mines.loader import make, unload
from kmk_mines.sheet import PICTURE_BYTES
from kmk_mines.ticks import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kmk_mines.adapter.legends import Legends
    from kmk_mines.frame import Frame
    from kmk_mines.idle.film import Film
    from kmk_mines.idle.pulse import Pulse
    from kmk_mines.layout import Layout
    from kmk_mines.outputs.keycap_bus import KeycapBus
    from kmk_mines.sheet import Sheet

# Work is counted in units of about 0.7 ms: the time that one keycap takes.
_ROOM = const(6)
_ROOM_AFTER_A_PLAN = const(2)
_NUMBER_COST = const(4)
_PICKS_A_UNIT = const(6)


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
        self._style: Pulse | Film | None = None
        self._seen = self._began = -1
        self._drawing: Iterator[None] | None = None
        self._overdrawn = False  # Whether anything but the legends has been drawn.
        bus.write_pixels(self.pixels)  # The controllers wake with noise in their RAM.

    def begin(self, frame: Frame, sheet: Sheet | None, now: int) -> None:
        if sheet or self._overdrawn:
            self._overdrawn = bool(sheet)
            self._sheet = sheet or self.legends.sheet
            self.shown[:] = bytes((NO_FACE,)) * len(self.shown)
        if self._style:
            self._style = None
            for name in ("idle.pulse", "idle.film", "idle"):
                unload(name)
        self._began = now
        self._seen = self.level = -1

    def draw(self, frame: Frame, now: int) -> bool:
        if self._seen != frame.changes:
            self._seen = frame.changes
            self._plan(frame)
            self._drawing = self._draw_changes(frame)
        if self._drawing:
            for _ in self._drawing:
                return True
            self._drawing = None
            return True
        if frame.header[MODE] != IDLE or not frame.header[IDLE_STYLE]:
            return False
        if self._style:
            return self._style.step(elapsed(now, self._began))
        style = IDLE_STYLES[frame.header[IDLE_STYLE] % len(IDLE_STYLES)]
        if style in ("eden", "iddqd"):
            self._style = make("idle.film", "Film", self, self._layout, style == "iddqd")
        else:
            self._style = make("idle.pulse", "Pulse", self, style == "jitter")
        return True

    def overdraw(self, index: int) -> None:
        """Send `pixels` to one display, in place of its legend until the next change of mode."""
        self._overdrawn = True
        self.bus.select_one(self.outputs[index])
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
            faces, slots = frame.faces, self.slots
            for index in range(len(slots)):
                wanted[index] = faces[slots[index]]
            if header[LAYERS:] != self._numbers:
                self._numbers = header[LAYERS:]
                for face in self._sheet.numbered:
                    self._forget(face)

    def _forget(self, face: int) -> None:
        self._needle[0] = face
        index = self.shown.find(self._needle)
        if index >= 0:
            self.shown[index] = NO_FACE

    def _draw_changes(self, frame: Frame) -> Iterator[None]:
        """Send each changed face once, to every display that wants it. Yield between passes."""
        wanted = self.wanted
        shown = self.shown
        if wanted == shown:
            return
        room = _ROOM_AFTER_A_PLAN
        bus = self.bus
        needle = self._needle
        sheet = self._sheet
        pixels = self.pixels
        outputs = self.outputs
        numbered, write = sheet.numbered, bus.write_pixels
        wordy = sheet.wordy
        seek, read_into = sheet.file.seek, sheet.file.readinto
        places, count = sheet.places, sheet.count
        most = _ROOM - self._overdrawn  # A screen's picture may lie across two sectors.
        select_one, find = bus.select_one, wanted.find
        for index in range(len(wanted)):
            face = needle[0] = wanted[index]
            if face == shown[index]:
                continue
            has_number = numbered and face in numbered
            cost = _NUMBER_COST if has_number or wordy else 1
            other = find(needle, index + 1)
            if other >= 0:
                # CircuitPython 8 cannot count in a bytearray.
                cost += 1 + bytes(wanted).count(bytes(needle)) // _PICKS_A_UNIT
            if cost > room < most:
                yield None
                room = most
            room -= cost
            if has_number:
                sheet.read_numbered(face, frame, pixels)
            elif wordy:
                sheet.read_picture(face, pixels)
            else:
                # Sheet.read_picture, written out: its call would cost a keycap in every pass.
                seek(places[face if face < count else 0] * 8)
                read_into(pixels)
            if wordy:  # Inflating has taken this pass.
                yield None
                room = 0
            shown[index] = face
            if other < 0:
                select_one(outputs[index])
            else:
                bus.pick(outputs[index])
                while other >= 0:
                    if shown[other] != face:
                        shown[other] = face
                        bus.pick(outputs[other])
                    other = find(needle, other + 1)
                bus.select()
            write(pixels)

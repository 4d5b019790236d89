"""Keycap displays as an output: legends, the idle style, or the faces of a game.

Only a changed face is sent, and once, to all the displays that want it.
"""

from __future__ import annotations

from micropython import const

from kmk_mines.core import elapsed
from kmk_mines.core.frame import BRIGHTNESS, CONTENT, IDLE_STYLE, LAYERS_END, MODE, NO_FACE
from kmk_mines.core.modes import DARK, IDLE
from kmk_mines.outputs.sheet import (
    COLUMN_BYTES,
    DIGIT_BYTES,
    NUMBER,
    PICTURE_BYTES,
    PREFIX_COLUMNS,
    SECTOR_BYTES,
    TEXTS_END,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from kmk_mines.core.frame import Frame
    from kmk_mines.outputs.keycap_bus import KeycapBus
    from kmk_mines.outputs.sheet import Sheet
    from kmk_mines.protocols import IdleStyle, Late, Legends, Room

    MakeStyle = Callable[["Keycaps"], IdleStyle]

# Work is counted in units of about 0.7 ms: the time that one keycap takes.
_ROOM = const(6)
_ROOM_AFTER_A_PLAN = const(2)
_NUMBER_COST = const(4)
_PICKS_A_UNIT = const(6)


class Keycaps:
    """Display i is on the key `slots[i]`, at the shift-register output `outputs[i]`."""

    def __init__(
        self,
        bus: KeycapBus,
        slots: bytes,
        outputs: bytes,
        legends: Sheet,
        layers: Legends,
        style: Late[MakeStyle],
        gap: Room,
    ) -> None:
        self.bus = bus
        self.slots = slots
        self.outputs = outputs
        self.shown = bytearray(len(slots))
        self.level = 0
        self.legends = self._sheet = legends
        self._layers = layers
        self.wanted = bytearray(len(slots))
        self.pixels = memoryview(bytearray(PICTURE_BYTES))
        self._style_code = style
        self._gap = gap  # Inflating a picture needs a wide one.
        gap.keep()
        self._needle = bytearray(1)
        self._numbers = bytearray()
        self._style: IdleStyle | None = None
        self._seen = self._began = -1
        self._drawing: Iterator[None] | None = None
        self._may_be_stale = False
        self._overdrawn = False  # Whether anything but the legends has been drawn.
        bus.write_pixels(self.pixels)  # The controllers wake with noise in their RAM.

    def begin(self, frame: Frame, sheet: Sheet | None, now: int) -> None:
        if sheet or self._overdrawn:
            self._overdrawn = bool(sheet)
            self._sheet = sheet or self.legends
            self.shown[:] = bytes((NO_FACE,)) * len(self.shown)
        self._style = None
        self._style_code.drop()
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
            self._may_be_stale = self._sheet is self.legends
            return True
        if self._may_be_stale:
            self._may_be_stale = False
            self._layers.check(frame)
            return True
        if self._sheet is self.legends and self._layers.step(frame):
            return True
        if frame.header[MODE] != IDLE or not frame.header[IDLE_STYLE]:
            return False
        if self._style:
            return self._style.step(elapsed(now, self._began))
        if not self._style_code.step():
            self._style = self._style_code.get()(self)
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
        if self._sheet is self.legends:
            self._plan_legends(header)
        else:
            faces, slots = frame.faces, self.slots
            for index in range(len(slots)):
                wanted[index] = faces[slots[index]]
            if header[CONTENT:] != self._numbers:
                self._numbers = header[CONTENT:]
                for face in self._sheet.numbered:
                    self._forget(face)

    def _plan_legends(self, header: bytearray) -> None:
        wanted, known = self.wanted, self._layers.tables
        tables = [known[n] for n in header[CONTENT:LAYERS_END] if n < len(known)]
        for index in range(len(wanted)):
            wanted[index] = 0
            for table in tables:
                if table[index] != NO_FACE:
                    wanted[index] = table[index]
                    break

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
            if wordy:
                self._inflate(face, frame)
                yield None  # That has taken this pass.
                room = 0
            elif has_number:
                read_numbered(sheet, face, frame, pixels)
            else:
                # read_picture, written out: its call would cost a keycap in every pass.
                seek(places[face if face < count else 0] * 8)
                read_into(pixels)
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

    def _inflate(self, face: int, frame: Frame) -> None:
        self._gap.free()
        if face in self._sheet.numbered:
            read_numbered(self._sheet, face, frame, self.pixels)
        else:
            read_picture(self._sheet, face, self.pixels)
        self._gap.keep()


def read_picture(sheet: Sheet, face: int, pixels: memoryview) -> None:
    if sheet.wordy:
        from zlib import decompress

        record = sheet.record(face)
        sheet.file.seek(record[TEXTS_END], 1)
        data = sheet.file.read(record[-2] | record[-1] << 8)
        pixels[:] = memoryview(decompress(data, -15))[: len(pixels)]
    else:
        sheet.seek(face, 0)
        sheet.file.readinto(pixels)


def read_numbered(sheet: Sheet, face: int, frame: Frame, pixels: memoryview) -> None:
    """The face's picture with its number beside it, centred."""
    record = sheet.record(face)
    digits = str(frame.number(record[NUMBER]))[:4]
    prefix = record[PREFIX_COLUMNS] * COLUMN_BYTES
    spare = PICTURE_BYTES - len(digits) * DIGIT_BYTES
    if prefix > spare:
        prefix = 0
    at = (spare - prefix) // (2 * COLUMN_BYTES) * COLUMN_BYTES
    pixels[:] = bytes(PICTURE_BYTES)
    if prefix:
        read_picture(sheet, face, pixels[at : at + prefix])
    at += prefix
    for digit in digits:
        sheet.file.seek(SECTOR_BYTES + (10 if digit == "-" else int(digit)) * DIGIT_BYTES)
        sheet.file.readinto(pixels[at : at + DIGIT_BYTES])
        at += DIGIT_BYTES

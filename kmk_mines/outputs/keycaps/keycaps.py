"""Keycap displays as an output: legends, the idle style, or the faces of a game.

Only a changed face is sent, and once, to all the displays that want it.
"""

from __future__ import annotations

from micropython import const

from kmk_mines.outputs.keycap_bus import NO_DISPLAY
from kmk_mines.outputs.keycaps.legend_tables import LegendTables
from kmk_mines.outputs.keycaps.pictures import read_numbered, read_picture, reserve_a_block
from kmk_mines.resident.clock import elapsed
from kmk_mines.resident.modes import DARK, IDLE
from kmk_mines.resident.units import load
from kmk_mines.shared.halves import slots_of
from kmk_mines.shared.header import BRIGHTNESS, CONTENT, IDLE_STYLE, LAYERS_END, MODE, NO_FACE
from kmk_mines.shared.sheet import PICTURE_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from kmk_mines.outputs.keycap_bus import KeycapBus
    from kmk_mines.protocols import IdleStyle, Keyboard
    from kmk_mines.resident.loop import Loop
    from kmk_mines.shared.sheet import Sheet
    from kmk_mines.stage.frame import Frame
    from kmk_mines.stage.grid import Grid
    from kmk_mines.stage.stage import Stage
    from kmk_mines.survey.survey import Findings

# A pass's budget is counted in the time that one keycap takes, about 0.7 ms.
_BUDGET = const(6)
_BUDGET_AFTER_A_PLAN = const(2)
_NUMBER_COST = const(4)
_PICKS_PER_COST = const(6)

# Places in IDLE_STYLES.
_JITTER = const(2)
_IDDQD = const(4)


def open_output(loop: Loop, found: Findings, stage: Stage) -> Keycaps:
    place = loop.place
    bus = found.keycaps = found.keycaps() if callable(found.keycaps) else found.keycaps
    slots, outputs = bytearray(), bytearray()
    for slot in slots_of(place, is_own=True):
        output = bus.outputs[place.key_numbers[slot] - place.first_number]
        if output != NO_DISPLAY:
            slots.append(slot)
            outputs.append(output)
    legends = stage.open_legends()
    return Keycaps(bus, bytes(slots), bytes(outputs), stage.grid, loop.gate.keyboard, legends)


class Keycaps:
    """Display i is on the key `slots[i]`, at the shift-register output `outputs[i]`."""

    def __init__(
        self,
        bus: KeycapBus,
        slots: bytes,
        outputs: bytes,
        grid: Grid,
        keyboard: Keyboard,
        legends: Sheet,
    ) -> None:
        self.bus = bus
        self.slots = slots
        self.outputs = outputs
        self.grid = grid
        self.shown = bytearray(len(slots))
        self.level = 0
        self.legends = self._sheet = legends
        self.wanted = bytearray(len(slots))
        self.pixels = memoryview(bytearray(PICTURE_BYTES))
        self._layers = LegendTables(keyboard, slots, legends)
        self._needle = bytearray(1)
        self._numbers = bytearray()
        self._style_number = 0
        self._make_style: Callable[[Keycaps, bool], IdleStyle] | None = None
        self._style: IdleStyle | None = None
        self._seen = self._began = -1
        self._drawing: Iterator[None] | None = None
        self._may_be_stale = False
        self._overdrawn = False  # Whether anything but the legends has been drawn.
        bus.write_pixels(self.pixels)  # The controllers wake with noise in their RAM.

    def begin(self, frame: Frame, sheet: Sheet | None, now: int) -> None:
        if sheet:
            reserve_a_block(sheet)
        else:
            self._sheet.reserve = None
        if sheet or self._overdrawn:
            self._overdrawn = bool(sheet)
            self._sheet = sheet or self.legends
            self.shown[:] = bytes((NO_FACE,)) * len(self.shown)
        self._style = None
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
        if frame.header[IDLE_STYLE] != self._style_number:
            self._load_the_style(frame.header[IDLE_STYLE])
            return True
        if frame.header[MODE] != IDLE or not self._make_style:
            return False
        if not self._style:
            self._style = self._make_style(self, self._style_number in (_JITTER, _IDDQD))
            return True
        return self._style.step(elapsed(now, self._began))

    def overdraw(self, index: int) -> None:
        """Send `pixels` to one display, in place of its legend until the next change of mode."""
        self._overdrawn = True
        self.bus.select_one(self.outputs[index])
        self.bus.write_pixels(self.pixels)

    def close(self) -> None:
        self.bus.select_all()
        self.bus.light(0)

    def _load_the_style(self, number: int) -> None:
        """At boot or in the menu, so that going idle loads nothing."""
        self._style_number = number
        self._style = self._make_style = None
        if number > _JITTER:
            self._make_style = load("outputs.idle.film").Film
        elif number:
            self._make_style = load("outputs.idle.pulse").Pulse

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
        budget = _BUDGET_AFTER_A_PLAN
        bus = self.bus
        needle = self._needle
        sheet = self._sheet
        pixels = self.pixels
        outputs = self.outputs
        numbered, write = sheet.numbered, bus.write_pixels
        is_panel = sheet.is_panel
        seek, read_into = sheet.file.seek, sheet.file.readinto
        places, count = sheet.places, sheet.count
        whole_budget = _BUDGET - self._overdrawn  # A screen's picture may lie across two sectors.
        select_one, find = bus.select_one, wanted.find
        for index in range(len(wanted)):
            face = needle[0] = wanted[index]
            if face == shown[index]:
                continue
            has_number = numbered and face in numbered
            cost = _NUMBER_COST if has_number or is_panel else 1
            other = find(needle, index + 1)
            if other >= 0:
                # CircuitPython 8 cannot count in a bytearray.
                cost += 1 + bytes(wanted).count(bytes(needle)) // _PICKS_PER_COST
            if cost > budget and budget < whole_budget:
                yield None
                budget = whole_budget
            budget -= cost
            if has_number:
                read_numbered(sheet, face, frame, pixels)
            elif is_panel:
                read_picture(sheet, face, pixels)
            else:
                # read_picture, written out: its call would cost a keycap in every pass.
                seek(places[face if face < count else 0] * 8)
                read_into(pixels)
            if is_panel:
                yield None  # Decompressing has taken this pass.
                budget = 0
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

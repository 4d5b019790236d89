"""The serial console as an output: one steady picture, redrawn a line at a time."""

from __future__ import annotations

from usb_cdc import console

from kmk_mines.frame import LAYERS, NO_FACE
from kmk_mines.sheet import CONSOLE_COLOUR, LETTER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.frame import Frame
    from kmk_mines.layout import Layout
    from kmk_mines.sheet import Sheet

_CLEAR = b"\x1b[2J"
_PRESSED = b"\x1b[7m"
_RELEASED = b"\x1b[27m"
_END_LINE = b"\x1b[0m\x1b[K"
_GAP = b"   "
_TOP_LINE = 2


class Console:
    def __init__(self, layout: Layout, split: bool) -> None:
        self.slots = layout.cell_slots() + bytes(layout.controls)
        self.shown = bytearray(len(self.slots))
        self._columns = layout.columns
        self._rows = layout.rows
        self._gap_at = layout.columns // 2 if split else -1
        self._sheet: Sheet | None = None
        self._cells: dict[int, bytes] = {}  # Each face as it is sent; ~face on a control.
        self._drawn = False
        self._stale: list[int] = []  # Lines: the rows, the controls, the caption.
        self._unsent = b""  # A line is made in one pass, and sent in the next.
        self._numbers = bytearray()
        self._seen = self._pressed = -1

    def begin(self, frame: Frame, sheet: Sheet | None, now: int) -> None:
        self.close()
        self._sheet = sheet
        self._cells.clear()

    def draw(self, frame: Frame, now: int) -> bool:
        sheet = self._sheet
        if not (sheet and console and console.connected):
            self._drawn = False
            return False
        # A terminal that has stopped reading would block a write, and the keyboard with it.
        if console.out_waiting:
            return False
        if not self._drawn:
            self._drawn = True
            self.shown[:] = bytes((NO_FACE,)) * len(self.shown)
            self._seen = -1
            console.write(_CLEAR)
        if self._unsent:
            console.write(self._unsent)
            self._unsent = b""
        elif self._stale:
            if self._stale[0] > self._rows:
                self._unsent = self._caption(self._stale.pop(0), frame, sheet)
            elif not self._learn_a_face(self._stale[0], frame, sheet):
                self._unsent = self._line(self._stale.pop(0), frame)
        elif self._seen != frame.changes or self._pressed != frame.pressed:
            self._seen = frame.changes
            self._find_stale(frame, sheet)
        else:
            return False
        return True

    def close(self) -> None:
        self._sheet = None
        self._drawn = False
        self._unsent = b""
        self._stale.clear()

    def _find_stale(self, frame: Frame, sheet: Sheet) -> None:
        faces = frame.faces
        shown = self.shown
        stale = self._stale
        marks = (frame.pressed, self._pressed) if frame.pressed != self._pressed else ()
        self._pressed = frame.pressed
        for index in range(len(shown)):
            slot = self.slots[index]
            if faces[slot] != shown[index] or slot in marks:
                line = index // self._columns
                if line not in stale:
                    stale.append(line)
        if sheet.wordy:
            stale.append(self._rows + 1)
        if frame.header[LAYERS:] != self._numbers:
            self._numbers = frame.header[LAYERS:]
            for face in sheet.numbered:
                self._cells.pop(~face, None)
            if self._rows not in stale:
                stale.append(self._rows)

    def _learn_a_face(self, line: int, frame: Frame, sheet: Sheet) -> bool:
        """One a pass, since reading the sheet is slow. Return False if the line needs none."""
        for slot in self.slots[line * self._columns : (line + 1) * self._columns]:
            face = frame.faces[slot]
            key = ~face if line == self._rows else face
            if key not in self._cells:
                record = sheet.record(face)
                words = "[" + sheet.text(face, frame) + "]" if key < 0 else chr(record[LETTER])
                self._cells[key] = f"\x1b[{record[CONSOLE_COLOUR]}m {words} ".encode()
                return True
        return False

    def _line(self, line: int, frame: Frame) -> bytes:
        controls = line == self._rows
        parts = [_move_to(line + controls)]
        first = line * self._columns
        for column in range(4 if controls else self._columns):
            slot = self.slots[first + column]
            face = self.shown[first + column] = frame.faces[slot]
            text = self._cells[~face if controls else face]
            if column == self._gap_at and not controls:
                parts.append(_GAP)
            parts.append(_PRESSED + text + _RELEASED if slot == self._pressed else text)
        # The cursor waits below the picture, so that other messages do not land on it.
        return b"".join(parts) + _END_LINE + _move_to(self._rows + 4)

    def _caption(self, line: int, frame: Frame, sheet: Sheet) -> bytes:
        words = " > ".join(filter(None, [sheet.text(face, frame) for face in frame.caption]))
        return _move_to(line + 1) + b" " + words.encode() + _END_LINE + _move_to(line + 3)


def _move_to(line: int) -> bytes:
    return f"\x1b[{_TOP_LINE + line};1H".encode()

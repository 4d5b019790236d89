"""The serial console as an output: one steady picture, redrawn a line at a time."""

from __future__ import annotations

from micropython import const
from usb_cdc import console

from kmk_mines.shared.header import CONTENT, NO_FACE
from kmk_mines.shared.sheet import CONSOLE_COLOUR, LETTER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.shared.sheet import Sheet
    from kmk_mines.stage.frame import Frame
    from kmk_mines.stage.grid import Grid

_CLEAR = b"\x1b[2J"
_PRESSED = b"\x1b[7m"
_RELEASED = b"\x1b[27m"
_END_LINE = b"\x1b[0m\x1b[K"
_GAP = b"   "
_TOP_LINE = const(2)
_MOST_BYTES = const(120)  # More would overfill an ESP32-S2's buffer, and wait for the reader.


class Console:
    def __init__(self, grid: Grid) -> None:
        self.slots = grid.slots + grid.controls
        self.shown = bytearray(len(self.slots))
        self._columns = grid.columns
        self._rows = grid.rows
        self._below = _move_to(grid.rows + 4)
        self._gap_at = grid.gap
        self._sheet: Sheet | None = None
        self._cells: dict[int, bytes] = {}  # Each face as it is sent; ~face on a control.
        self._drawn = self._has_caption = False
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
        # A terminal that has stopped reading would block a write, and the keyboard with it.
        if not (sheet and console) or console.out_waiting:
            return False
        if not self._drawn:
            self._drawn = True
            self.shown[:] = bytes((NO_FACE,)) * len(self.shown)
            self._seen = -1
            console.write(_CLEAR)
        if self._unsent:
            console.write(self._unsent[:_MOST_BYTES])
            self._unsent = self._unsent[_MOST_BYTES:]
        elif self._stale:
            if self._stale[0] > self._rows:
                self._unsent = self._caption(self._stale.pop(0), frame, sheet)
            else:
                new_face = self._make_line(self._stale[0], frame)
                if new_face is not None:
                    self._learn(new_face, frame, sheet)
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
        if sheet.is_panel or frame.named or self._has_caption:
            stale.append(self._rows + 1)
        if frame.header[CONTENT:] != self._numbers:
            self._numbers = frame.header[CONTENT:]
            for face in sheet.numbered:
                self._cells.pop(~face, None)
            if self._rows not in stale:
                stale.append(self._rows)

    def _learn(self, key: int, frame: Frame, sheet: Sheet) -> None:
        face = ~key if key < 0 else key
        record = sheet.record(face)
        words = "[" + sheet.text(face, frame) + "]" if key < 0 else chr(record[LETTER])
        self._cells[key] = f"\x1b[{record[CONSOLE_COLOUR]}m {words} ".encode()

    def _make_line(self, line: int, frame: Frame) -> int | None:
        """Or return a face that is new. Learning it takes the pass, as the sheet is slow."""
        controls = line == self._rows
        first, count = line * self._columns, 4 if controls else self._columns
        faces, slots = frame.faces, self.slots
        parts = [b""] * (count + 3)  # Made whole: growing is slow on a full heap.
        for column in range(count):
            slot = slots[first + column]
            face = self.shown[first + column] = faces[slot]
            key = ~face if controls else face
            if key not in self._cells:
                return key
            text = self._cells[key]
            parts[1 + column] = _PRESSED + text + _RELEASED if slot == self._pressed else text
        if self._gap_at > 0 and not controls:
            parts[self._gap_at] += _GAP
        parts[0] = _move_to(line + controls)
        parts[-2] = _END_LINE
        parts[-1] = self._below  # So that other messages do not land on the picture.
        self._unsent = b"".join(parts)
        self._stale.pop(0)
        return None

    def _caption(self, line: int, frame: Frame, sheet: Sheet) -> bytes:
        faces = frame.named or (frame.caption if sheet.is_panel else b"")
        words = " > ".join(filter(None, [sheet.text(face, frame) for face in faces]))
        self._has_caption = bool(words)
        return _move_to(line + 1) + b" " + words.encode() + _END_LINE + self._below


def _move_to(line: int) -> bytes:
    return f"\x1b[{_TOP_LINE + line};1H".encode()

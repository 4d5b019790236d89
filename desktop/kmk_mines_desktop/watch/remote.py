"""The keyboard at the other end of the port, as far as its lines tell. It does no input or output.

Bytes go to it only in answer to a line that the module has just written. Any byte would open
the REPL of a keyboard whose code has ended, and that would keep it from typing.
"""

import binascii
import re
from collections import deque

from kmk_mines.resident.modes import PLAYING
from kmk_mines.shared.header import HEADER_SIZE, MODE
from kmk_mines.shared.lesson_terms import MOST_LEDS
from kmk_mines.stage.frame import Frame
from kmk_mines_desktop.builder.linked import with_source_lines
from kmk_mines_desktop.watch.description import Description
from kmk_mines_desktop.watch.lines import FORMAT, Line, LineReader, answer

_BEATS = ("mode", "frame", "lesson")
_CAPTION_SIZE = 3
_KEPT_MESSAGES = 12
_STALE_SECONDS = 0.5  # Beats that go on for longer did not just lie in a buffer.
# The prompt and a traceback, which are the same in every language, and CircuitPython's own words.
_CODE_HAS_ENDED = re.compile(r">>> |Traceback \(|Code done running|Code stopped|soft reboot")
_PART_OF_A_TRACEBACK = re.compile(r'Traceback \(|  File "|\w+(Error|Exception)\b')


class Remote:
    def __init__(self) -> None:
        self.has_greeted = self.has_an_older_module = self.has_ended = False
        self.other_format: int | None = None
        self.description: Description | None = None  # Only once it is whole.
        self.frame: Frame | None = None  # Only in a game.
        self.mode = 0
        self.led_count: int | None = None  # Only in a lesson.
        self.drive_checksum: int | None = None  # As the latest lesson has told it.
        self.events: list[tuple[int, bool]] = []  # Of a lesson, in the latest `hear`.
        self.heard_at = 0.0
        self.messages: deque[str] = deque(maxlen=_KEPT_MESSAGES)
        self._reader = LineReader()
        self._coming: Description | None = None
        self._is_invited = False
        self._first_beat_at = float("inf")

    def hear(self, data: bytes, now: float) -> None:
        self._is_invited, self.events = False, []
        for line in self._reader.feed(data):
            try:
                self._take(line, now)
            except ValueError:
                continue  # State is repeated, and a broken description is asked for again.
        if _CODE_HAS_ENDED.search(self._reader.unfinished.decode(errors="replace")):
            self._note_the_end()

    def answer(self, word: str) -> bytes:
        """What to send after the latest `hear`, which is often nothing."""
        if not self._is_invited or self.other_format is not None:
            return b""
        return answer(word if self.description else "ask")

    def _take(self, line: Line, now: float) -> None:
        kind, rest = line
        if kind == "text":
            self._take_text(rest)
        elif kind == "greeting":  # The port has just been opened, or the code has just begun.
            self.description = self._coming = self.frame = None
            self.other_format = self.led_count = None
            self.has_greeted = self._is_invited = True
            self.has_ended, self.heard_at = False, now
        elif self.has_greeted:
            self._take_ours(kind, rest)
            self.has_ended, self.heard_at = False, now
        elif kind in _BEATS:  # It may not have noticed that the port was closed and opened.
            self._first_beat_at = min(self._first_beat_at, now)
            self.has_greeted, self.heard_at = now - self._first_beat_at > _STALE_SECONDS, now

    def _take_ours(self, kind: str, rest: str) -> None:
        if kind == "format":
            version = int(rest.partition(" ")[0])
            self.other_format = None if version == FORMAT else version
            self._coming = Description.begin(rest)
        elif kind in _BEATS:
            self._is_invited = True
            if self._coming and self._coming.is_whole and self.other_format is None:
                self.description = self._coming
                self._take_state(kind, rest, self._coming.slot_count)
            else:
                self.description = self.frame = None
        elif kind in ("down", "up"):
            if self.description and 0 <= int(rest) < self.description.slot_count:
                self.events.append((int(rest), kind == "down"))
        elif self._coming:
            self._coming.take(kind, rest)

    def _take_state(self, kind: str, rest: str, slot_count: int) -> None:
        if kind == "lesson":
            count, *more = map(int, rest.split())
            self.led_count, self.drive_checksum = min(abs(count), MOST_LEDS), next(iter(more), None)
            self.mode, self.frame = 0, None
            return
        self.led_count = None
        if kind == "mode":
            self.mode, self.frame = min(abs(int(rest)), PLAYING - 1), None
            return
        pressed, picture = rest.split()
        data = binascii.a2b_base64(picture)
        if len(data) != HEADER_SIZE + _CAPTION_SIZE + slot_count or max(data) > 63:
            raise ValueError(picture)
        if data[MODE] < PLAYING:
            raise ValueError(picture)
        frame = Frame(slot_count)
        frame.header[:], frame.faces[:] = data[:HEADER_SIZE], data[-slot_count:]
        frame.caption[:], frame.pressed = data[HEADER_SIZE:-slot_count], int(pressed)
        self.mode, self.frame = data[MODE], frame
        if self.description:
            self.description.shortage = ""

    def _take_text(self, text: str) -> None:
        """Only the module's messages and tracebacks are kept: KMK's own lines name typed keys."""
        if _CODE_HAS_ENDED.search(text):
            self._note_the_end()
        is_ours = text.startswith(("Mines: ", "Mines is off", "Mines was compiled"))
        self.has_an_older_module = self.has_an_older_module or is_ours
        if is_ours and text not in self.messages or _PART_OF_A_TRACEBACK.match(text):
            self.messages.append(with_source_lines(text))

    def _note_the_end(self) -> None:
        self._is_invited = False
        self.has_ended = True

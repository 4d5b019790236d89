"""Tells `kmk-mines watch` the keyboard's state over the USB console. docs/watch.md has the lines.

The computer only ever answers, so it sends nothing to a keyboard whose code has ended.
"""

from __future__ import annotations

from binascii import b2a_base64
from time import sleep

from micropython import const

from kmk_mines.adapter.compat import set_debug
from kmk_mines.core import elapsed
from kmk_mines.core.frame import MODE
from kmk_mines.core.modes import HIDE, PLAYING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from usb_cdc import Serial

    from kmk_mines.adapter.gate import Gate
    from kmk_mines.protocols import Late, Reported, Taught

_BEAT_MS = const(200)
_SILENCE_MS = const(1200)
_ROOM = const(240)  # A write of more than the port's buffer holds would wait for the reader.
_LONGEST_ANSWER = const(24)
_LAST_ANSWER_SECONDS = 0.06  # For one that is on its way to arrive, and be thrown away.
_PREFIX = b"#mines "
_SEEN = b"#mines seen;"
_MODES = (b"@m mode 0\n", b"@m mode 1\n", b"@m mode 2\n")


class Reporter:
    def __init__(
        self,
        port: Serial,
        gate: Gate,
        half: Reported,
        description: Late[Iterator[str]],
        lesson: Late[Taught],
    ) -> None:
        self.is_seen = False  # Whether somebody is looking at the game on the computer.
        self._port = port
        self._gate = gate
        self._half = half
        self._description = description
        self._lesson = lesson
        self._is_describing = True
        self._told_of_a_fault = False
        self._heard = self._unsent = b""
        self._usual_answer = bytearray(len(_SEEN))
        self._heard_at = self._sent_at = self._changes = self._pressed = self._mode = 0
        self._debug = set_debug(False)  # KMK's debug lines name the keys that are typed.

    def step(self, now: int) -> bool:
        """Return whether it has worked. Listening does not count, or noise could starve a game."""
        port = self._port
        if port.in_waiting:
            self._listen(now)
        if self.is_seen and elapsed(now, self._heard_at) > _SILENCE_MS:
            self.is_seen = False
        if port.out_waiting:
            return False
        if self._is_describing and self._description.step():
            return True
        line = self._unsent or (self._describe() if self._is_describing else self._state(now))
        if len(line) > _ROOM:
            line, self._unsent = line[:_ROOM], line[_ROOM:]
        else:
            self._unsent = b""
        return bool(line and port.write(line))

    def close(self) -> None:
        self._description.drop()
        self._end_the_lesson()
        if self._port.connected:  # The code is ending. With debug off, KMK then reloads it.
            sleep(_LAST_ANSWER_SECONDS)
        else:
            set_debug(self._debug)

    def _listen(self, now: int) -> None:
        port = self._port
        if port.in_waiting == len(_SEEN):  # Nearly always, and then nothing is allocated.
            port.readinto(self._usual_answer)
            if self._usual_answer == _SEEN and not self._lesson.value:
                self._heard, self._heard_at = b"", now
                self.is_seen = True
                return
            self._heard += self._usual_answer
        answers = (self._heard + port.read(min(port.in_waiting, _ROOM))).split(b";")
        self._heard = answers.pop()[-_LONGEST_ANSWER:]
        for answer in answers:
            if _PREFIX in answer:
                self._obey(answer.split(_PREFIX)[-1], now)

    def _obey(self, word: bytes, now: int) -> None:
        self._heard_at = now
        if word == b"ask":
            self._is_describing = True
            return
        self.is_seen = word in (b"seen", b"play", b"hide")
        if word.startswith(b"learn "):
            self._learn(word.split(), now)
            return
        self._end_the_lesson()
        if word == b"play" and not self._gate.closed:
            self._gate.start_requested = True
        elif word == b"hide" and self._gate.closed:
            self._half.modes.fire(HIDE, now)

    def _learn(self, words: list[bytes], now: int) -> None:
        """A lesson that the keyboard has left stays over until another word has come."""
        if len(words) != 3 or not all([word.isdigit() for word in words[1:]]):
            return
        if self._gate.closed and not self._lesson.value:
            self._half.modes.fire(HIDE, now)
        else:
            lesson = self._lesson.get()
            lesson.light(int(words[1]) % 129 - 1, int(words[2]) % 129 - 1, self._gate.clock())

    def _end_the_lesson(self) -> None:
        if self._lesson.value:
            self._lesson.value.end(self._gate.clock())
            self._lesson.drop()

    def _describe(self) -> bytes:
        for line in self._description.get():
            return line.encode()
        self._description.drop()
        self._is_describing = self._told_of_a_fault = False
        return b""

    def _state(self, now: int) -> bytes:
        """At once when it changes, and again at each beat. Outside a game it is only the mode."""
        cause = self._gate.guard.cause
        if cause and not self._told_of_a_fault:
            self._told_of_a_fault = True
            return f"@m off {cause[0]} {cause[1]}\n".encode()
        frame, mode = self._half.frame, self._half.modes.mode
        is_due = mode != self._mode or elapsed(now, self._sent_at) >= _BEAT_MS
        lesson = self._lesson.value
        if lesson and not lesson.is_over:
            if lesson.untold:
                slot = lesson.untold.pop(0)
                return (f"@m down {slot}\n" if slot >= 0 else f"@m up {~slot}\n").encode()
            if not is_due:
                return b""
            line = f"@m lesson {lesson.led_count}\n".encode()
        elif frame and frame.header[MODE] >= PLAYING:
            if not is_due and frame.changes == self._changes and frame.pressed == self._pressed:
                return b""
            self._changes, self._pressed = frame.changes, frame.pressed
            picture = b2a_base64(frame.header + (frame.named or frame.caption) + frame.faces)
            line = f"@m frame {frame.pressed} ".encode() + picture
        elif is_due and mode < PLAYING:
            line = _MODES[mode]
        else:
            return b""
        self._mode, self._sent_at = mode, now
        return line

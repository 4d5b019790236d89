"""Tells `kmk-mines watch` the keyboard's state over the USB console. docs/watch.md has the lines.

The computer only ever answers, so it sends nothing to a keyboard whose code has ended.
"""

from __future__ import annotations

from binascii import b2a_base64
from time import sleep

from kmk import utils
from micropython import const

from kmk_mines.resident.clock import elapsed
from kmk_mines.resident.modes import HIDE, PLAYING
from kmk_mines.resident.units import load
from kmk_mines.shared.header import MODE
from kmk_mines.shared.screen import PLAY
from kmk_mines.watch.description import describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from usb_cdc import Serial

    from kmk_mines.protocols import Note
    from kmk_mines.resident.loop import Loop

_BEAT_MS = const(200)
_LESSON_BEAT_MS = const(60)  # The LEDs change only with an answer.
_SILENCE_MS = const(1200)
_MOST_BYTES = const(120)  # More would overfill an ESP32-S2's buffer, and wait for the reader.
_MOST_DAYS = const(100_000)
_LONGEST_ANSWER = const(270)  # A lesson's, with a digit for each LED.
_LAST_ANSWER_SECONDS = 0.06  # For one that is on its way to arrive, and be thrown away.
_PREFIX = b"#mines "
_SEEN = b"#mines seen;"
_MODES = (b"@m mode 0\n", b"@m mode 1\n", b"@m mode 2\n")


class Reporter:
    def __init__(self, port: Serial, loop: Loop) -> None:
        self.is_seen = False  # Whether somebody is looking at the game on the computer.
        self._port = port
        self._loop = loop
        self._description: Iterator[str] | None = describe(loop)
        self._cause_told: Note | None = None
        self._is_learning = False  # Even after the keyboard has left the lesson.
        self._heard = self._unsent = b""
        self._usual_answer = bytearray(len(_SEEN))
        self._heard_at = self._sent_at = self._stepped_at = 0
        self._changes = self._pressed = self._mode = 0
        # KMK's debug lines name the keys that are typed, and its own switch would print one.
        self._debug, utils._debug_enabled = getattr(utils, "_debug_enabled", None), False

    def step(self, now: int) -> bool:
        """Return whether it has worked. Listening does not count, or noise could starve a game."""
        port = self._port
        if elapsed(now, self._stepped_at) > _SILENCE_MS // 2:
            self._heard_at = now  # No beat went out during that load, so no answer could come.
        self._stepped_at = now
        if port.in_waiting:
            self._listen(now)
        if self.is_seen and elapsed(now, self._heard_at) > _SILENCE_MS:
            self.is_seen = False
        if port.out_waiting:
            return False
        line = self._unsent or self._describe() or self._state(now)
        if len(line) > _MOST_BYTES:
            line, self._unsent = line[:_MOST_BYTES], line[_MOST_BYTES:]
        else:
            self._unsent = b""
        return bool(line and port.write(line))

    def close(self) -> None:
        self._end_the_lesson()
        if self._port.connected:  # The code is ending. With debug off, KMK then reloads it.
            sleep(_LAST_ANSWER_SECONDS)
        else:
            utils._debug_enabled = self._debug
        self._port.reset_input_buffer()  # An answer left there would open the REPL.

    def _listen(self, now: int) -> None:
        port = self._port
        if port.in_waiting == len(_SEEN):  # Nearly always, and then nothing is allocated.
            port.readinto(self._usual_answer)
            if self._usual_answer == _SEEN and not self._is_learning:
                self._heard, self._heard_at = b"", now
                self.is_seen = True
                return
            self._heard += self._usual_answer
        answers = (self._heard + port.read(min(port.in_waiting, _MOST_BYTES))).split(b";")
        self._heard = answers.pop()[-_LONGEST_ANSWER:]
        for answer in answers:
            if _PREFIX in answer:
                self._obey(answer.split(_PREFIX)[-1], now)

    def _obey(self, word: bytes, now: int) -> None:
        self._heard_at = now
        if word == b"ask":
            self._description = self._description or describe(self._loop)
            return
        is_today = word.startswith(b"today ") and word[6:].isdigit()
        self.is_seen = is_today or word in (b"seen", b"play", b"hide")
        if word.startswith(b"learn "):
            self._learn(word.split())
            return
        self._end_the_lesson()
        loop = self._loop
        if is_today and loop.found:
            loop.found.seed = int(word[6:]) % _MOST_DAYS
            if loop.session and loop.session.screen:
                loop.session.screen.wants = PLAY
        if is_today or word == b"play":
            loop.request_start()
        elif word == b"hide" and loop.session:
            loop.modes.fire(HIDE, now)

    def _learn(self, words: list[bytes]) -> None:
        """A lesson that the keyboard has left stays over until another word has come."""
        loop = self._loop
        if len(words) != 3 or not all([word.isdigit() for word in words[1:]]):
            return
        if loop.session:
            loop.modes.fire(HIDE, loop.now)
        elif not self._is_learning:
            self._is_learning = True
            loop.lesson = load("lesson").Lesson(loop)
        if loop.lesson:
            loop.lesson.light(words[1], words[2])

    def _end_the_lesson(self) -> None:
        self._is_learning = False
        if self._loop.lesson:
            self._loop.lesson.end()

    def _describe(self) -> bytes:
        if self._description:
            for line in self._description:
                return line.encode()
            self._description = self._cause_told = None
        return b""

    def _state(self, now: int) -> bytes:
        """At once when it changes, and again at each beat. Outside a game it is only the mode."""
        loop = self._loop
        cause = loop.guard.cause
        if cause and cause is not self._cause_told:
            self._cause_told = cause
            return f"@m off {cause[0]} {cause[1]}\n".encode()
        lesson, mode = loop.lesson, loop.modes.mode
        frame = loop.stage.frame if loop.stage and loop.session else None
        is_due = mode != self._mode or elapsed(now, self._sent_at) >= _BEAT_MS
        if lesson:
            if lesson.untold:
                slot = lesson.untold.pop(0)
                return (f"@m down {slot}\n" if slot >= 0 else f"@m up {~slot}\n").encode()
            if elapsed(now, self._sent_at) < _LESSON_BEAT_MS:
                return b""
            line = f"@m lesson {lesson.led_count} {lesson.drive_checksum}\n".encode()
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

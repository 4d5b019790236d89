"""Tells `kmk-mines watch` the keyboard's state over the USB console. docs/watch.md has the lines.

The computer only ever answers, so it sends nothing to a keyboard whose code has ended.
"""

from __future__ import annotations

from binascii import b2a_base64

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
    from kmk_mines.protocols import Late, Reported

_BEAT_MS = const(200)
_SILENCE_MS = const(1200)
_ROOM = const(240)  # A write of more than the port's buffer holds would wait for the reader.
_LONGEST_ANSWER = const(24)
_PREFIX = b"#mines "
_SEEN = b"#mines seen;"
_MODES = (b"@m mode 0\n", b"@m mode 1\n", b"@m mode 2\n")


class Reporter:
    def __init__(
        self, port: Serial, gate: Gate, half: Reported, description: Late[Iterator[str]]
    ) -> None:
        self.is_seen = False  # Whether somebody is looking at the game on the computer.
        self._port = port
        self._gate = gate
        self._half = half
        self._description = description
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
        set_debug(self._debug)

    def _listen(self, now: int) -> None:
        port = self._port
        if port.in_waiting == len(_SEEN):  # Nearly always, and then nothing is allocated.
            port.readinto(self._usual_answer)
            if self._usual_answer == _SEEN:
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
        if word == b"play" and not self._gate.closed:
            self._gate.start_requested = True
        elif word == b"hide" and self._gate.closed:
            self._half.modes.fire(HIDE, now)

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
        if frame and frame.header[MODE] >= PLAYING:
            if not is_due and frame.changes == self._changes and frame.pressed == self._pressed:
                return b""
            self._changes, self._pressed = frame.changes, frame.pressed
            picture = b2a_base64(frame.header + frame.caption + frame.faces)
            line = f"@m frame {frame.pressed} ".encode() + picture
        elif is_due and mode < PLAYING:
            line = _MODES[mode]
        else:
            return b""
        self._mode, self._sent_at = mode, now
        return line

"""The USB serial console: finds out who is at the other end, and tells a terminal the notes.

A port that is merely open shows nothing to anybody. So the keyboard asks, in rounds: when the
port opens, when a game is to start, and all through a game.
"""

from __future__ import annotations

from micropython import const
from usb_cdc import console

from kmk_mines.resident.clock import elapsed
from kmk_mines.resident.units import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.resident.loop import Loop
    from kmk_mines.watch.reporter import Reporter

# A terminal answers the two status queries, and `kmk-mines watch` the last code.
_QUESTION = b"\x1b[5n\x1b[6n\x1b[?6463l"
_QUESTION_MS = const(400)
_ROUND = const(4)
_ROUND_IN_A_GAME = const(2)


class Port:
    def __init__(self, loop: Loop) -> None:
        self.has_terminal = False
        self.watch: Reporter | None = None  # From its answer until the port is closed.
        self._loop = loop
        self._questions_left = _ROUND  # Below 0 between rounds, when input is the keymap's.
        self._asked_at = self._notes_told = 0

    def ask(self) -> None:
        self.has_terminal, self._questions_left = False, _ROUND

    def is_asking(self) -> bool:
        return bool(console and console.connected and not self.watch and self._questions_left >= 0)

    def step(self, now: int) -> bool:
        """Return whether it has taken the pass."""
        if not (console and console.connected):
            self._notes_told = 0
            self.close()
        elif self.watch:
            return self.watch.step(now)
        elif self._questions_left >= 0:
            heard = console.read(console.in_waiting) if console.in_waiting else b""
            is_new = self._questions_left == _ROUND  # Then what it heard is no answer.
            if heard and not is_new and self._hear(heard):
                self._loop.survey()
                return True
            if is_new or elapsed(now, self._asked_at) >= _QUESTION_MS:
                self._questions_left -= 1
                self._asked_at = now
                if self._questions_left < 0:
                    self.has_terminal = False
                elif not console.out_waiting:
                    console.write(_QUESTION)
        return False

    def tell_a_note(self) -> bool:
        """Only into an empty buffer: a terminal that has stopped reading would block `print`."""
        notes = self._loop.guard.notes
        if self._notes_told == len(notes) or not (console and console.connected):
            return False
        if console.out_waiting:
            return False
        print("Mines:", notes[self._notes_told][1])
        self._notes_told += 1
        return True

    def close(self) -> None:
        watch, self.watch = self.watch, None
        self.ask()
        if watch:
            watch.close()

    def _hear(self, heard: bytes) -> bool:
        loop = self._loop
        if b"#mines " in heard:
            self.has_terminal, self._questions_left = False, -1
            self.watch = load("watch.reporter").Reporter(console, loop)
            return True
        if b"[0n" in heard or b";" in heard and heard.endswith(b"R"):
            self.has_terminal = True
            self._questions_left = (
                _ROUND_IN_A_GAME if loop.session or loop.start.is_requested else 0
            )
        return False

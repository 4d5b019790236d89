"""One go at one board, followed from frame to frame: its clock, its hints and its proofs."""

from kmk_mines_desktop.monitor.position import Position
from kmk_mines_desktop.monitor.proof import Proof, prove, prove_a_move


class Attempt:
    def __init__(self, position: Position, is_whole: bool) -> None:
        self.position = self._before_the_end = position
        self.is_whole = is_whole  # Seen from its start. Otherwise its time and hints are unknown.
        self.seconds = 0.0
        self.hints = int(position.hint is not None)
        self.is_counted = self.is_a_record = self.is_practice = False

    def goes_on_in(self, position: Position) -> bool:
        known = self.position
        if (position.size, position.level, position.day) != (known.size, known.level, known.day):
            return False
        if known.is_over:
            return position.is_over and position.is_lost == known.is_lost
        if not known.has_begun:
            return position.has_begun
        # Mined Out's figure, and what it finds, cover open cells.
        return known.opened <= position.opened | position.cells_with("X+%")

    def follow(self, position: Position, seconds: float) -> None:
        """`seconds` have passed in sight since the last position."""
        known, self.position = self.position, position
        if known.has_begun and not known.is_over:
            self.seconds += seconds
        self.hints += position.hint not in (None, known.hint)
        if not position.is_lost:
            self._before_the_end = position

    @property
    def time(self) -> int | None:
        if self.position.game == "mines" and self.position.is_won:
            return self.position.seconds
        return int(self.seconds) if self.is_whole else None

    @property
    def proof(self) -> Proof | None:
        """Of the hint, or after a loss of a move that was safe."""
        position = self.position
        if position.game == "mines" and position.is_lost:
            return prove_a_move(self._before_the_end, position)
        return None if position.hint is None else prove(position, position.hint)

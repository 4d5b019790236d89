"""This half's outputs: tells them of each change of mode, and shares a pass among them."""

from __future__ import annotations

from kmk_mines.frame import AWAKE, HURRY, MINES, MODE, ROOM
from kmk_mines.loader import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.frame import Frame
    from kmk_mines.protocols import Output
    from kmk_mines.sheet import Sheet


class Stage:
    def __init__(self, frame: Frame) -> None:
        self.outputs: list[Output] = []  # The earlier ones draw first.
        self.sheet: Sheet | None = None
        self.mode = -1
        self.hurried: Output | None = None  # One that is in the middle of a picture.
        self._frame = frame
        self._begun = 0  # How many of the outputs know the mode.

    def add(self, output: Output) -> None:
        self.outputs.append(output)
        self._begun = min(self._begun, len(self.outputs) - 1)

    def draw(self, now: int, room: int) -> int:
        frame = self._frame
        if room < ROOM - 2:
            return 0
        if frame.header[MODE] != self.mode:
            self.mode = frame.header[MODE]
            self._begun = 0
        if self.mode != AWAKE and self.outputs and not self.sheet:
            self.sheet = load("sheet").Sheet("mines")
            room = 0
        while self._begun < len(self.outputs):
            self.outputs[self._begun].begin(frame, self.sheet if self.mode == MINES else None, now)
            self._begun += 1
            room = min(room, ROOM // 2)
        for output in self.outputs:
            if room > 0:
                room = output.draw(frame, now, room)
                self.hurried = output if room == HURRY else None
        return room

    def close(self) -> None:
        """Put every output away, even if some of them fail."""
        while self.outputs:
            try:
                self.outputs.pop().close()
            except Exception:
                continue

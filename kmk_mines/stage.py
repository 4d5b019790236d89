"""This half's outputs: tells them of each change of mode, and shares a pass among them."""

from __future__ import annotations

from kmk_mines.frame import MINES, MODE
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
        self._frame = frame

    def add(self, output: Output) -> None:
        self.outputs.append(output)
        self.mode = -1

    def draw(self, now: int, room: int) -> int:
        frame = self._frame
        if room and frame.header[MODE] != self.mode:
            self.mode = frame.header[MODE]
            if self.mode == MINES and self.outputs and not self.sheet:
                self.sheet = load("sheet").Sheet("mines")
            for output in self.outputs:
                output.begin(frame, self.sheet if self.mode == MINES else None, now)
        for output in self.outputs:
            if room > 0:
                room = output.draw(frame, now, room)
        return room

    def close(self) -> None:
        """Put every output away, even if some of them fail."""
        while self.outputs:
            try:
                self.outputs.pop().close()
            except Exception:
                continue

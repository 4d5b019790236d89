"""Everything between the frame and the eye: this half's outputs, and the mirror.

key event -> gate -> modes -> session -> frame -> stage -> outputs
                                           `---> mirror -> the other half's frame
"""

from __future__ import annotations

from kmk_mines.frame import AWAKE, HURRY, MINES, MODE, ROOM
from kmk_mines.loader import load
from kmk_mines.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.adapter.legends import Legends
    from kmk_mines.half import Half
    from kmk_mines.mirror.follower import Follower
    from kmk_mines.mirror.sender import Sender


class Show:
    def __init__(self, half: Half) -> None:
        self.stage = Stage(half.frame)
        self.sender: Sender | None = None
        self.follower: Follower | None = None
        self.legends: Legends | None = None
        self.lights_keys = self.has_oled = self._has_console = False
        self._half = half

    def step(self, now: int) -> int:
        """Do one pass's work, and return the room left."""
        half, follower, sender = self._half, self.follower, self.sender
        stage = self.stage
        if stage.hurried and not half.gate.event:  # Nothing else, so that a picture comes whole.
            if stage.hurried.draw(half.frame, now, ROOM) != HURRY:
                stage.hurried = None
            return 0
        room = follower.step(now, ROOM) if follower else ROOM
        if follower and follower.following:
            self._follow_gate()
        else:
            left = half.modes.step(now)
            room = left if left < room else room
            if self.legends:
                self.legends.publish(half.frame)
        if sender:
            room = sender.step(now, room)
        stage.hurried = None
        room = stage.draw(now, room)
        if not self._has_console and room == ROOM and half.frame.header[MODE] != AWAKE:
            room = self._open_console()
        return 0 if sender and sender.busy else room

    def covers_the_board(self) -> bool:
        far_keys_show = self.sender.far_keys_show if self.sender else not self._half.place.split
        return self.has_oled or self.lights_keys and far_keys_show

    def stop_following(self) -> None:
        self.follower = None
        if self._half.link and not self.sender:
            self._half.link.inbox = None

    def _open_console(self) -> int:
        half = self._half
        if not half.has_terminal():
            return ROOM
        self._has_console = True
        self.stage.add(load("outputs.console").Console(half.layout, bool(half.place.split)))
        return 0

    def _follow_gate(self) -> None:
        """This half runs the keymap too, and a reset key under a cell must not fire."""
        gate = self._half.gate
        playing = self._half.frame.header[MODE] >= MINES
        if playing and not gate.closed:
            gate.close()
        elif gate.closed and not playing:
            gate.open()

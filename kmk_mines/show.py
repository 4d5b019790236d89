"""Everything between the frame and the eye: this half's outputs, and the mirror.

key event -> gate -> modes -> session -> frame -> stage -> outputs
                                           `---> mirror -> the other half's frame
"""

from __future__ import annotations

from kmk_mines.frame import AWAKE, MINES, MODE
from kmk_mines.loader import load
from kmk_mines.sheet import Sheet
from kmk_mines.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.adapter.legends import Legends
    from kmk_mines.half import Half
    from kmk_mines.mirror.follower import Follower
    from kmk_mines.mirror.sender import Sender


class Show:
    def __init__(self, half: Half) -> None:
        self.stage = Stage(half.frame, Sheet("screens"))
        self.sender: Sender | None = None
        self.follower: Follower | None = None
        self.legends: Legends | None = None
        self.has_oled = self._has_console = False
        self._half = half

    def step(self, now: int) -> bool:
        """Do the most urgent job and no other, which bounds a pass. Return False if none."""
        half = self._half
        stage = self.stage
        sender = self.sender
        follower = self.follower
        if follower:
            if follower.following and not follower.link.inbox_used:
                if half.gate.event:  # Receiving a key has taken its share of this pass.
                    half.gate.event = None
                    return True
                if half.gate.closed == (half.frame.header[MODE] >= MINES):
                    return stage.draw_keys(now) or follower.step(now)
                # This half runs the keymap too, and a reset key under a cell must not fire.
                (half.gate.seal.open if half.gate.closed else half.gate.seal.close)()
                return True
            if follower.step(now):
                return True
        has_news = half.gate.event or half.modes.starting
        if not has_news and (sender and sender.step(now) or stage.draw_keys(now)):
            return True
        worked = half.modes.step(now)
        if self.legends and not half.gate.closed:
            self.legends.publish(half.frame)
        if worked or half.frame.header[MODE] != stage.mode:
            return True
        if sender and sender.refresh(now):
            return True
        if stage.draw_beside(now) or self._open_console(now) or sender and sender.busy:
            return True
        half.frame.drawn = half.frame.changes
        return False

    def covers_the_board(self) -> bool:
        far_keys_show = self.sender.far_keys_show if self.sender else not self._half.place.split
        return self.has_oled or bool(self.stage.on_keys) and far_keys_show

    def _open_console(self, now: int) -> bool:
        half = self._half
        if self._has_console or self.stage.mode == AWAKE or not half.has_terminal():
            return False
        self._has_console = True
        console = load("outputs.console").Console(half.layout, bool(half.place.split))
        self.stage.beside_keys.append(console)
        self.stage.begin(console, now)
        return True

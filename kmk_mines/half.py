"""One half of the keyboard: wires the layers together, and steps them once a pass.

key event -> gate -> modes -> session -> frame -> stage -> outputs
                                           `---> mirror -> the other half's frame
"""

from __future__ import annotations

from usb_cdc import console

from kmk_mines.frame import AWAKE, BRIGHTNESS, IDLE_STYLE, MINES, MODE, ROOM, Frame
from kmk_mines.loader import load, unload
from kmk_mines.modes import Modes
from kmk_mines.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.adapter.discover import Place
    from kmk_mines.adapter.gate import Gate
    from kmk_mines.adapter.legends import Legends
    from kmk_mines.adapter.link import Link
    from kmk_mines.guard import Guard
    from kmk_mines.layout import Layout
    from kmk_mines.mirror.follower import Follower
    from kmk_mines.mirror.sender import Sender
    from kmk_mines.protocols import Settings

# With nothing to do, look again this often: a timer can change the layer without a key event.
_REST_MS = 20


class Half:
    def __init__(self, gate: Gate, guard: Guard, arguments: Settings) -> None:
        self.gate = gate
        self._guard = guard
        discover, settings = load("adapter.discover"), load("settings")
        self.settings: Settings = settings.read_all(arguments)
        self.place: Place = discover.Place(gate.keyboard)
        self.layout: Layout = discover.find_layout(gate.keyboard, self.settings["layout"])
        self.frame = Frame(len(self.place.key_numbers))
        self.stage = Stage(self.frame)
        self._legends: Legends | None = None
        self._link: Link | None = None
        self.sender: Sender | None = None
        self._follower: Follower | None = None
        if self.place.receives:  # First, so that no key is lost while the rest loads.
            self._link = load("adapter.link").Link(self.place.split, guard)
        keycaps = discover.find_keycaps(gate.keyboard, self.settings["keycaps"])
        if keycaps:
            slots, outputs = self.place.match(keycaps.outputs)
            self._legends = load("adapter.legends").Legends(gate.keyboard, slots)
            self.stage.add(load("outputs.keycaps").Keycaps(keycaps, outputs, self._legends))
        self._shows_keys = bool(keycaps)
        style = self.settings["idle_style"] or ("pulse" if keycaps else "none")
        self.frame.header[IDLE_STYLE] = settings.IDLE_STYLES.index(style)
        self.frame.header[BRIGHTNESS] = (self.settings["brightness"] + 1) // 2
        if self.place.two_way:
            self._start_mirror()
        unload("settings")
        self.modes = Modes(self, guard.clock)

    def _start_mirror(self) -> None:
        link, frame, place = self._link, self.frame, self.place
        if place.has_usb:
            self.sender = load("mirror.sender").Sender(link, frame, place.far_slots)
        else:
            follower = load("mirror.follower").Follower
            self._follower = follower(link, frame, place.own_slots, self._shows_keys)

    @property
    def following(self) -> bool:
        """Whether the USB half decides what this one shows."""
        return bool(self._follower and self._follower.following)

    def step(self, now: int) -> int:
        """Do one pass's work, and return how many milliseconds may go by before the next."""
        follower, sender = self._follower, self.sender
        room = follower.step(now, ROOM) if follower else ROOM
        rest = _REST_MS
        if follower and follower.following:
            self._follow_gate()
        else:
            room = min(room, self.modes.step(now))
            rest = min(rest, self.modes.time_left(now))
            if self._legends:
                self._legends.publish(self.frame)
        if sender:
            room = sender.step(now, room)
        room = self.stage.draw(now, room)
        busy = room < ROOM or self.gate.closed or sender and sender.busy
        return 0 if busy or self.gate.hyper and self.frame.header[MODE] == AWAKE else rest

    def can_be_seen(self) -> bool:
        """A game that nobody can see would look like a dead keyboard."""
        if console and console.connected:
            return True
        far_keys_show = self.sender.far_keys_show if self.sender else not self.place.far_slots
        return self._shows_keys and far_keys_show

    def add_console(self) -> None:
        if console:
            split = bool(self.place.far_slots)
            self.stage.add(load("outputs.console").Console(console, self.layout, split))

    def retire_games(self) -> None:
        """After a fault: back to typing for good, with the legends and the idle style."""
        self.gate.open()
        if self._follower:
            self._follower = None
            self._stop_listening()
            self.frame.enter(AWAKE)
        self.modes.retire(self._guard.clock())

    def close(self) -> None:
        self._stop_listening()
        self.stage.close()

    def _stop_listening(self) -> None:
        if self._link:
            self._link.inbox = None

    def _follow_gate(self) -> None:
        """This half runs the keymap too, and a reset key under a cell must not fire."""
        playing = self.frame.header[MODE] >= MINES
        if playing and not self.gate.closed:
            self.gate.close()
        elif self.gate.closed and not playing:
            self.gate.open()

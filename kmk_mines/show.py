"""Everything between the frame and the eye: this half's outputs, and the mirror.

key event -> gate -> modes -> session -> frame -> stage -> outputs
                                           `---> mirror -> the other half's frame
"""

from __future__ import annotations

from kmk_mines.frame import AWAKE, BRIGHTNESS, IDLE_STYLE, IDLE_STYLES, MINES, MODE, ROOM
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
        self._half = half
        self._legends: Legends | None = None
        self._open: list[str] = []  # The parts that show the game.
        self._unopened = [name for name in ("leds", "oled") if half.parts.get(name)]
        self._has_console = False
        if half.parts.get("keycaps"):
            self._open_keycaps()
        style = half.settings["idle_style"] or ("pulse" if self._legends else "none")
        half.frame.header[IDLE_STYLE] = IDLE_STYLES.index(style)
        half.frame.header[BRIGHTNESS] = (half.settings["brightness"] + 1) // 2
        place = half.place
        if place.two_way and place.has_usb:
            self.sender = load("mirror.sender").Sender(half.link, half.frame, place.far_slots)
        elif place.two_way:
            follower = load("mirror.follower").Follower
            self.follower = follower(half.link, half.frame, place.own_slots, self._lights_keys())

    def step(self, now: int) -> int:
        """Do one pass's work, and return the room left."""
        half, follower, sender = self._half, self.follower, self.sender
        room = follower.step(now, ROOM) if follower else ROOM
        if follower and follower.following:
            self._follow_gate()
        else:
            room = min(room, half.modes.step(now))
            if self._legends:
                self._legends.publish(half.frame)
        if sender:
            room = sender.step(now, room)
        room = self.stage.draw(now, room)
        if room == ROOM and half.frame.header[MODE] != AWAKE and self.load_next():
            return 0
        return 0 if sender and sender.busy else room

    def load_next(self) -> bool:
        """Open one more output. Return False if there was none left."""
        half = self._half
        if self._unopened:
            self._open_part(self._unopened.pop(0))
        elif not self._has_console and half.has_terminal():
            self._has_console = True
            self.stage.add(load("outputs.console").Console(half.layout, bool(half.place.split)))
        else:
            return False
        return True

    def covers_the_board(self) -> bool:
        far_keys_show = self.sender.far_keys_show if self.sender else not self._half.place.split
        return "oled" in self._open or bool(self._open) and far_keys_show

    def stop_following(self) -> None:
        self.follower = None
        if self._half.link and not self.sender:
            self._half.link.inbox = None

    def _lights_keys(self) -> bool:
        return bool(self._open) or "leds" in self._unopened

    def _open_keycaps(self) -> None:
        half = self._half
        source, place = half.parts["keycaps"], half.place
        bus = source() if callable(source) else source
        outputs = [bus.output_of(number - place.first_number) for number in place.key_numbers]
        slots = bytes([slot for slot in place.own_slots if outputs[slot] >= 0])
        self._legends = load("adapter.legends").Legends(half.gate.keyboard, slots)
        keycaps = load("outputs.keycaps").Keycaps
        self.stage.add(keycaps(bus, bytes([outputs[s] for s in slots]), self._legends, half.layout))
        self._open.append("keycaps")

    def _open_part(self, name: str) -> None:
        """A part that is missing or busy costs only itself."""
        try:
            output = load("adapter." + name + "_loan").open_output(self._half)
        except (ImportError, ValueError, RuntimeError, OSError) as error:
            print(f"Mines: going on without the {name.upper()}:", error)
            output = None
        if output:
            self.stage.add(output)
            self._open.append(name)
        elif self.follower:
            self.follower.shows_keys = self._lights_keys()

    def _follow_gate(self) -> None:
        """This half runs the keymap too, and a reset key under a cell must not fire."""
        gate = self._half.gate
        playing = self._half.frame.header[MODE] >= MINES
        if playing and not gate.closed:
            gate.close()
        elif gate.closed and not playing:
            gate.open()

"""One half of the keyboard. Until it has something to show, it loads only what typing needs."""

from __future__ import annotations

from micropython import const
from usb_cdc import console

from kmk_mines.frame import MODE, Frame
from kmk_mines.loader import load, unload
from kmk_mines.modes import Modes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from kmk_mines.adapter.gate import Gate
    from kmk_mines.adapter.place import Place
    from kmk_mines.guard import Guard
    from kmk_mines.protocols import Note
    from kmk_mines.show import Show

# With nothing to do, look again this often: animations move, and a hold-tap changes the layer.
_REST_MS = const(20)
_REST_BETWEEN_KEYS_MS = const(100)  # Awake with no key down. A sticky layer may still time out.


class Half:
    def __init__(self, gate: Gate, guard: Guard, arguments: dict[str, Any]) -> None:
        self.gate = gate
        place: Place = load("adapter.place", tidy=False).find_place(gate.keyboard)
        self.place = place
        unload("adapter.place")
        # The link comes first, so that no key is lost while the rest loads.
        self.link = load("adapter.link", tidy=False).Link(place, gate) if place.receives else None
        self.arguments = arguments
        self._settings: dict[str, Any] = {}
        self.fields: Any = None  # What a save holds. It comes with the settings.
        self.written: Any = None  # The same as it was last saved, or None without consent.
        self.frame = Frame(len(place.key_numbers))
        self.layout: Any = None  # The survey fills in this and the next three.
        self.parts: dict[str, Any] = {}
        self.ways: list[str] = []  # To start a game: "hyper", "key" and "thumbs".
        self.notes: list[Note] = []
        self.show: Show | None = None
        self.may_follow = not place.has_usb
        self._wiring: Any = None
        self._told = -1  # How many of the notes, once the terminal has had any.
        if guard.copies > 1:
            text = "two" if guard.copies == 2 else str(guard.copies)
            self.notes.append(("copies", f"the keymap has {text} Mines(), and only the last runs"))
        if self._may_light_keys():
            while self.load_next():
                pass
        self.modes = Modes(self, guard.clock)
        # Where a pause can lose keys, it must not come just as the hands return.
        self.loads_while_idle = not (self.link and self.link.overflow and place.has_usb)
        if not self.loads_while_idle:
            self.notes.append(("link", load("adapter.overflow").NOTE))
            self.modes.open_session().load_the_start()

    @property
    def settings(self) -> dict[str, Any]:
        """Read when first needed, which keeps them out of a plain keyboard's boot."""
        if not self._settings:
            load("save")
            restore = load("choices").restore
            settings = load("settings").read_all(self.arguments, self.notes)
            restore(self, settings)
            self._settings = settings
            for name in ("settings", "choices", "save"):
                unload(name)
        return self._settings

    def step(self, now: int) -> int:
        """Do one pass's work, and return how many milliseconds may go by before the next."""
        gate, show = self.gate, self.show
        if show:
            busy = show.step(now)
        elif self.link and self.link.inbox_used and self.may_follow:
            busy = self.load_next()
        else:
            busy = self.modes.step(now)
        if busy:
            return 0
        if self._told < len(self.notes) and self.has_terminal() and not gate.held:
            self._announce()
        if gate.closed or gate.withheld or gate.hyper and gate.held:  # Timed on every pass.
            return 0
        rest = _REST_MS if gate.held or self.frame.header[MODE] else _REST_BETWEEN_KEYS_MS
        return min(rest, self.modes.time_left(now)) or rest

    def load_next(self) -> bool:
        """Take one more step toward showing a game. Return False if there was none left."""
        if not self.layout:
            load("adapter.survey").survey(self)
            unload("adapter.survey")
        elif self.show:
            return False
        else:
            self._wiring = self._wiring or load("wiring").wire(self)
            for _ in self._wiring:
                return True
            self._wiring = None
            unload("wiring")
        return True

    def has_terminal(self) -> bool:
        return bool(console and console.connected)

    def can_be_seen(self) -> bool:
        """A game that nobody can see would look like a dead keyboard."""
        return self.has_terminal() or bool(self.show and self.show.covers_the_board())

    def _may_light_keys(self) -> bool:
        keyboard, argument = self.gate.keyboard, self.arguments.get
        layout = argument("layout") or getattr(keyboard, "mines_layout", None)
        given = argument("keycaps") or argument("leds") or getattr(layout, "leds", None)
        return bool(given or hasattr(keyboard, "mines_keycaps") or hasattr(keyboard, "led_key_pos"))

    def _announce(self) -> None:
        """Not at boot as such: after plugging in, a terminal always comes too late for that."""
        told, self._told = max(self._told, 0), len(self.notes)
        if not self.layout:
            self.load_next()
        self._told = len(self.notes)
        for _, text in self.notes[told:]:
            print("Mines:", text)

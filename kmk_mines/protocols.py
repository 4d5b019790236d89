"""What the layers promise one another, for the type checker. The keyboard never imports this."""

from collections.abc import Callable, Generator, Sequence
from types import ModuleType
from typing import Any, Protocol, TypeAlias, TypeVar

from kmk_mines.adapter.place import Place
from kmk_mines.adapter.survey import Hardware
from kmk_mines.core.frame import Frame
from kmk_mines.core.modes import Modes
from kmk_mines.outputs.sheet import Sheet
from kmk_mines.store.store import Store

_Value = TypeVar("_Value", covariant=True)

# KMK ships no type information.
Keyboard: TypeAlias = Any
Key: TypeAlias = Any
Split: TypeAlias = Any

Settings: TypeAlias = dict[str, Any]
# Something to tell the owner: its kind, which the doctor goes by, and its words.
Note: TypeAlias = tuple[str, str]
# A game's own fields of the save, each from 0 to 65,535.
Record: TypeAlias = memoryview
# A screen's state as plain data, which outlasts its code.
Snapshot: TypeAlias = tuple[Any, ...] | None
# Like random.randrange.
Below: TypeAlias = Callable[[int], int]
# Imports one file a pass, and yields it if it is to be unloaded later. It returns the result.
Loading: TypeAlias = Generator[ModuleType | None, None, _Value]


class Late(Protocol[_Value]):
    """A handle on code that is in RAM only while it is needed."""

    @property
    def value(self) -> _Value | None:
        """None until it has all been loaded."""

    def step(self) -> bool:
        """Load one more file. Return False if there was none left."""

    def get(self) -> _Value:
        """Load all that is left."""

    def drop(self) -> None:
        """Unload it. What `get` gave lives on for as long as somebody holds it."""


class Minder(Protocol):
    """The crash guard, as the code that KMK calls directly sees it."""

    rest: int  # Set to 0 by whoever has news.
    cause: Note | None  # Of the first fault.
    notes: list[Note]

    def trip(self, error: Exception) -> None: ...


class Role(Protocol):
    """What a half does: wait, lead or follow."""

    def step(self, now: int) -> bool:
        """Do the most urgent job and no other, which bounds a pass. Return False if none."""

    def is_lively(self) -> bool:
        """Whether its picture may move with no key pressed."""

    def retire(self, now: int) -> None:
        """After a fault: end the game, and start no other."""

    def close(self) -> None: ...


class Reported(Protocol):
    """A half, as the code that talks to the computer sees it."""

    place: Place
    modes: Modes
    found: tuple[Store, Hardware] | None  # Once the survey has ended.
    frame: Frame | None  # Once there is something to show.


class Taught(Protocol):
    """A lesson of `kmk-mines setup`."""

    is_over: bool
    untold: list[int]  # Each is a slot, or ~slot for its release.
    led_count: int

    def light(self, led: int, far_led: int, now: int) -> None: ...

    def end(self, now: int) -> None: ...


class Inbox(Protocol):
    """Registers from the other half."""

    inbox: bytearray  # Each register, then its value.
    inbox_used: int


class Outbox(Protocol):
    """Registers for the other half."""

    def capacity(self, now: int) -> int: ...

    def put(self, register: int, value: int) -> None: ...

    def flush(self) -> bool: ...


class Transport(Inbox, Protocol):
    """One end of the link, whatever carries it."""

    def open_outbox(self) -> Outbox: ...


class Output(Protocol):
    """Shows a frame. `shown[i]` is the face last drawn for the key `slots[i]`."""

    shown: bytearray

    @property
    def slots(self) -> Sequence[int]: ...

    def begin(self, frame: Frame, sheet: Sheet | None, now: int) -> None:
        """The frame's mode has changed. A game comes with its sheet."""

    def draw(self, frame: Frame, now: int) -> bool:
        """Do one slice of catching up with the frame, and return whether there was any."""

    def close(self) -> None: ...


class Room(Protocol):
    """A wide gap in the heap."""

    def free(self) -> None: ...

    def keep(self) -> None: ...


class Legends(Protocol):
    tables: list[bytes]  # For each layer, the legend of each display.

    def check(self, frame: Frame) -> None: ...

    def step(self, frame: Frame) -> bool: ...


class IdleStyle(Protocol):
    def step(self, ms: int) -> bool:
        """Draw a slice, at this time since going idle. Return whether there was any."""


class Lights(Protocol):
    """A chain of LEDs, on loan from the keymap."""

    limit: int  # For each part of a colour.
    taken: bool

    @property
    def count(self) -> int: ...

    @property
    def switched_off(self) -> bool: ...

    def take(self, until_a_key: bool) -> None: ...

    def set(self, led: int, colour: int) -> None: ...

    def show(self) -> None: ...

    def give_back(self) -> None: ...


class Glass(Protocol):
    """A `displayio` display, on loan from the keymap."""

    display: Any

    def take(self, group: Any) -> None: ...

    def keep_bright(self) -> None: ...

    def give_back(self) -> None: ...

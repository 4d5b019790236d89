"""What the units promise one another, for the type checker. The keyboard never imports this."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeAlias

from kmk_mines.play.store import Store
from kmk_mines.shared.screen import Screen
from kmk_mines.shared.sheet import Sheet
from kmk_mines.stage.frame import Frame
from kmk_mines.stage.grid import Grid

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
RandRange: TypeAlias = Callable[[int], int]
OpenScreen: TypeAlias = Callable[[Grid, Frame, Record, Snapshot, Store], Screen]


class Outbox(Protocol):
    """Registers for the other half."""

    def capacity(self, now: int) -> int: ...

    def put(self, register: int, value: int) -> None: ...

    def flush(self) -> bool: ...


class Transport(Protocol):
    """One end of the link, whatever carries it."""

    inbox: bytearray  # From the other half: each register, then its value.
    inbox_used: int
    outbox: Outbox | None  # If it paces itself.


class Mirror(Protocol):
    """One end of what keeps the other half's frame equal to the USB half's."""

    far_keys_show: bool
    is_following: bool  # Whether the other end is in charge of this frame.
    is_busy: bool

    def listen(self, registers: bytearray, now: int) -> None: ...

    def pass_on_changes(self, now: int) -> bool: ...

    def refresh(self, now: int) -> bool: ...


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


class IdleStyle(Protocol):
    def step(self, ms: int) -> bool:
        """Draw a slice, at this time since going idle. Return whether there was any."""

"""Types for the checker. The keyboard never imports this file."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeAlias

from kmk_mines.frame import Frame
from kmk_mines.sheet import Sheet

# KMK ships no type information.
Keyboard: TypeAlias = Any
Key: TypeAlias = Any
Split: TypeAlias = Any

Settings: TypeAlias = dict[str, Any]
# Something to tell the owner: its kind, which the doctor goes by, and its words.
Note: TypeAlias = tuple[str, str]
# By the name of each screen that is not loaded: the attributes of its board.
Kept: TypeAlias = dict[str, dict[str, Any]]

# Like random.randrange.
Below: TypeAlias = Callable[[int], int]


class Screen(Protocol):
    """Takes gestures and the time, and paints a frame. It is made from a Half, Kept and Below."""

    board: Any  # The game's state, or None. Its plain attributes are kept while it is unloaded.
    wants: str  # Set to "hide", or to the name of the screen that is to take over.

    @property
    def busy(self) -> bool:
        """Whether the next step is a long one, which should not share a pass with a key event."""

    def resume(self, now: int, was_hidden: bool) -> None:
        """The screen is about to show. It enters its own mode, on a blank frame."""

    def pause(self, now: int) -> None:
        """The screen no longer shows."""

    def press(self, slot: int, now: int) -> None: ...

    def hold(self, slot: int) -> bool:
        """A key has been down for the hold time. Return False if its release is still a tap."""

    def tap(self, slot: int, now: int) -> None: ...

    def take_back(self) -> None:
        """The key that is down was the way out. Undo what holding it has done."""

    def step(self, now: int) -> bool:
        """Do at most one slice of work, and return whether there was any."""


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

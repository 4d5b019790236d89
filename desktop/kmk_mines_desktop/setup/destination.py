"""The drive that a taught layout goes to. The command and the site each have their own kind."""

from binascii import crc32
from collections.abc import Callable
from typing import Protocol

from kmk_mines.shared.lesson_terms import TELLING_FILES


class Destination(Protocol):
    @property
    def name(self) -> str:
        """As the owner knows the drive."""

    def is_the_keyboards(self, checksum: int) -> bool:
        """Whether `checksum_of` its files gives the number that the keyboard has told."""

    def save(
        self, text: str, on_saved: Callable[[list[str]], None], on_failed: Callable[[str], None]
    ) -> None:
        """Write mines_layout.py. Then, at once or later, give notes for the owner, or the cause."""


def checksum_of(read: Callable[[str], bytes | None]) -> int:
    """As kmk_mines/lesson.py works it out on the keyboard. `read` gives None for a missing file."""
    return crc32(b"".join(read(name) or b"" for name in TELLING_FILES))

"""HID reports as the computer receives them."""

from __future__ import annotations

from typing import NamedTuple

KEYBOARD_REPORT_ID = 1
SIX_KEY_REPORT_BYTES = 9  # the id, the modifiers, a spare byte and six keys
FIRST_MODIFIER = 224


class Report(NamedTuple):
    ms: float
    data: bytes  # begins with the report id

    @property
    def keys(self) -> list[int] | None:
        """The sorted usage ids of a keyboard report (modifiers are 224-231), otherwise None."""
        if self.data[0] != KEYBOARD_REPORT_ID:
            return None
        modifiers = [FIRST_MODIFIER + bit for bit in _set_bits(self.data[1:2])]
        if len(self.data) == SIX_KEY_REPORT_BYTES:
            return sorted([key for key in self.data[3:] if key] + modifiers)
        return _set_bits(self.data[2:]) + modifiers  # KMK's N-key rollover: one bit a key


class Reports(list[Report]):
    """Oldest first. `clear()` starts afresh."""

    def keyboard(self) -> list[list[int]]:
        """The keys of each keyboard report."""
        return [keys for report in self if (keys := report.keys) is not None]

    def take_typed(self) -> list[list[int]]:
        """The keyboard reports that are not empty. It then starts afresh."""
        typed = [keys for keys in self.keyboard() if keys]
        self.clear()
        return typed

    def others(self) -> int:
        """How many mouse and media reports there are."""
        return sum(report.keys is None for report in self)


def _set_bits(bitmap: bytes) -> list[int]:
    return [bit for bit in range(8 * len(bitmap)) if bitmap[bit // 8] >> (bit % 8) & 1]

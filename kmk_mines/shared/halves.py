"""Which slots are on which half."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.boot.place import Place


def slots_of(place: Place, is_own: bool) -> bytes:
    """Those of this half, or of the other."""
    numbers = place.key_numbers
    offset = place.split.split_offset if place.split else max(numbers) + 1
    is_right = bool(place.split and place.first_number) == is_own
    return bytes([slot for slot, number in enumerate(numbers) if (number >= offset) == is_right])

"""What `kmk-mines watch` is told once: the keys, the grid and the start."""

from __future__ import annotations

from binascii import hexlify

from kmk_mines.shared.dead_keys import dead_keys
from kmk_mines.watch.legends import describe_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kmk_mines.resident.loop import Loop


def describe(loop: Loop) -> Iterator[str]:
    """A line a pass."""
    place, found = loop.place, loop.found
    start = loop.start
    base, dead = list(loop.gate.keyboard.keymap[0]), dead_keys()
    yield f"@m format 1 {len(place.key_numbers)} {int(place.has_usb)} {int(place.two_way)}\n"
    for slot, number in enumerate(place.key_numbers):
        is_right = bool(place.split) and number >= place.split.split_offset
        key = base[slot] if slot < len(base) else None
        what = "unused" if key in dead else describe_key(key)
        yield f"@m key {slot} {int(is_right)} {what}\n"
    if not found:
        return
    slots = hexlify(b"".join(found.rows) + found.controls + found.spare).decode()
    yield f"@m grid {len(found.rows[0])} {found.gap} {slots}\n"
    if "keys" in start.ways:
        first, last = map(place.key_numbers.index, (start.pair[0], start.pair[-1]))
        yield f"@m pair {first} {last}\n"
    settings = found.settings
    barred = ("hyper", "thumbs") if settings["idle_style"] == "iddqd" else ()
    names = ",".join([name for name in start.ways if name not in barred])
    yield f"@m start {settings['idle_seconds']} {start.hold_ms} {settings['flag_ms']} {names}\n"

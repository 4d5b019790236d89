"""What `kmk-mines watch` is told once: the keys, the grid and the start. Unloaded afterwards."""

from __future__ import annotations

from binascii import hexlify

from kmk_mines.adapter.legends import describe_key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from kmk_mines.adapter.gate import Gate
    from kmk_mines.protocols import Reported


def describe(gate: Gate, half: Reported) -> Iterator[str]:
    """A line a pass. An empty one means that the survey has yet to end."""
    place = half.place
    yield f"@m format 1 {len(place.key_numbers)} {int(place.has_usb)} {int(place.two_way)}\n"
    base = list(gate.keyboard.keymap[0])
    for slot, number in enumerate(place.key_numbers):
        is_right = bool(place.split) and number >= place.split.split_offset
        key = base[slot] if slot < len(base) else None
        yield f"@m key {slot} {int(is_right)} {describe_key(key)}\n"
    while not (half.found or gate.guard.cause):
        yield ""
    if half.found:
        store, hardware = half.found
        grid, settings = hardware.grid, store.settings
        slots = hexlify(grid.slots + grid.controls + bytes((grid.note, grid.menu))).decode()
        yield f"@m grid {grid.columns} {grid.gap} {slots}\n"
        is_barred = settings["idle_style"] == "iddqd"
        ways = ",".join([way for way in hardware.ways if way == "key" or not is_barred])
        times = settings["idle_seconds"], settings["start_ms"], settings["flag_ms"]
        yield f"@m start {times[0]} {times[1]} {times[2]} {ways}\n"

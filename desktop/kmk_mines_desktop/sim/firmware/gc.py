"""The heap is not modelled. Only the emulator can measure it."""


def collect() -> None:
    """Desktop Python collects its own garbage."""


enable = disable = collect


def mem_free() -> int:
    """As on a keyboard with RAM to spare."""
    return 64 * 1024


def mem_alloc() -> int:
    return 0

"""The heap is not modelled. Only the emulator can measure it."""


def collect() -> None:
    """Desktop Python collects its own garbage."""


enable = disable = collect


def mem_free() -> int:
    return 0


mem_alloc = mem_free

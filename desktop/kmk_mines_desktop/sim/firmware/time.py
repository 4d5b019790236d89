from kmk_mines_desktop.sim.chip import running


def sleep(seconds: float) -> None:
    running().ahead_us += round(seconds * 1_000_000)


def monotonic() -> float:
    return running().uptime_ms / 1000


def monotonic_ns() -> int:
    return running().uptime_ms * 1_000_000

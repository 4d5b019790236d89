from typing import Any

from kmk_mines_desktop.sim.chip import running

_IN_CIRCUITPYTHON = ("choice", "getrandbits", "randint", "random", "randrange", "seed", "uniform")


def __getattr__(name: str) -> Any:
    if name in _IN_CIRCUITPYTHON:
        return getattr(running().random, name)
    raise AttributeError(f"'module' object has no attribute '{name}'")

from types import SimpleNamespace

from kmk_mines_desktop.sim.chip import running


def getmount(path: str) -> SimpleNamespace:
    return SimpleNamespace(label=running().label, readonly=True)

from types import ModuleType, SimpleNamespace

from kmk_mines_desktop.sim.chip import running

implementation = SimpleNamespace(name="circuitpython", version=(9, 2, 8))
platform = "RP2040"


def __getattr__(name: str) -> dict[str, ModuleType]:
    if name == "modules":
        return running().modules
    raise AttributeError(f"'module' object has no attribute '{name}'")

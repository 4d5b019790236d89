"""On a one-way link the far half never hears of a game, so its reset keys need a long hold."""

from typing import Any

from kmk_mines.resident.keys import argument
from kmk_mines.shared.keymap import parts_of
from kmk_mines_desktop.sim.chip import Chip
from kmk_mines_desktop.sim.simulator import Simulator

_RESTARTING = ("RESET", "BOOTLOADER", "RELOAD")


def slow_reset_keys(simulator: Simulator) -> list[str]:
    """Those on the far half, on every layer that its keys can reach by themselves."""
    far = simulator.far
    if not far:
        return []
    Chip.active = far.chip
    names = far.chip.modules["kmk.keys"].KC
    restarting = {names.get(name): name for name in _RESTARTING}
    restarting = {key: name for key, name in restarting.items() if key and key is not names.NO}
    slots = [slot for slot, key in enumerate(simulator.keys) if key.side == far.side]
    keymap, found = far.keyboard.keymap, []
    reached = [0]
    for layer in reached:
        for slot in slots:
            key = keymap[layer][slot] if slot < len(keymap[layer]) else None
            for part in parts_of(key):
                if part in restarting:
                    found.append(f"KC.{restarting[part]} (layer {layer}, slot {slot})")
                reached += _new_layers([argument(part, "layer")], reached, keymap)
        for module in far.keyboard.modules:
            combined = (getattr(module, "combo_layers", None) or {}).items()
            results = [result for held, result in combined if set(held) <= set(reached)]
            reached += _new_layers(results, reached, keymap)
    return found


def _new_layers(layers: list[Any], reached: list[int], keymap: list[Any]) -> list[int]:
    return [layer for layer in layers if layer in range(len(keymap)) and layer not in reached]

"""Chooses two start keys that are no shortcut, and proves that they type nothing."""

from collections.abc import Iterator
from itertools import islice

from kmk_mines.resident.keys import SHIFT, argument, split_modifiers
from kmk_mines.shared.keymap import parts_of
from kmk_mines_desktop.shape.sketch import Sketch
from kmk_mines_desktop.show.key_names import base_layer, names_of_keys
from kmk_mines_desktop.sim import probe
from kmk_mines_desktop.sim.simulator import Simulator

PAUSE_MS = 400  # Outlasts KMK's usual 300 for a hold-tap.
_CTRL = 1
_FIRST_MODIFIER = 224
_HOLD_MS = 1500
_MOST_TRIES = 12

Pair = tuple[int, int]


def choose_start_keys(simulator: Simulator, sketch: Sketch) -> Pair | None:
    free = (pair for pair in _candidates(simulator, sketch) if not _is_a_combo(simulator, pair))
    pairs = list(islice(free, _MOST_TRIES))
    return next((pair for pair in pairs if types_nothing(simulator, pair, PAUSE_MS)), None)


def types_nothing(simulator: Simulator, pair: Pair, apart_ms: int) -> bool:
    """Whether the computer gets only modifiers from this hold, and the keymap is left as it was."""
    usb, host = simulator.usb, simulator.host
    layers = usb.keyboard.active_layers[:]
    host.collect()
    with probe.no_start(usb):
        for slot, closed, ms in (
            *((pair[0], True, apart_ms), (pair[1], True, _HOLD_MS)),
            *((pair[1], False, 20), (pair[0], False, PAUSE_MS)),
        ):
            simulator.switch(slot, closed)
            simulator.wait(ms)
    reports, others = host.collect()
    is_as_it_was = usb.keyboard.active_layers == layers and not host.keys_down
    usb.keyboard.active_layers[:] = layers
    typed = [usage for report in reports for usage in report if usage < _FIRST_MODIFIER]
    return is_as_it_was and not (typed or others)


def _is_a_combo(simulator: Simulator, pair: Pair) -> bool:
    """A combo names its keys, or their key numbers."""
    keyboard, base = simulator.usb.keyboard, base_layer(simulator)
    combos = [combo for part in keyboard.modules for combo in getattr(part, "combos", None) or ()]
    spellings = [{base[slot] for slot in pair}, {keyboard.coord_mapping[slot] for slot in pair}]
    return any(set(combo.match) in spellings for combo in combos)


def _candidates(simulator: Simulator, sketch: Sketch) -> Iterator[Pair]:
    """Both Shifts, both Ctrls, then a layer key and a key that does nothing on its layer."""
    base, keymap = base_layer(simulator), simulator.usb.keyboard.keymap
    slots = [slot for slot, switch in sketch.switches.items() if switch.has_a_name]
    slots = [slot for slot in slots if slot not in sketch.doubled]
    for bit in (SHIFT, _CTRL):
        found = [s for s in slots if (bit, 0) in map(split_modifiers, parts_of(base[s]))]
        for first in found[:2]:
            yield from ((first, last) for last in found[::-1][:2] if last > first)
    nothing = names_of_keys(simulator).NO
    for slot in slots:
        for layer in {argument(part, "layer") for part in parts_of(base[slot])}:
            keys = list(keymap[layer]) if layer in range(1, len(keymap)) else []
            dead = [s for s in slots if s != slot and s < len(keys) and keys[s] is nothing]
            yield from ((slot, other) for other in dead[:2])

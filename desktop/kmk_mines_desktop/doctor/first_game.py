"""Starts a game on a simulated keyboard as its owner would, and names the keys that it takes."""

from collections.abc import Iterator
from typing import Any

from kmk_mines.resident.keys import HYPER, argument, split_modifiers
from kmk_mines.shared.keymap import parts_of
from kmk_mines_desktop.doctor.game import Game, Named, Start
from kmk_mines_desktop.doctor.one_wire import could_go_both_ways
from kmk_mines_desktop.doctor.reset_keys import slow_reset_keys
from kmk_mines_desktop.doctor.start_keys import PAUSE_MS, types_nothing
from kmk_mines_desktop.show.key_names import base_layer, legend, names_of_keys, script_name
from kmk_mines_desktop.sim import probe
from kmk_mines_desktop.sim.grid_rows import in_rows
from kmk_mines_desktop.sim.simulator import Simulator

_MOST_TRIES = 4


def describe_the_game(simulator: Simulator, facts: probe.Facts, spelt: list[str]) -> Game:
    cells = [_name(simulator, slot, spelt) for slot in facts.grid.slots]
    settings, names, base = facts.settings, names_of_keys(simulator), base_layer(simulator)
    controls = dict(zip(probe.CONTROLS, facts.grid.controls, strict=True))
    own_cells = sum(simulator.keys[slot].side == simulator.usb.side for slot in facts.grid.slots)
    is_barred = settings["idle_style"] == "iddqd"
    barred_by = 'MINES_START = "key"' if settings["start"] == "key" else ""
    return Game(
        grid=in_rows(cells, facts.grid.columns),
        controls={control: _name(simulator, slot, spelt) for control, slot in controls.items()},
        ways=[way for way in facts.ways if way in ("key", "keys") or not is_barred],
        gap=facts.grid.gap,
        could_light_its_keys="leds" not in facts.outputs and facts.led_count >= own_cells,
        link=facts.link,
        outputs=facts.outputs,
        needs_a_terminal=not facts.lights_show_it,
        idle_seconds=settings["idle_seconds"],
        hold_ms=settings["start_ms"],
        barred_by=barred_by or 'MINES_IDLE_STYLE = "iddqd"' * is_barred,
        could_go_both_ways=could_go_both_ways(simulator.usb, facts),
        slow_reset_keys=slow_reset_keys(simulator) if facts.link == "one-way" else [],
        controls_without_a_key=[
            control
            for control, slot in controls.items()
            if slot >= len(base) or base[slot] in (None, names.NO, names.TRNS)
        ],
    )


def play_once(simulator: Simulator, facts: probe.Facts, game: Game, spelt: list[str]) -> None:
    """Find a start that works, open a cell, and hide the game."""
    for way in game.ways or ["watch"] * (not game.barred_by):
        for slots in list(_ways_to_press(simulator, way, facts))[:_MOST_TRIES]:
            pair = (slots[0], slots[-1]) if way in ("keys", "thumbs") else None
            is_harmless = not pair or types_nothing(simulator, pair, 0)
            apart_ms = 0 if pair and (is_harmless or way == "thumbs") else PAUSE_MS
            if _starts_a_game(simulator, slots, way, game.hold_ms, apart_ms):
                keys = [_name(simulator, slot, spelt) for slot in slots]
                game.start = Start(way, keys, is_harmless)
                for slot in (facts.grid.slots[0], facts.grid.hide):
                    _hold(simulator, [slot], 60)
                simulator.wait(PAUSE_MS)  # Until Hide's key types again.
                return


def _name(simulator: Simulator, slot: int, spelt: list[str]) -> Named:
    side = simulator.keys[slot].side if simulator.far else ""
    return Named(slot, legend(simulator, slot, spelt), script_name(simulator, slot, spelt), side)


def _ways_to_press(simulator: Simulator, way: str, facts: probe.Facts) -> Iterator[list[int]]:
    """Each is the slots to hold, in order. None are given for a combo, or for Play."""
    if way in ("keys", "thumbs"):
        yield [facts.start_slots[0], facts.start_slots[-1]]
        return
    if way == "watch":
        yield []
        return
    keyboard, start_key = simulator.usb.keyboard, names_of_keys(simulator).MINES

    def is_it(key: Any) -> bool:
        return split_modifiers(key) == (HYPER, 0) if way == "hyper" else key is start_key

    routes: list[tuple[int, list[int]]] = [(keyboard.active_layers[0], [])]
    for layer, held in routes:
        for slot, key in enumerate(list(keyboard.keymap[layer])[: len(simulator.keys)]):
            for part in parts_of(key) if slot not in held else ():
                target = argument(part, "layer")
                if is_it(part):
                    yield [*held, slot]
                elif target in range(len(keyboard.keymap)) and target not in dict(routes):
                    routes.append((target, [*held, slot]))
    combos = [combo for part in keyboard.modules for combo in getattr(part, "combos", None) or ()]
    if any(is_it(part) for combo in combos for part in parts_of(combo.result)):
        yield []


def _starts_a_game(
    simulator: Simulator, slots: list[int], way: str, hold_ms: int, apart_ms: int
) -> bool:
    probe.skip_to_idle(simulator.usb)
    simulator.wait(100)
    if not slots:
        probe.request_start(simulator.usb)
        simulator.wait(100)
    # KC.MINES may be either side of a hold-tap.
    for ms in (60, PAUSE_MS) if way == "key" else (hold_ms + PAUSE_MS,):
        if not probe.is_playing(simulator.usb):
            _hold(simulator, slots, ms, apart_ms)
    return probe.is_playing(simulator.usb)


def _hold(simulator: Simulator, slots: list[int], ms: int, apart_ms: int = 0) -> None:
    for slot in slots:
        simulator.switch(slot, True)
        simulator.wait(ms if slot == slots[-1] else apart_ms)
    for slot in reversed(slots):
        simulator.switch(slot, False)
    simulator.wait(150)

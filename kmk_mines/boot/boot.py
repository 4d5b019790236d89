"""Puts the gate in as KMK boots its modules, and builds the loop in the first pass."""

from __future__ import annotations

from supervisor import ticks_ms

from kmk_mines.boot.place import find_place
from kmk_mines.boot.starts import find_ways
from kmk_mines.resident.gate import Gate
from kmk_mines.resident.guard import SetupError
from kmk_mines.resident.loop import Loop
from kmk_mines.resident.modes import Modes
from kmk_mines.resident.start import Start
from kmk_mines.resident.units import load
from kmk_mines.shared.lights import find_chain, find_keycaps, find_oled
from kmk_mines.shared.settings import IDLE_SECONDS, ONE_WIRE, read

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from kmk_mines.boot.place import Place
    from kmk_mines.protocols import Keyboard, Transport
    from kmk_mines.resident.guard import Guard


def begin(guard: Guard, keyboard: Keyboard) -> Callable[[Guard, Gate], None] | None:
    """Return what is left to do in the first pass."""
    parts = list(keyboard.extensions) + list(keyboard.modules)
    guards = [part._guard for part in parts if isinstance(getattr(part, "_guard", 0), type(guard))]
    if guard in guards and guard is not guards[-1]:
        return None  # A second reader of a PIO link would hang the chip.
    if len(guards) > 1:
        count = "two" if len(guards) == 2 else len(guards)
        guard.notes.append(("copies", f"the keymap has {count} Mines(), and only the last runs"))
    for name in ("_handle_matrix_report", "_process_resume_buffer", "_send_hid"):
        if not hasattr(keyboard, name):
            raise SetupError("kmk", "this KMK is too old or too new: it has no " + name)
    guard.gate = Gate(keyboard, guard)
    if any([hasattr(part, "process_macro_async") for part in parts]):
        guard.gate.mute_macros = load("macros").mute
    return _build_the_loop


def _build_the_loop(guard: Guard, gate: Gate) -> None:
    keyboard, arguments = gate.keyboard, guard.arguments
    place = find_place(keyboard)
    link = _open_the_link(guard, gate, place)  # First, so that no key is lost while the rest loads.
    if not (place.has_usb or place.two_way):
        load("split.resets").slow_down_resets()
    idle_seconds = read(IDLE_SECONDS, arguments, [])
    modes = Modes(idle_seconds, ticks_ms())
    start = Start(gate, modes)
    find_ways(start, keyboard, guard, idle_seconds)
    loop = guard.loop = Loop(guard, gate, place, link, modes, start)
    guard.rest = 0
    if place.has_usb:
        gate.watcher = start
    elif place.two_way:
        loop.obey_the_usb_half = load("split.summons").obey

    # Whether lights can show a game must be known before a start. Some show something already.
    has_lights = arguments.get("leds") or find_chain(keyboard, arguments)
    has_lights = has_lights or find_keycaps(keyboard, arguments)
    if has_lights or place.has_usb and (find_oled(keyboard, arguments) or "thumbs" in start.ways):
        loop.survey()
    if loop.found and (loop.found.keycaps or loop.found.leds):
        loop.stage = load("stage.stage").Stage(loop)
    modes.since = ticks_ms()


def _open_the_link(guard: Guard, gate: Gate, place: Place) -> Transport | None:
    link: Transport | None = None
    if place.may_share_its_wire:
        default = getattr(gate.keyboard, "mines_one_wire", None)
        if (read(ONE_WIRE, guard.arguments, []) or default) == "both_ways":
            link = load("split.one_wire.takeover.takeover").take_over(place, guard)
    if place.receives and not link:
        overflow = load("split.overflow").Overflow(place, gate) if place.may_lose_keys else None
        link = load("split.link.link").open_link(place, guard, overflow)
    return link

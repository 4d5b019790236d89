"""The one place that looks inside the running module, to put what it does into words."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from kmk_mines.app.catalogue import GAMES, MENU
from kmk_mines.core import elapsed
from kmk_mines.core.frame import MODE, NO_FACE
from kmk_mines.core.grid import Grid
from kmk_mines.core.modes import AWAKE, PLAYING
from kmk_mines.outputs.sheet import LETTER
from kmk_mines_desktop.sim.chip import Chip
from kmk_mines_desktop.sim.grid_rows import in_rows
from kmk_mines_desktop.sim.half import Half

CONTROLS = ("hide", "counter", "level", "new")
_OUTPUT_ORDER = ("Keycaps", "Leds", "Oled", "Console")
_NOT_SHOWN = (" ", "")


@dataclass(frozen=True)
class View:
    screen: str
    rows: list[str] | None = None
    controls: dict[str, str] | None = None
    labels: dict[str, str] = field(default_factory=dict)  # By cell, on a page of words.


@dataclass(frozen=True)
class Facts:
    """What the module has made of a keyboard."""

    grid: Grid
    ways: list[str]
    link: str
    outputs: list[str]
    lights_show_it: bool
    led_order: Any  # By slot.
    settings: dict[str, Any]


def list_that_holds_mines(half: Half) -> str:
    """The keyboard's "modules" or "extensions", or "". It works on any release of the module."""
    lists = ("modules", "extensions")
    kinds = {name: map(type, getattr(half.keyboard, name)) for name in lists}
    return next((name for name in lists if any(map(_is_mines, kinds[name]))), "")


def find_guard(half: Half) -> Any:
    for part in reversed([*half.keyboard.extensions, *half.keyboard.modules]):
        kind: type = type(part)
        if hasattr(part, "_guard") and _is_mines(kind):
            return part._guard
    return None


def find_runner(half: Half) -> Any:
    """None where Mines is absent or has stopped."""
    return getattr(find_guard(half), "runner", None)


def find_role(half: Half) -> Any:
    """None until the half has something to show."""
    role = getattr(find_runner(half), "role", None)
    return role if hasattr(role, "stage") else None


def find_grid(half: Half) -> Grid | None:
    found = getattr(find_runner(half), "found", None)
    return found[1].grid if found else None


def find_board(half: Half) -> Any:
    """That of the game whose code is loaded, if it has one."""
    session = getattr(find_role(half), "session", None)
    return getattr(session and session.screen, "board", None)


def read_notes(half: Half) -> tuple[tuple[str, str] | None, list[tuple[str, str]]]:
    """Why the module is off, if it is, and all else that it has to say. Each begins with a kind."""
    guard = find_guard(half)
    return guard.cause, list(guard.notes)


def names_a_layout(half: Half) -> bool:
    return bool(find_guard(half)._arguments.get("layout") or hasattr(half.keyboard, "mines_layout"))


def read_facts(half: Half) -> Facts | None:
    runner, role = find_runner(half), find_role(half)
    if not (runner and runner.found):
        return None
    store, hardware = runner.found
    opened = [type(output).__name__ for output in _outputs(role)]
    lights = [name.lower() for name in _OUTPUT_ORDER[:-1] if name in opened]
    return Facts(
        grid=hardware.grid,
        ways=hardware.ways,
        link=hardware.link,
        outputs=lights + ["console"] * half.chip.options.console,
        lights_show_it=bool(role and role.covers_the_board()),
        led_order=hardware.leds or (),
        settings=store.settings,
    )


def can_play(half: Half) -> bool:
    return bool(find_runner(half)) and not find_guard(half).cause


def is_playing(half: Half) -> bool:
    return bool(find_runner(half) and find_guard(half).gate.closed)


def hold_progress(half: Half) -> float:
    """How much of a start from idle is done, by the module's own count."""
    gate = getattr(find_guard(half), "gate", None)
    if gate and gate.hyper and gate.hyper.withheld:
        watcher = gate.hyper
    elif gate and len(gate.withheld) == 2:
        watcher = gate.thumbs
    else:
        return 0
    return float(min(1, elapsed(half.chip.ticks_ms(), watcher.pressed_at) / watcher.hold_ms))


def time_left(half: Half) -> int:
    """Milliseconds until quiet ends the current mode."""
    runner = find_runner(half)
    return int(runner.modes.time_left(half.chip.ticks_ms())) if runner else 0


def request_start(half: Half) -> None:
    find_guard(half).request_start()


def skip_to_idle(half: Half) -> None:
    """Only for the module: KMK's timers would catch up on every step of a jump in time."""
    if (runner := find_runner(half)) and runner.modes.mode == AWAKE:
        runner.modes.since -= time_left(half)
        find_guard(half).rest = 0


def has_seen_press(half: Half, slot: int) -> bool:
    """Whether a game knows that this key is down."""
    return bool((gestures := _gestures(half)) and slot in gestures.down_since)


def is_timing_press(half: Half, slot: int) -> bool:
    """Whether a game is still waiting to see if this key is held."""
    return bool((gestures := _gestures(half)) and slot in gestures._may_be_holds)


def ignore_release(half: Half, slot: int) -> None:
    """No switch can do this, but a finger can slide off a page's key."""
    if gestures := _gestures(half):
        gestures.use_up(slot)


def page_and_letter(half: Half, slot: int) -> tuple[int, str] | None:
    """What a game has painted for this key, which the outputs may have yet to draw."""
    if not (stage := _stage_of_a_game(half)):
        return None
    return stage.mode, chr(stage.sheet.record(stage.frame.faces[slot])[LETTER])


def text_on(half: Half, slot: int) -> str:
    stage = _stage_of_a_game(half)
    return str(stage.sheet.text(stage.frame.faces[slot], stage.frame)) if stage else ""


def finish_saving(half: Half) -> None:
    """Write now what the module would write after its next quiet second."""
    if session := getattr(find_role(half), "session", None):
        Chip.active = half.chip
        session.store.save()


def look(usb: Half, halves: Iterable[Half]) -> View:
    runner, role = find_runner(usb), find_role(usb)
    mode = role.stage.frame.header[MODE] if role else runner.modes.mode if runner else AWAKE
    if mode < PLAYING:
        return View(screen_of(mode))
    faces, grid = _faces_by_slot(halves), runner.found[1].grid
    cells = [faces.get(slot, _NOT_SHOWN) for slot in grid.slots]
    rows = ["".join(letter for letter, _ in row) for row in in_rows(cells, grid.columns)]
    controls = [faces.get(slot, _NOT_SHOWN)[1] for slot in grid.controls]
    labels = {
        f"{cell % grid.columns},{cell // grid.columns}": text
        for cell, (_, text) in enumerate(cells)
        if text and role.stage.sheet.wordy
    }
    return View(screen_of(mode), rows, dict(zip(CONTROLS, controls, strict=True)), labels)


def screen_of(mode: int) -> str:
    if mode < PLAYING:
        return "awake" if mode == AWAKE else "idle"
    entries = [entry for entry in (*GAMES, MENU) if entry.first_page <= mode]
    return max(entries, key=lambda entry: entry.first_page).name


def names_by_slot(grid: Grid) -> dict[int, str]:
    """As in a script: the cells in reading order, then the controls."""
    cells = [f"{x},{y}" for y in range(grid.rows) for x in range(grid.columns)]
    return dict(zip([*grid.slots, *grid.controls], [*cells, *CONTROLS], strict=True))


@lru_cache(64)  # A test may ask on every pass.
def _is_mines(kind: type) -> bool:
    return any(k.__name__ == "Mines" and k.__module__.startswith("kmk_mines") for k in kind.__mro__)


def _stage_of_a_game(half: Half) -> Any:
    """None, too, until its sheet has turned to the frame's page."""
    stage = getattr(find_role(half), "stage", None)
    return stage if stage and stage.mode == stage.frame.header[MODE] >= PLAYING else None


def _gestures(half: Half) -> Any:
    """None outside a game, and so in a lesson of `setup`."""
    session = getattr(find_role(half), "session", None)
    return session._gestures if session and is_playing(half) else None


def _outputs(role: Any) -> list[Any]:
    return [*role.stage.on_keys, *role.stage.beside_keys] if role else []


def _faces_by_slot(halves: Iterable[Half]) -> dict[int, tuple[str, str]]:
    """Each face's letter and text."""
    outputs = [
        (role, output)
        for half in halves
        if (role := find_role(half))
        and (half.chip.host or getattr(getattr(role, "receiver", None), "following", False))
        for output in _outputs(role)
    ]
    outputs.sort(key=lambda pair: _OUTPUT_ORDER.index(type(pair[1]).__name__))
    faces: dict[int, tuple[str, str]] = {}
    for role, output in outputs:
        sheet = role.stage.sheet if role.stage.mode >= PLAYING else None
        for slot, face in zip(output.slots, output.shown, strict=True):
            if slot not in faces and sheet and face != NO_FACE:
                faces[slot] = chr(sheet.record(face)[LETTER]), sheet.text(face, role.stage.frame)
            faces.setdefault(slot, _NOT_SHOWN)
    return faces

"""The one place that looks inside the running module, to put what it does into words."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from types import SimpleNamespace
from typing import Any
from weakref import WeakKeyDictionary

from kmk_mines.resident.clock import elapsed
from kmk_mines.resident.modes import AWAKE, PLAYING
from kmk_mines.shared.catalogue import GAMES, MENU
from kmk_mines.shared.header import MODE, NO_FACE
from kmk_mines.shared.screen import PLAY
from kmk_mines.shared.sheet import LETTER
from kmk_mines.stage.grid import Grid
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
    start_slots: list[int]  # Any two of them are the start keys.
    link: str
    outputs: list[str]
    lights_show_it: bool
    led_order: Any  # By slot.
    led_count: int  # On this half, whether their order is known or not.
    settings: dict[str, Any]


@dataclass
class _Survey:
    found: Any = None
    why_off: tuple[str, str] | None = None
    notes: list[tuple[str, str]] = field(default_factory=list)


_side_surveys: WeakKeyDictionary[Any, _Survey] = WeakKeyDictionary()  # By loop.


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


def find_loop(half: Half) -> Any:
    """None where Mines is absent or has stopped."""
    loop = getattr(find_guard(half), "loop", None)
    return loop if hasattr(loop, "found") else None  # Linked code has other names.


def find_stage(half: Half) -> Any:
    return getattr(find_loop(half), "stage", None)


def find_session(half: Half) -> Any:
    """None outside a game, and so in a lesson of `setup`."""
    return getattr(find_loop(half), "session", None)


def find_grid(half: Half) -> Grid | None:
    found = _survey(half).found
    return _grid_of(found) if found else None


def read_notes(half: Half) -> tuple[tuple[str, str] | None, list[tuple[str, str]]]:
    """Why the module is off, if it is, and all else that it has to say. Each begins with a kind."""
    guard, survey = find_guard(half), _survey(half)
    return guard.cause or survey.why_off, [*guard.notes, *survey.notes]


def names_a_layout(half: Half) -> bool:
    return bool(find_guard(half).arguments.get("layout") or hasattr(half.keyboard, "mines_layout"))


def read_facts(half: Half) -> Facts | None:
    if not (found := _survey(half).found):
        return None
    loop = find_loop(half)
    place, start, stage = loop.place, loop.start, loop.stage
    return Facts(
        grid=_grid_of(found),
        ways=start.ways,
        start_slots=[place.key_numbers.index(number) for number in start.pair],
        link="two-way" if place.two_way else "one-way" if place.split else "none",
        outputs=[name for name in ("keycaps", "leds", "oled") if getattr(found, name)]
        + ["console"] * half.chip.options.console,
        lights_show_it=bool(found.shows_all or stage and stage.lights_both_halves()),
        led_order=found.leds or (),
        led_count=getattr(found.chain, "num_pixels", 0),
        settings=found.settings,
    )


def needs_start_keys(half: Half) -> bool:
    start = getattr(find_loop(half), "start", None)
    return bool(start and start.takes_hyper and not {"hyper", "key"} & set(start.ways))


def can_play(half: Half) -> bool:
    return bool(_survey(half).found) and not find_guard(half).is_off


def is_playing(half: Half) -> bool:
    """From the pass in which the seal has released KMK's keys."""
    seal = (loop := find_loop(half)) and loop.gate.seal
    return bool(seal) and half.keyboard._handle_matrix_report != seal._release_all


def hold_progress(half: Half) -> float:
    """How much of a starting hold is done, by the module's own count."""
    start = getattr(find_loop(half), "start", None)
    if not (start and start.is_under_way()):
        return 0
    return float(min(1, elapsed(half.chip.ticks_ms(), start.pressed_at) / start.hold_ms))


def time_left(half: Half) -> int:
    """Milliseconds until quiet ends the current mode."""
    loop = find_loop(half)
    return int(loop.modes.time_left(half.chip.ticks_ms())) if loop else 0


def request_start(half: Half) -> None:
    find_loop(half).request_start()


def open_a_days_board(half: Half, seed: int) -> None:
    """As the module does on the word `today`, which takes a port that the page may have lent."""
    loop = find_loop(half)
    Chip.active = half.chip
    loop.survey()
    loop.found.seed = seed
    if loop.session and loop.session.screen:
        loop.session.screen.wants = PLAY
    loop.request_start()


def find_frame(half: Half) -> Any:
    """Only in a game."""
    stage = find_stage(half)
    return stage.frame if stage and stage.frame.header[MODE] >= PLAYING else None


@contextmanager
def no_start(half: Half) -> Iterator[None]:
    """Meanwhile no hold starts a game."""
    start = getattr(find_loop(half), "start", None) or SimpleNamespace(hold_ms=0)
    hold_ms, start.hold_ms = start.hold_ms, 1 << 28
    yield
    start.hold_ms = hold_ms


def skip_to_idle(half: Half) -> None:
    """Only for the module: KMK's timers would catch up on every step of a jump in time."""
    if (loop := find_loop(half)) and loop.modes.mode == AWAKE:
        loop.modes.since -= time_left(half)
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


def find_saved_fields(half: Half) -> Any:
    """As they are in RAM. None are until the module has read its save."""
    return getattr(getattr(find_loop(half), "found", None), "fields", [])


def finish_saving(half: Half) -> None:
    """Write now what the module would write after its next quiet second."""
    if session := find_session(half):
        Chip.active = half.chip
        session.store.save()


def look(usb: Half, halves: Iterable[Half]) -> View:
    loop, stage = find_loop(usb), find_stage(usb)
    mode = stage.frame.header[MODE] if stage else loop.modes.mode if loop else AWAKE
    if mode < PLAYING:
        return View(screen_of(mode))
    faces, grid = _faces_by_slot(halves), stage.grid
    cells = [faces.get(slot, _NOT_SHOWN) for slot in grid.slots]
    rows = ["".join(letter for letter, _ in row) for row in in_rows(cells, grid.columns)]
    controls = [faces.get(slot, _NOT_SHOWN)[1] for slot in grid.controls]
    labels = {
        f"{cell % grid.columns},{cell // grid.columns}": text
        for cell, (_, text) in enumerate(cells)
        if text and stage.sheet.is_panel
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


def _survey(half: Half) -> _Survey:
    """A keyboard without lights has none before its first start. So one runs here, on the side."""
    loop = find_loop(half)
    if not loop or loop.found or loop.guard.is_off:
        return _Survey(loop and loop.found)
    if loop not in _side_surveys:
        survey = _side_surveys[loop] = _Survey()
        guard = SimpleNamespace(arguments=loop.guard.arguments, notes=survey.notes)
        Chip.active = half.chip
        try:
            unit = half.chip.modules["kmk_mines.resident.units"].load("survey.survey")
            survey.found = unit.survey(SimpleNamespace(**vars(loop) | {"guard": guard}))
        except Exception as error:
            is_explained = type(error).__name__ == "SetupError"
            survey.why_off = error.args if is_explained else ("fault", repr(error))
    return _side_surveys[loop]


@lru_cache(4)  # A page asks many times a second.
def _grid_of(found: Any) -> Grid:
    return Grid(found.rows, found.controls, found.spare, found.gap, found.blind)


def _stage_of_a_game(half: Half) -> Any:
    """None, too, until its sheet has turned to the frame's page."""
    stage = find_stage(half)
    return stage if stage and stage.mode == stage.frame.header[MODE] >= PLAYING else None


def _gestures(half: Half) -> Any:
    return getattr(find_session(half), "gestures", None)


def _faces_by_slot(halves: Iterable[Half]) -> dict[int, tuple[str, str]]:
    """Each face's letter and text."""
    outputs = [
        (stage, output)
        for half in halves
        if (stage := find_stage(half))
        and (half.chip.host or stage.mirror and stage.mirror.is_following)
        for output in (*stage.on_keys, *stage.beside_keys)
    ]
    outputs.sort(key=lambda pair: _OUTPUT_ORDER.index(type(pair[1]).__name__))
    faces: dict[int, tuple[str, str]] = {}
    for stage, output in outputs:
        sheet = stage.sheet if stage.mode >= PLAYING else None
        for slot, face in zip(output.slots, output.shown, strict=True):
            if slot not in faces and sheet and face != NO_FACE:
                faces[slot] = chr(sheet.record(face)[LETTER]), sheet.text(face, stage.frame)
            faces.setdefault(slot, _NOT_SHOWN)
    return faces

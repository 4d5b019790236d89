"""Holds the grid that the keyboard has against the shape that its drive shows."""

from kmk_mines_desktop.doctor.findings import Findings
from kmk_mines_desktop.doctor.rehearsal import Rehearsal
from kmk_mines_desktop.drive.payload import LAYOUT_FILE
from kmk_mines_desktop.drive.record import read_record
from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.shape.layout_file import GUESSED, TAUGHT, WORKED_OUT, layout_file
from kmk_mines_desktop.shape.rectangle import (
    CONTROL_COUNT,
    FEWEST_KEYS,
    FEWEST_ROWS,
    NARROWEST,
    Chart,
    Shape,
)
from kmk_mines_desktop.shape.sketch import Sketch

_RUN_INSTALL = "run `kmk-mines install`, which works it out from the keymap"
_RUN_SETUP = "run `kmk-mines setup`, and teach it the rows by pressing the keys"


def why_too_small(rehearsal: Rehearsal) -> str:
    count = len(rehearsal.sketch.switches) if rehearsal.sketch else FEWEST_KEYS
    if count >= FEWEST_KEYS or rehearsal.shape or "Split" in rehearsal.dropped:
        return ""
    return (
        f"this keyboard is too small: it has {count} key{'s' * (count != 1)}, and the least grid "
        f"is {NARROWEST} x {FEWEST_ROWS} with four more keys for the controls"
    )


def layout_to_write(volume: Volume, rehearsal: Rehearsal, keeps_a_right_one: bool) -> bytes:
    """A mines_layout.py, unless the owner has chosen one or there is no grid."""
    sketch, shape = rehearsal.sketch, _better_shape(volume, rehearsal, keeps_a_right_one)
    is_a_guess = not shape and is_unsure(volume, rehearsal)
    shape = shape or rehearsal.shape
    if not (sketch and shape) or _is_the_owners(volume, rehearsal):
        return b""
    if not all(
        slot in sketch.switches and sketch.switches[slot].has_a_name for slot in shape.controls
    ):
        after = range(max(shape.rows[-1]) + 1, sketch.slot_count)
        chart = rehearsal.chart or Chart({}, [list(after)])
        controls = chart.controls(sketch, shape.rows, sketch.doubled)
        shape = shape._replace(controls=controls) if len(controls) == CONTROL_COUNT else shape
    names = {slot: switch.name for slot, switch in sketch.switches.items()}
    origin = GUESSED if is_a_guess else WORKED_OUT
    return layout_file(origin, shape._replace(start=rehearsal.start_keys or ()), names)


def is_unsure(volume: Volume, rehearsal: Rehearsal) -> bool:
    """Whether the grid is a guess that nothing bears out."""
    was_guessed = (volume.read(LAYOUT_FILE) or b"").startswith(GUESSED)
    is_confirmed = rehearsal.chart and rehearsal.shape and not _is_wrong(rehearsal)
    is_guessed = (
        was_guessed and not _is_the_owners(volume, rehearsal) or "guess" in dict(rehearsal.notes)
    )
    return is_guessed and not is_confirmed


def is_stale(volume: Volume, rehearsal: Rehearsal) -> bool:
    """Whether a layout that `install` once wrote no longer fits the keymap."""
    is_from_install = (volume.read(LAYOUT_FILE) or b"").startswith((WORKED_OUT, GUESSED))
    is_off = rehearsal.why_off and rehearsal.why_off[0] == "layout"
    return bool(is_from_install and is_off and not rehearsal.names_a_layout)


def _better_shape(volume: Volume, rehearsal: Rehearsal, keeps_a_right_one: bool) -> Shape | None:
    """Than the one that the keyboard has now."""
    sketch, chart, now = rehearsal.sketch, rehearsal.chart, rehearsal.shape
    if not (sketch and chart) or _is_the_owners(volume, rehearsal):
        return None
    best = chart.largest_shape(sketch)
    if not now or _is_wrong(rehearsal):
        return best
    is_better = best and (
        best.size > now.size or _has_a_patched_row(sketch, now) or now.slots & sketch.doubled
    )
    return best if is_better and not keeps_a_right_one else None


def check_the_grid(volume: Volume, rehearsal: Rehearsal, findings: Findings) -> None:
    is_known = bool(_better_shape(volume, rehearsal, True))
    if too_small := why_too_small(rehearsal):
        findings.obstacle(too_small, "play it in the simulator instead, with `kmk-mines play`")
    elif rehearsal.why_off and rehearsal.why_off[0] == "grid":
        findings.obstacle("it finds no grid here", _RUN_INSTALL if is_known else _RUN_SETUP)
    elif rehearsal.why_off and rehearsal.why_off[0] == "layout":
        what = f'Mines refuses its layout, and says "{rehearsal.why_off[1]}"'
        findings.obstacle(what, _how_to_mend(volume, rehearsal))
    elif _is_wrong(rehearsal) and not (volume.read(LAYOUT_FILE) or b"").startswith(TAUGHT):
        take_out = f"take layout= out of Mines(), delete any {LAYOUT_FILE}, and {_RUN_INSTALL}"
        fix = take_out if _is_the_owners(volume, rehearsal) else _RUN_SETUP
        findings.problem(
            "the grid does not lie as the keymap's letters do", _RUN_INSTALL if is_known else fix
        )


def _how_to_mend(volume: Volume, rehearsal: Rehearsal) -> str:
    """A layout that the keyboard refuses."""
    if rehearsal.names_a_layout:
        return f"mend the keymap's Layout. Or take it out, and {_RUN_INSTALL}"
    if is_stale(volume, rehearsal) and rehearsal.chart:
        return _RUN_INSTALL
    if (volume.read(LAYOUT_FILE) or b"").startswith((TAUGHT, WORKED_OUT, GUESSED)):
        return _RUN_SETUP
    return f"mend {LAYOUT_FILE}. Or delete it, and {_RUN_INSTALL}"


def _is_wrong(rehearsal: Rehearsal) -> bool:
    chart, shape = rehearsal.chart, rehearsal.shape
    return bool(chart and shape and chart.is_certain and chart.contradicts(shape.rows))


def _has_a_patched_row(sketch: Sketch, shape: Shape) -> bool:
    """Whether the lowest row alone mixes rows of the matrix, as where thumb keys fill it up."""
    lines = [{wires[0] for slot in row if (wires := sketch.wiring[slot])} for row in shape.rows]
    return len(lines) > FEWEST_ROWS and len(lines[-1]) > 1 == max(map(len, lines[:-1]))


def _is_the_owners(volume: Volume, rehearsal: Rehearsal) -> bool:
    file, record = volume.read(LAYOUT_FILE), read_record(volume)
    is_from_install = file and file.startswith((WORKED_OUT, GUESSED))
    is_ours = (
        is_from_install and record and record.owns(LAYOUT_FILE, file) or is_stale(volume, rehearsal)
    )
    return rehearsal.names_a_layout or bool(file) and not is_ours

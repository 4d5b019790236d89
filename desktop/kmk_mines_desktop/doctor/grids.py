"""Holds the grid that the keyboard has against the shape that its drive shows."""

from kmk_mines_desktop.doctor.findings import Findings
from kmk_mines_desktop.doctor.rehearsal import Rehearsal
from kmk_mines_desktop.drive.payload import LAYOUT_FILE
from kmk_mines_desktop.drive.record import read_record
from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.shape.layout_file import TAUGHT, WORKED_OUT
from kmk_mines_desktop.shape.rectangle import FEWEST_KEYS, FEWEST_ROWS, NARROWEST, Shape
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


def better_shape(volume: Volume, rehearsal: Rehearsal, keeps_a_right_one: bool) -> Shape | None:
    """The one to write to mines_layout.py, unless the owner has chosen or the chip has it."""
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
    is_known = bool(better_shape(volume, rehearsal, True))
    if too_small := why_too_small(rehearsal):
        findings.obstacle(too_small, "play it in the simulator instead, with `kmk-mines play`")
    elif rehearsal.why_off and rehearsal.why_off[0] == "grid":
        findings.obstacle("it finds no grid here", _RUN_INSTALL if is_known else _RUN_SETUP)
    elif _is_wrong(rehearsal) and not (volume.read(LAYOUT_FILE) or b"").startswith(TAUGHT):
        take_out = f"take layout= out of Mines(), delete any {LAYOUT_FILE}, and {_RUN_INSTALL}"
        fix = take_out if _is_the_owners(volume, rehearsal) else _RUN_SETUP
        findings.problem(
            "the grid does not lie as the keymap's letters do", _RUN_INSTALL if is_known else fix
        )


def is_confirmed(rehearsal: Rehearsal) -> bool:
    return bool(rehearsal.chart and rehearsal.shape) and not _is_wrong(rehearsal)


def _is_wrong(rehearsal: Rehearsal) -> bool:
    chart, shape = rehearsal.chart, rehearsal.shape
    return bool(chart and shape and chart.by_letters and chart.contradicts(shape.rows))


def _has_a_patched_row(sketch: Sketch, shape: Shape) -> bool:
    """Whether the lowest row alone mixes rows of the matrix, as where thumb keys fill it up."""
    lines = [{wires[0] for slot in row if (wires := sketch.wiring[slot])} for row in shape.rows]
    return len(lines) > FEWEST_ROWS and len(lines[-1]) > 1 == max(map(len, lines[:-1]))


def _is_the_owners(volume: Volume, rehearsal: Rehearsal) -> bool:
    file, record = volume.read(LAYOUT_FILE), read_record(volume)
    is_ours = file and file.startswith(WORKED_OUT) and record and record.owns(LAYOUT_FILE, file)
    return rehearsal.names_a_layout or file is not None and not is_ours

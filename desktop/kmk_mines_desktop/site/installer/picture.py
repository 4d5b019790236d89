"""The owner's keyboard as install.html draws it: each key's place, legend and part in the game."""

from typing import Any

from kmk_mines_desktop.doctor.game import Game
from kmk_mines_desktop.doctor.rehearsal import Rehearsal
from kmk_mines_desktop.shape.rectangle import Chart
from kmk_mines_desktop.sim.grid_rows import in_rows

_GAP = 1.0  # Between the halves, in keys.
_DROP = 0.25  # Sets off the keys below, whose columns are not known.

Spots = dict[int, tuple[float, float]]  # By slot.


def draw(rehearsal: Rehearsal) -> list[dict[str, Any]]:
    if not (game := rehearsal.game):
        return []
    switches = rehearsal.sketch.switches if rehearsal.sketch else {}
    starts = game.start.keys if game.start else []
    cells = {key.slot: f"{x},{y}" for y, row in enumerate(game.grid) for x, key in enumerate(row)}
    controls = {key.slot: name for name, key in game.controls.items()}
    named = {key.slot: key for key in [*sum(game.grid, []), *game.controls.values(), *starts]}
    legends = {slot: key.name for slot, key in switches.items()}
    legends |= {slot: key.legend for slot, key in named.items()}
    legends |= {slot: key.symbol for slot, key in switches.items() if len(key.symbol) == 1}
    right = {slot for slot, key in switches.items() if key.is_right}
    right |= {slot for slot, key in named.items() if key.side == "right"}

    chart = _chart_that_holds_the_grid(game, rehearsal.chart)
    spots, middle = _in_columns(game, chart)
    for row in [*chart.below, sorted(named)]:
        unplaced = [slot for slot in row if slot in legends and slot not in spots]
        _add_below(spots, unplaced, right, middle)
    left_edge = min(x for x, _ in spots.values())
    return [
        {
            "x": x - left_edge,
            "y": y,
            "legend": "" if legends[slot].startswith("slot:") else legends[slot],
            "cell": cells.get(slot),
            "control": controls.get(slot),
            "starts": slot in [key.slot for key in starts],
        }
        for slot, (x, y) in sorted(spots.items(), key=lambda item: item[1][::-1])
        if slot in legends
    ]


def _chart_that_holds_the_grid(game: Game, chart: Chart | None) -> Chart:
    """Without one, only the grid's own keys have a known place."""
    rows = [[key.slot for key in row] for row in game.grid]
    if chart and set(sum(rows, [])) <= {*chart.places.values()} and not chart.contradicts(rows):
        return chart
    return Chart({(x, y): slot for y, row in enumerate(rows) for x, slot in enumerate(row)}, [])


def _in_columns(game: Game, chart: Chart) -> tuple[Spots, float | None]:
    """With the left edge of the gap between the halves, if there is one."""
    xs, ys = (sorted({spot[axis] for spot in chart.places}) for axis in (0, 1))
    places = {slot: (xs.index(x), ys.index(y)) for (x, y), slot in chart.places.items()}
    middle = places[game.grid[0][game.gap].slot][0] if game.gap else None
    return {
        slot: (x + _GAP * (middle is not None and x >= middle), y)
        for slot, (x, y) in places.items()
    }, middle


def _add_below(spots: Spots, slots: list[int], right: set[int], middle: float | None) -> None:
    """On a split they begin at the gap, as thumb keys do. Otherwise they are centred."""
    width = int(max(x for x, _ in spots.values())) + 1
    for row in in_rows(slots, width):
        y = max(y for _, y in spots.values()) + 1 + _DROP
        if middle is None:
            spots |= {slot: (x + (width - len(row)) / 2, y) for x, slot in enumerate(row)}
            continue
        on_the_left, on_the_right = ([s for s in row if (s in right) == side] for side in (0, 1))
        spots |= {slot: (x + middle - len(on_the_left), y) for x, slot in enumerate(on_the_left)}
        spots |= {slot: (x + middle + _GAP, y) for x, slot in enumerate(on_the_right)}

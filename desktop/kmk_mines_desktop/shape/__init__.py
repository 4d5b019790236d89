"""Works out how a keyboard's keys lie under the fingers, from all that its drive shows.

`rows` proposes ways to cut the keymap into rows, `letters` tests each against the common letter
layouts and lines its columns up, `positions` does that by pog.json, and
`rectangle` picks the cells and the controls.
"""

from kmk_mines_desktop.shape.letters import chart_by_letters_alone, chart_by_rows
from kmk_mines_desktop.shape.positions import chart_by_positions
from kmk_mines_desktop.shape.rectangle import Chart
from kmk_mines_desktop.shape.rows import chart_without_letters, proposals
from kmk_mines_desktop.shape.sketch import Sketch


def find_chart(sketch: Sketch) -> Chart | None:
    """None if nothing shows it for certain."""
    return (
        chart_by_rows(sketch, proposals(sketch))
        or chart_by_positions(sketch)
        or chart_by_letters_alone(sketch)
        or chart_without_letters(sketch)
    )

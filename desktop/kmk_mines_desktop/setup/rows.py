"""The first part of a lesson: the rows, the rectangle in them, and the controls."""

from dataclasses import replace

from kmk_mines_desktop.setup import lining_up
from kmk_mines_desktop.setup.progress import Progress, Refused
from kmk_mines_desktop.shape.rectangle import FEWEST_ROWS, MOST_ROWS, NARROWEST, Chart
from kmk_mines_desktop.watch.description import Description


class RowTeacher:
    def __init__(self, keyboard: Description) -> None:
        self._keyboard = keyboard

    def add_to_the_row(self, now: Progress, slot: int) -> Progress:
        if now.row[-1:] == (slot,):
            return self.end_the_row(now)
        if now.row[:1] == (slot,):  # The finger has gone back to the row's beginning.
            return replace(now, row=(slot,))
        for number, row in enumerate((*now.rows, now.row), 1):
            if slot in row:
                raise Refused(
                    f"{self._keyboard.name_of(slot)} is in row {number} already. "
                    "Go on, or press Redo this row."
                )
        return replace(now, row=(*now.row, slot))

    def end_the_row(self, now: Progress) -> Progress:
        if len(now.row) < NARROWEST:
            raise Refused(
                f"A row needs at least {NARROWEST} keys, and this one has {len(now.row)} so far. "
                "Go on, or press Redo this row."
            )
        longer = replace(now, rows=(*now.rows, now.row), row=())
        return self.end_the_rows(longer) if len(longer.rows) == MOST_ROWS else longer

    def redo_the_row(self, now: Progress) -> Progress:
        """The one under way, or else the last."""
        return Progress(rows=now.rows if now.row else now.rows[:-1])

    def may_end_the_rows(self, now: Progress) -> bool:
        return now.step == "rows" and len(now.rows) + bool(now.row) >= FEWEST_ROWS

    def end_the_rows(self, now: Progress) -> Progress:
        now = self.end_the_row(now) if now.row else now
        if now.step != "rows":
            return now
        now = replace(now, remark=self._missed_letters(now))
        chart = lining_up.without_asking(self._keyboard, now.rows)
        if chart and chart.largest_rectangle():
            return self._take_the_rectangle(now, chart)
        return replace(now, step="column", columns=((),))

    def add_to_the_column(self, now: Progress, slot: int) -> Progress:
        blocks = lining_up.uneven_blocks(self._keyboard, now.rows)
        *earlier, column = now.columns
        if slot not in blocks[len(earlier)][len(column)]:
            name, half = self._keyboard.name_of(slot), " of this half" * (len(blocks) > 1)
            raise Refused(f"{name} is not in row {len(column) + 1}{half}. Tap a marked key.")
        columns = (*earlier, (*column, slot))
        if len(column) + 1 < len(now.rows):
            return replace(now, columns=columns)
        if len(columns) < len(blocks):
            return replace(now, columns=(*columns, ()))
        chart = lining_up.by_columns(self._keyboard, now.rows, columns)
        return self._take_the_rectangle(replace(now, columns=columns), chart)

    def keys_for_the_column(self, now: Progress) -> list[int]:
        """Those from which its next key must come."""
        if now.step != "column":
            return []
        block = lining_up.uneven_blocks(self._keyboard, now.rows)[len(now.columns) - 1]
        return block[len(now.columns[-1])]

    def add_a_control(self, now: Progress, slot: int) -> Progress:
        if slot in now.game_keys:
            role = "a cell" if slot in now.cells else "a control"
            raise Refused(f"{self._keyboard.name_of(slot)} is {role} already. Tap another key.")
        return replace(now, controls=(*now.controls, slot))

    def _take_the_rectangle(self, now: Progress, chart: Chart) -> Progress:
        if not (rectangle := chart.largest_rectangle()):
            raise Refused(
                f"Lined up like that, the rows have no {NARROWEST} x {FEWEST_ROWS} keys in common. "
                "Tap another key, or press Back."
            )
        return replace(now, step="controls", grid=tuple(map(tuple, rectangle)))

    def _missed_letters(self, now: Progress) -> str:
        """A finger that skips a key leaves a row that is merely shorter."""
        legends = [key.legend for key in self._keyboard.keys]
        missed = {*legends} - {legends[slot] for row in now.rows for slot in row}
        letters = sorted(legend for legend in missed if len(legend) == 1 and legend.isalpha())
        if not 0 < len(letters) <= 3:  # More are whole columns, left out on purpose.
            return ""
        return f"No row has {' or '.join(letters)}. If your finger skipped it, redo that row."

from random import Random

import pytest

from kmk_mines_desktop.sheets.lettering import lettering
from tests.bot import Bot
from tests.desk import Desk
from tests.fairness.referee import certainly_safe
from tests.glass import ink


def hinted(desk):
    """The marked cell and its mark, after a hold of the counter."""
    rows = desk.do("hold counter 400; wait 100").rows
    [found] = [(x, y, f) for y, row in enumerate(rows) for x, f in enumerate(row) if f in "?!"]
    return found


@pytest.mark.parametrize(("board", "first", "cap"), [("split72", 9, 47), ("split42", 6, 27)])
def test_a_bot_that_never_guesses_climbs_past_the_cap(board, first, cap):
    chance = Random(0)
    bot = Bot("--board", board, "--seed", 7)
    view = bot.start()
    for level in range(1, cap - first + 4):
        assert view["controls"]["level"] == f"Lv {level}"
        assert view["controls"]["counter"] == str(min(first + level - 1, cap))
        bot.clear_the_board(f"{chance.randrange(12)},{chance.randrange(3)}")
        view = bot.do("wait 300", "tap new")


def test_before_the_first_tap_there_is_no_hint(kmk):
    assert set("".join(Desk(kmk).start().do("hold counter 400; wait 100").rows)) == {"#"}


def test_hints_alone_clear_a_board_and_each_is_provable(kmk, board):
    desk = Desk(kmk, board).start()
    count = int(desk.controls["counter"])
    desk.open("5,1")
    while desk.controls["new"] != "Next":
        rows = desk.rows
        x, y, mark = hinted(desk)
        assert mark == "?"
        assert desk.rows_on_glass() == desk.rows
        assert certainly_safe(rows, count)
        assert not desk.game.board.mines[y * len(rows[0]) + x]
        desk.open(f"{x},{y}")


def test_a_wrong_flag_is_marked_and_the_mark_lasts_until_the_next_move(kmk):
    desk = Desk(kmk).start().open("5,1")
    closed = [
        (x, y) for y, row in enumerate(desk.rows) for x, face in enumerate(row) if face == "#"
    ]
    desk.flag(*(f"{x},{y}" for x, y in closed))
    x, y, mark = hinted(desk)
    assert mark == "!"
    assert desk.do("wait 3000; tap hide").start().cell(f"{x},{y}") == "!"
    other = next(cell for cell in closed if cell != (x, y))
    assert desk.flag("{},{}".format(*other)).cell(f"{x},{y}") == "F"


def test_the_deal_is_done_before_an_ordinary_tap_ends(kmk):
    desk = Desk(kmk).start().do("down 5,1; wait 60; up 5,1; wait 5")
    assert desk.cell("5,1") == "."


def test_two_first_taps_that_overlap_are_both_played(kmk):
    desk = Desk(kmk).start().do("down 1,1; down 2,1; wait 5; up 1,1; up 2,1; wait 800")
    assert desk.cell("1,1") == "."
    assert desk.cell("2,1") != "#"


def test_a_win_shows_its_time_without_the_time_spent_hidden(kmk):
    desk = Desk(kmk).start()
    desk.sim.jump(30_000)
    desk.do("tap 1,1").sim.jump(7000)
    desk.do("tap hide").sim.jump(60_000)
    picture = desk.start().win().do("wait 2000").keycap("slot:58").picture()
    right = picture.getbbox()[2]
    assert ink(picture.crop((right - 13, 0, right, 40))) == ink(lettering("7", 28))
    assert desk.do("tap new").keycap("slot:58").picture().getbbox() is None


def test_a_wave_of_light_crosses_both_halves_and_leaves_the_board_readable(kmk):
    desk = Desk(kmk).start().win()
    lit_at, cells = {}, [f"{x},0" for x in range(14)]
    for ms in range(0, 2000, 20):
        desk.do("wait 20")
        assert "~" not in "".join(desk.rows_on_glass())
        for cell in cells:
            if desk.keycap(cell).picture().histogram()[0] < 72 * 40 / 2:
                lit_at.setdefault(cell, ms)
    times = [lit_at[cell] for cell in cells[1:]]
    assert times == sorted(set(times))
    assert all(desk.keycap(cell).picture().histogram()[0] > 72 * 40 / 2 for cell in cells)

import pytest

from tests.desk import Desk

# fmt: off
FIELD = ["........*....*",
         "..........*...",
         "..*..........*",
         "*......*..*..*"]
# fmt: on


@pytest.fixture
def desk(kmk):
    return Desk(kmk).start(FIELD)


@pytest.mark.parametrize(
    ("board", "columns", "rows", "mines"), [("split72", 14, 4, "9"), ("split42", 12, 3, "6")]
)
def test_a_new_board_is_closed_and_has_its_controls(kmk, usb, board, columns, rows, mines):
    desk = Desk(kmk, board, usb=usb).start()
    assert desk.rows == desk.rows_on_glass() == ["#" * columns] * rows
    assert desk.controls == {"hide": "Hide", "counter": mines, "level": "Lv 1", "new": "New"}


def test_an_empty_area_opens_across_the_gap_and_the_edges_do_not_wrap(desk):
    desk.open("0,0")
    assert desk.rows == desk.rows_on_glass()
    assert desk.rows == [".......1######", ".111...1######", "12#1..11######", "###1..1#######"]


def test_a_cell_opens_on_release(desk):
    desk.do("down 7,0; wait 200")
    assert desk.cell("7,0") == "#"
    desk.do("up 7,0; wait 30")
    assert desk.cell("7,0") == "1"


@pytest.mark.parametrize("cell", ["1,3", "12,3"])
def test_a_hold_flags_while_the_key_is_down_and_the_release_does_nothing(desk, cell):
    desk.do(f"down {cell}; wait 325")
    assert desk.cell(cell) == "#"
    desk.do("wait 25")
    assert (desk.cell(cell), desk.controls["counter"]) == ("F", "8")
    desk.do(f"wait 1000; up {cell}; wait 60; tap {cell}")
    assert desk.cell(cell) == "F"
    desk.flag(cell)
    assert (desk.cell(cell), desk.controls["counter"]) == ("#", "9")


def test_the_counter_goes_negative(desk):
    desk.flag(*(f"{x},0" for x in range(11)))
    assert desk.controls["counter"] == "-2"


def test_overlapping_presses_each_have_a_timer(desk):
    desk.open("0,0").do("down 2,2; wait 200; down 1,3; wait 200; up 2,2; up 1,3; wait 60")
    assert (desk.cell("2,2"), desk.cell("1,3")) == ("F", "2")


def test_a_slow_pass_does_not_turn_a_tap_into_a_flag(desk):
    desk.open("0,0").do("down 1,3; wait 50")
    desk.sim.usb.chip.ahead_us = 500_000
    desk.do("wait 50; up 1,3; wait 600")
    assert desk.cell("1,3") == "2"


def test_a_satisfied_number_opens_around_itself_even_with_a_long_press(desk):
    desk.open("0,0", "3,2")
    assert desk.cell("2,3") == "#"
    desk.flag("2,2").do("hold 3,2 600")
    assert desk.cell("2,3") == "1"


def test_a_number_with_too_many_flags_does_nothing(desk):
    desk.open("0,0").flag("2,2", "0,3", "1,3")
    before = desk.rows
    assert desk.open("1,2").rows == before


def test_a_wrong_flag_loses_and_the_loss_shows_everything(desk):
    desk.open("0,0").flag("2,3", "8,0").open("3,2")
    lost = [".......1*####*", ".111...1##*###", "12X1..11#####*", "*#x1..1*##*##*"]
    assert desk.rows == desk.rows_on_glass() == lost
    assert (desk.controls["level"], desk.controls["new"]) == ("Boom", "New")
    assert desk.open("9,0").flag("9,1").rows == lost


def test_every_mine_that_was_hit_is_marked(desk):
    desk.open("0,0").flag("1,3", "2,3").open("1,2")
    assert (desk.cell("2,2"), desk.cell("0,3")) == ("X", "X")


def test_an_area_that_opens_takes_its_flags_away(desk):
    desk.flag("4,1", "2,2").open("0,0")
    assert (desk.cell("4,1"), desk.cell("2,2"), desk.controls["counter"]) == (".", "F", "8")


def test_the_ripple_spreads_ring_by_ring(desk):
    desk.do("down 0,0; wait 60; up 0,0")
    opened_at = {}
    for ms in range(0, 700, 10):
        for x, face in enumerate(desk.do("wait 10").rows[0]):
            if face != "#":
                opened_at.setdefault(x, ms)
    times = [opened_at[x] for x in range(8)]
    assert times == sorted(set(times))


def test_a_tap_on_a_key_that_still_looks_closed_opens_no_neighbours(desk):
    desk.flag("8,1").do("tap 0,0")
    assert desk.cell("7,0") == "#"
    desk.open("7,0")
    assert (desk.cell("7,0"), desk.controls["level"]) == ("1", "Lv 1")


def test_input_goes_on_during_the_ripple(desk):
    desk.do("tap 0,0; tap 12,1")
    assert (desk.cell("12,1"), desk.cell("7,0")) == ("2", "#")


def test_a_won_board_ignores_presses(desk):
    won = desk.open("0,0").win().do("wait 3000").rows
    assert "".join(won).count("#") + "".join(won).count("F") == 9
    assert desk.controls["new"] == "Next"
    assert desk.open("2,2").flag("0,3").rows == won


def test_the_other_thumb_keys_and_the_two_readouts_do_nothing(desk):
    before = desk.open("0,0").sim.look()
    desk.do("tap counter; tap level;" + ";".join(f"tap slot:{n}" for n in range(58, 69)))
    assert (desk.sim.look(), desk.received()) == (before, [])


@pytest.mark.parametrize("deal", ["fair", "classic"])
def test_the_first_tap_opens_its_three_by_three(kmk, board, deal):
    desk = Desk(kmk, board, deal=deal).start()
    columns, rows = len(desk.rows[0]), len(desk.rows)
    for x, y in [(0, 0), (columns // 2, 1), (columns // 2 - 1, rows - 1), (columns - 1, 1)]:
        shown = desk.open(f"{x},{y}").rows
        around = "".join(row[max(x - 1, 0) : x + 2] for row in shown[max(y - 1, 0) : y + 2])
        assert shown[y][x] == "."
        assert set(around) <= set(".12345678")
        desk.do("wait 500; tap new")

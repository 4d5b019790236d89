import pytest

from tests.desk import Desk


def level_and_mines(desk):
    return desk.controls["level"], desk.controls["counter"]


@pytest.mark.parametrize(("board", "first", "cap"), [("split72", 9, 47), ("split42", 6, 27)])
def test_each_level_adds_a_mine_up_to_the_cap(kmk, board, first, cap):
    desk = Desk(kmk, board).start()
    for level in range(1, cap - first + 4):
        assert level_and_mines(desk) == (f"Lv {level}", str(min(first + level - 1, cap)))
        desk.win().sim.jump(500)
        desk.do("tap new")


def test_new_returns_to_level_one_in_a_game_and_after_a_loss(kmk):
    desk = Desk(kmk).start()
    for spoil in (lambda: desk.open("1,1"), desk.lose):
        desk.win().do("tap new; wait 1500")
        assert level_and_mines(desk) == ("Lv 2", "10")
        spoil().do("tap new")
        assert level_and_mines(desk) == ("Lv 1", "9")
        assert set("".join(desk.rows)) == {"#"}


def test_a_second_tap_just_after_next_is_a_bounce(kmk):
    desk = Desk(kmk).start().win().do("tap new; wait 200; tap new")
    assert level_and_mines(desk) == ("Lv 2", "10")
    assert level_and_mines(desk.do("wait 1200; tap new")) == ("Lv 1", "9")

"""Holding any one key for 4 s hides the game, and changes nothing."""

import pytest

from tests.desk import Desk


def in_mid_game(kmk, **options):
    desk = Desk(kmk, "split42", **options).start().open("1,1")
    closed = "".join(desk.rows).index("#")
    return desk, f"{closed % 12},{closed // 12}"


def come_back(desk):
    assert (desk.screen, desk.received()) == ("awake", [])
    return desk.start().do("wait 300")


@pytest.mark.parametrize("key", ["closed", "1,1", "hide", "counter", "level", "new", "slot:38"])
def test_any_key_gets_out_and_the_board_is_as_it_was(kmk, key):
    desk, closed = in_mid_game(kmk)
    before, key = desk.sim.look(), closed if key == "closed" else key
    assert desk.do(f"down {key}; wait 3980").screen != "awake"
    assert come_back(desk.do(f"wait 40; up {key}; wait 50")).sim.look() == before
    assert desk.game.board.hints == 0


def test_a_flag_and_a_hint_from_before_stay(kmk):
    desk, closed = in_mid_game(kmk)
    before = desk.flag(closed).do("hold counter 400; wait 200").rows
    assert "F" in "".join(before) or "!" in "".join(before)
    assert come_back(desk.do(f"hold {closed} 4100")).rows == before


@pytest.mark.parametrize("other", ["down 1,1; wait 10; down {}", "down {}; wait 2000; tap 1,1"])
def test_another_key_keeps_the_game_on(kmk, other):
    desk, closed = in_mid_game(kmk)
    assert desk.do(other.format(closed)).do("wait 4500").screen == "mines"


def test_a_key_whose_release_was_lost_does_not_bar_the_way(kmk):
    desk, closed = in_mid_game(kmk)
    desk.do("down 9,0; tap 1,1; wait 4100")
    assert desk.screen == "mines"
    assert desk.do(f"hold {closed} 4050").screen == "awake"


def test_the_key_that_started_the_game_does_not_count(kmk):
    assert Desk(kmk).rest().do("down HYPR; wait 6000").screen == "mines"


def test_in_mined_out_the_flag_and_the_high_scores_are_as_they_were(kmk):
    desk = Desk(kmk, "split42", game="mined_out").start()
    desk.fields[9] = 77
    assert desk.do("hold 7,1 4100").screen == "awake"  # The plunger.
    assert desk.fields[9] == 77
    before = desk.start().do("tap 4,1; wait 500").rows
    x = before[0].index("#")
    assert come_back(desk.do(f"hold {x},0 4100")).rows == before

import pytest

from kmk_mines.screens.mined_out import painter
from kmk_mines.shared.catalogue import GAMES
from kmk_mines_desktop.sheets.encode import columns
from kmk_mines_desktop.sheets.look import face_index
from kmk_mines_desktop.sheets.pages import pages
from tests.desk import Desk
from tests.saves.helpers import SAMPLES, restart, saved, stats

from .runs import ALONG, high_scores, run, title, walk


def score(desk):
    return int(desk.controls["level"])


def cross(desk):
    return walk(desk, *ALONG, "9,1", "10,1", "11,1")


def test_the_title_and_its_instructions(kmk):
    desk = title(kmk)
    assert desk.rows == [".MINEDOUT...", ".#o.123T.i..", ".--.----.-.."]
    assert "The key opens the gate" in desk.do("tap 9,1").labels.values()
    assert desk.do("tap 4,1").back().rows[1] == ".#o.123T.i.."
    assert desk.back().screen == "menu"


def test_a_field_shows_items_and_ends_and_hides_mines(kmk, usb):
    desk = run(kmk, usb=usb)
    assert desk.rows == ["_##$#######_", "@s#######k#G", "_$#########_"]
    assert desk.controls == {"hide": "Hide", "counter": "-", "level": "0", "new": "New"}


@pytest.mark.parametrize(("stars", "trail"), [(1, "..2"), (2, "..2"), (3, ":::")])
def test_numbers_count_no_diagonals_and_three_stars_keep_only_footprints(kmk, stars, trail):
    desk = walk(run(kmk, stars), "1,1", "2,1")
    assert desk.cell("2,1") == "B"
    assert walk(desk, "2,2").rows[1][:3] == trail
    assert desk.cell("2,2") == "@"


def test_only_a_key_beside_the_trail_is_a_step(kmk):
    desk = run(kmk)
    before = desk.rows
    assert walk(desk, "1,0", "2,1", "11,1", "0,1").rows == before


def test_the_figure_walks_back_along_its_trail_across_the_gap(kmk, usb):
    desk = walk(run(kmk, usb=usb), *ALONG).do("down 0,0; up 0,0")
    seen = []
    for _ in range(40):
        rows = desk.do("wait 25").rows
        seen += [f"{x},{y}" for y in range(3) for x in range(12) if rows[y][x] in "@ABCD"]
    assert list(dict.fromkeys(seen)) == [*ALONG[-2::-1], "0,1", "0,0"]


def test_a_flag_bars_a_step_and_goes_only_on_unknown_ground(kmk):
    desk = run(kmk).flag("2,1", "3,0", "11,0")
    assert (walk(desk, "1,1", "2,1").rows[1][:3], desk.rows[0]) == (".@F", "_##$#######_")
    assert walk(desk.flag("2,1"), "2,1").cell("2,1") == "B"


def test_the_gate_opens_only_with_the_key_and_each_has_its_moment(kmk):
    desk = walk(run(kmk), *ALONG, "8,0", "9,0", "10,0", "10,1", "11,1")
    assert desk.rows[1][-3:] == "k@G"
    assert desk.do("tap 9,1").rows[1][-3:] == "+.G"
    assert desk.do("wait 300").rows[1][-3:] == "@.^"
    assert (desk.do("wait 300").rows[1][-3:], desk.controls["counter"]) == ("@.>", "k")
    assert (walk(desk, "11,1").cell("11,1"), desk.controls["new"]) == ("&", "Next")


def test_a_shield_takes_one_mine_which_still_counts_and_can_be_walked_on(kmk):
    desk = walk(run(kmk), "1,1", "2,1")
    assert desk.controls["counter"] == "s"
    assert desk.do("tap 3,1").cell("3,1") == "%"
    assert (walk(desk, "3,0").cell("3,0"), desk.cell("3,1")) == ("C", "o")
    assert (walk(desk, "2,1").controls["counter"], score(desk)) == ("-", 15 + 60)
    assert walk(desk, "2,0", "2,2").rows == ["_#X3*######_", "..2o#####k#G", "_$######*##_"]
    assert desk.controls["counter"] == "Boom"
    assert high_scores(desk.do("tap new; wait 50")) == ["75", "0", "0"]


def test_the_score_adds_distance_items_and_speed(kmk):
    desk = run(kmk)
    desk.sim.jump(60_000)  # Before the first step, so it does not count.
    desk.do("tap 1,1").sim.jump(30_000)
    assert score(cross(desk)) == 11 * 5 + 25 + 60 + 25 + 2 * (45 - 31)


@pytest.mark.parametrize("away", ["hide", "menu", "timeout"])
def test_the_clock_stops_while_the_game_is_away(kmk, away):
    desk = run(kmk).do("tap 1,1; wait 400")
    rows = desk.rows
    board = desk.game.board
    if away == "timeout":
        desk.sim.jump(120_000)
    desk.do("wait 30")
    played = board.played_ms
    desk.do("wait 1" if away == "timeout" else f"tap {away}").sim.jump(100_000)
    desk.do("wait 20")
    assert (desk.back() if away == "menu" else desk.start()).rows == rows
    assert desk.game.board.played_ms - played < 800


def test_a_run_is_five_fields_and_next_ignores_a_bounce(kmk):
    desk = run(kmk, 2)
    for _ in range(4):
        assert cross(desk).do("tap new; tap new").rows[1] == "@s#######k#G"
    points = score(cross(desk))
    assert desk.controls["counter"] == "Won!"
    assert high_scores(desk.do("tap new; wait 50")) == ["0", str(points), "0"]


def test_hide_finishes_a_walk_and_a_start_goes_on_after_a_gate_or_a_mine(kmk):
    desk = walk(run(kmk), *ALONG).do("tap 0,0; tap hide")
    assert (desk.do("tap A").received(), desk.start().cell("0,0")) == ([[4], []], "@")
    points = score(walk(desk, "9,1", "10,1", "11,1"))
    assert (desk.do("tap hide").start().cell("0,1"), score(desk)) == ("@", points)
    assert walk(desk, "0,0", "1,0", "2,0").do("tap hide").start().rows[0] == ".MINEDOUT..."


def test_each_game_keeps_its_own_state_and_hyper_returns_to_the_last(kmk):
    desk = Desk(kmk, "split42", save="no").start().open("1,1")
    mines = desk.sim.look()
    out = walk(desk.menu("Mined Out").do("tap 4,1; wait 200"), "0,0", "0,1", "0,2").sim.look()
    assert desk.do("tap hide").start().sim.look() == out
    assert desk.menu("Mines").sim.look() == mines
    assert desk.menu("Mined Out").sim.look() == out


def test_the_plunger_burns_for_two_seconds_and_letting_go_cancels(kmk):
    desk = title(kmk, nvm=saved(*[0] * 9, 100, 200, 300), save="yes")
    assert desk.do("down 7,1; wait 1100").rows[0] == ".MIN~~~~~..."
    assert high_scores(desk.do("wait 800; up 7,1; wait 3000")) == ["100", "200", "300"]
    assert desk.do("down 7,1; wait 2100").rows[1] == ".#o.***t.i.."
    assert high_scores(desk.do("up 7,1; wait 1500")) == ["0", "0", "0"]
    assert high_scores(restart(desk)) == ["0", "0", "0"]


def test_the_character_and_high_scores_are_saved(kmk):
    desk = title(kmk, save="yes").do("tap 2,1; tap 6,1")
    cat = pages()[GAMES[1].first_page].faces[face_index(painter, "FIGURE") + 6].picture
    assert columns(desk.keycap("0,1").picture()) == columns(cat)
    walk(desk, "0,0", "1,0", "2,0")
    assert (high_scores(restart(desk)), desk.rows[1][1:3]) == (["0", "0", "5"], "o#")


def test_a_save_from_before_mined_out_keeps_everything_beside_a_new_high_score(kmk):
    desk = title(kmk, nvm=(SAMPLES / "format_1.nvm").read_bytes(), save=None)
    assert high_scores(desk) == ["0", "0", "0"]
    walk(desk.do("tap 4,1"), "0,0", "1,0", "2,0")
    assert high_scores(restart(desk)) == ["5", "0", "0"]
    assert desk.menu("Thème").chosen() == "Océan"
    assert stats(desk.pick("Langue", "English", "Game", "Mines")) == ["3", "2", "3", "41 s"]

"""What `watch` says and keeps, with a simulated keyboard behind it."""

import json
from datetime import date, timedelta
from functools import partial

import pytest

from kmk_mines_desktop.monitor.companion import Companion
from kmk_mines_desktop.monitor.shelf import FileShelf
from kmk_mines_desktop.watch import advice
from kmk_mines_desktop.watch.page import WatchPage
from tests.desk import Desk
from tests.fairness.referee import Field, certainly_safe
from tests.mined_out.runs import ALONG, run
from tests.watch.watcher import DeskPort, Watcher, lightless

DAY = date(2027, 2, 27)
TODAYS_MINES = 9


def attach(desk, tmp_path, day=DAY):
    companion = Companion(FileShelf(tmp_path / "results.json"), lambda: day)
    return Watcher(DeskPort(desk), partial(WatchPage, companion=companion)).attach()


@pytest.fixture
def visit(stand_in, tmp_path):
    def visit(day=DAY, **settings):
        desk = Desk(stand_in, drive=lightless(tmp_path / "drive"), idle_seconds=120, **settings)
        return desk, attach(desk, tmp_path, day)

    return visit


def todays(watcher):
    return watcher.press("today").wait(1400)


def win(watcher, mines):
    while "".join(rows := watcher.rows).count("#") + "".join(rows).count("?") > mines:
        for cell in sorted(certainly_safe(rows, mines)):
            watcher.hold(f"{cell % 12},{cell // 12}", 20, then=20)
        watcher.wait(500)
    return watcher


def lose(desk, watcher):
    cell = desk.game.board.mines.index(1)
    return watcher.tap(f"{cell % 12},{cell // 12}")


def results(watcher):
    return watcher.state["results"]


def test_a_win_a_record_and_a_loss_are_said_with_the_time(visit):
    desk, watcher = visit()
    assert watcher.play().wait(2000).state["clock"] == "0:00"
    assert watcher.tap("2,1").wait(3000).state["clock"] == "0:03"
    watcher.press("hide").wait(3000).play().tap("menu").wait(3000).tap("level").wait(100)
    assert watcher.state["clock"] == "0:03"
    time = f"0:{win(watcher, 6).texts['slot:38'].removesuffix(' s'):0>2}"
    assert watcher.state["headline"] == f"Cleared in {time}! A new record for level 1."
    assert results(watcher)["best"] == [f"Level 1: {time}"]
    lose(desk, watcher.tap("new").tap("2,1").wait(2000))
    assert watcher.wait(2000).state["headline"] == "That was a mine. Time: 0:02."

    desk, watcher = visit()
    assert "record" not in win(watcher.play().tap("2,1").wait(9000), 6).state["headline"]
    assert "record" in win(watcher.wait(1600).tap("new", "2,1").wait(700), 7).state["headline"]
    assert results(watcher)["best"][0] == f"Level 1: {time}"


def test_a_game_with_a_hint_or_an_unseen_beginning_sets_no_record(visit, stand_in, tmp_path):
    _, watcher = visit()
    watcher.play().tap("2,1").wait(700).hold("counter", 500)
    assert win(watcher, 6).state["headline"].endswith("! Hints: 1.")
    desk = Desk(stand_in, "split42").start().open("2,1")
    watcher = attach(desk, tmp_path).wait(100)
    assert watcher.state["clock"] == ""
    assert "Cleared in" in win(watcher, 6).state["headline"] and results(watcher)["best"] == []


def test_a_hint_and_a_loss_mark_their_proofs(visit):
    desk, watcher = visit()
    watcher.play().tap("2,1").wait(700)
    assert watcher.state["marks"] == {}
    field = Field(12, 3, [cell for cell, mine in enumerate(desk.game.board.mines) if mine])
    opened = field.opened_by(14)

    def proved_letter():
        marks = watcher.state["marks"]
        cells = {f"{cell % 12},{cell // 12}": cell for cell in field.cells}
        [safe] = [name for name, mark in marks.items() if mark == "safe"]
        clues = {cells[name] for name, mark in marks.items() if mark == "clue"}
        assert cells[safe] in field.provably_safe(opened, clues, False)
        assert "ringed numbers" in watcher.state["help"]
        return watcher.texts[safe]

    watcher.hold("counter", 500)
    assert proved_letter() == "?"
    assert watcher.hold("11,2", 500).state["marks"] == {}
    lose(desk, watcher.hold("11,2", 500))
    assert proved_letter() == "#"


def test_todays_board_is_the_same_everywhere_and_costs_no_game(visit, stand_in, tmp_path):
    desk, watcher = visit(seed=5)
    own = watcher.play().tap("2,1").wait(700).rows
    rows = todays(watcher).rows
    assert watcher.state["headline"] == "Today's board"
    mines = desk.game.board.mines
    assert "." in "".join(rows)
    # Players of different releases compare their results, so no change may move these.
    assert [cell for cell, mine in enumerate(mines) if mine] == [9, 13, 16, 21, 23, 24, 25, 30, 35]
    assert watcher.tap("new").wait(500).rows == own

    other = Desk(stand_in, "split42", deal="classic", game="mined_out", idle_seconds=120)
    assert todays(attach(other, tmp_path)).rows == rows and other.game.board.mines == mines
    assert desk.received() == other.received() == []


def test_each_day_has_its_own_fair_board(stand_in, tmp_path):
    desk, days = Desk(stand_in, "split42", idle_seconds=120), [DAY]
    companion = Companion(today=lambda: days[-1])
    watcher, boards = Watcher(DeskPort(desk), partial(WatchPage, companion=companion)), set()
    for _ in range(20):
        days.append(days[-1] + timedelta(1))
        first = "".join(todays(watcher.attach()).rows).index(".")
        field = Field(12, 3, [cell for cell, mine in enumerate(desk.game.board.mines) if mine])
        assert field.is_fair(first)
        boards.add(field.mines)
    assert len(boards) == 20


def test_an_unfinished_try_resumes_and_only_the_first_counts(visit):
    desk, watcher = visit()
    rows = todays(watcher).hold("counter", 500).rows
    assert todays(watcher.tap("new").wait(500)).rows == rows
    assert watcher.press("hide").wait(300).play().wait(100).rows == rows
    lose(desk, watcher)
    first = results(watcher)
    assert "a mine, with" in first["today"] and first["today"].endswith("Hints: 1")
    assert "only the first try counts" in todays(watcher).state["headline"]
    assert "Cleared" in win(watcher, TODAYS_MINES).state["headline"]
    assert results(watcher) == first and not any(desk.fields[:4])


def test_the_streak_counts_days_in_a_row(visit):
    def streaks(days_later, is_won):
        desk, watcher = visit(DAY + timedelta(days_later))
        before = results(watcher)["streak"]
        win(todays(watcher), TODAYS_MINES) if is_won else lose(desk, todays(watcher))
        return before + results(watcher)["streak"].removeprefix("Streak:"), results(watcher)["text"]

    assert streaks(0, True)[0] == "Streak: 0 1"
    streak, text = streaks(1, True)
    assert streak == "Streak: 1 2"
    assert text.splitlines()[:2] == ["Mines 2027-02-28, 12 x 3", "🟩" * 10]
    assert streaks(2, False)[0] == "Streak: 2 0"
    assert (streaks(3, True)[0], streaks(5, True)[0]) == ("Streak: 0 1", "Streak: 0 1")


@pytest.mark.parametrize(
    "damaged",
    [b"", b'{"format": 1, "days"', b"\xff\xfe\x00", b"[]", b'{"format": 1, "days": {"x": 1}}'],
)
def test_damaged_results_are_set_aside(visit, tmp_path, damaged):
    for count in (1, 2):
        (tmp_path / "results.json").write_bytes(damaged)
        desk, watcher = visit()
        assert f"results.damaged-{count}" in results(watcher)["trouble"]
        assert (tmp_path / f"results.damaged-{count}").read_bytes() == damaged
    lose(desk, todays(watcher))
    assert list(json.loads((tmp_path / "results.json").read_text())["days"]) == [str(DAY)]


def test_the_documented_format_opens_however_it_was_saved(visit, tmp_path):
    text = """{"format": 1, "best": {"12 x 3": {"2": 75, "1": 9}},\r
        "days": {"2027-02-27": {"12 x 3": {"percent": 100, "seconds": 41, "hints": 0}}}}"""
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        (tmp_path / "results.json").write_text(text, encoding)
        told = results(visit()[1])
        assert (told["today"], told["streak"]) == ("Today's board: cleared in 0:41", "Streak: 1")
        assert told["best"] == ["Level 1: 0:09", "Level 2: 1:15"]


def test_newer_results_and_a_file_that_cannot_be_used_are_left_alone(visit, tmp_path):
    file = tmp_path / "results.json"
    file.write_text('{"format": 2}')
    desk, watcher = visit()
    assert "newer" in results(lose(desk, todays(watcher)))["trouble"]
    assert file.read_text() == '{"format": 2}'
    file.unlink()
    file.mkdir()
    desk, watcher = visit()
    told = results(lose(desk, todays(watcher)))
    assert str(file) in told["trouble"] and "a mine" in told["today"]


def test_two_programs_lose_none_of_each_others_results(visit):
    (_, one), (_, other) = visit(), visit()
    win(todays(one), TODAYS_MINES)
    win(other.play().tap("2,1").wait(700), 6)
    told = results(visit()[1])
    assert told["best"] and told["streak"] == "Streak: 1"


def test_a_module_that_does_not_know_todays_board_is_named(visit):
    _, watcher = visit()
    write = watcher.port.write
    watcher.port.write = lambda data: write(data.replace(b"today", b"other"))
    assert todays(watcher).state["notice"] == ""
    assert watcher.wait(2000).state["notice"] == advice.NO_BOARD_TODAY


def test_the_words_follow_the_game_and_the_language(stand_in, tmp_path):
    watcher = attach(run(stand_in, language="de-DE", idle_seconds=1), tmp_path).wait(100)
    assert watcher.state["headline"] == "Feld 1 von 5"
    assert watcher.state["roles"]["level"] == "Punkte"
    assert watcher.state["advice"].endswith("(links).")
    for cell in (*ALONG, "9,1", "10,1", "11,1"):
        watcher.tap(cell).wait(200)
    assert watcher.wait(1500).state["headline"].startswith("Durch das Tor! Zeit: 0:")
    assert watcher.tap("new").wait(500).state["headline"] == "Feld 2 von 5"
    assert watcher.tap("menu").wait(500).state["roles"] == {"hide": "Schreiben"}

"""`watch` as a stranger meets it: two programs, a pseudo-terminal between them, and Chromium."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.watch.watcher import lightless

from .pages import HOSTILE, PATIENT, cells, key, win


@pytest.fixture
def keyboard(serve, tmp_path):
    drive, port = lightless(tmp_path / "drive", HOSTILE), tmp_path / "port"
    return serve("--drive", drive, "--serial", port, "--seed", "1", *PATIENT), port


def test_a_game_is_won_on_a_keyboard_with_no_lights_and_no_hyper(keyboard, serve, open_page):
    address, port = keyboard
    hands, screen = open_page(address), open_page(serve("--device", port, command="watch"))
    expect(screen.locator("#advice")).to_contain_text("The keyboard is typing")
    for name, legend in (("1,0", "Q"), ("2,0", "<i>W</i>"), ("3,0", "<"), ("hide", "Gui")):
        expect(key(screen, name).locator(".legend")).to_have_text(legend)
    screen.get_by_role("button", name="Play").click()
    expect(screen.locator("body")).to_have_attribute("data-screen", "mines")
    expect(screen.locator("#advice")).to_contain_text("not typing")
    win(lambda name: key(hands, name).click(), screen)
    expect(hands.locator("#reports li")).to_have_count(0)

    screen.get_by_role("button", name="Hide").click()
    expect(screen.locator("#advice")).to_contain_text("The keyboard is typing")
    key(hands, "1,0").click()
    expect(hands.locator("#typed")).to_have_text("q")
    screen.get_by_role("button", name="Play").click()
    expect(key(screen, "level")).to_have_attribute("data-text", "Lv 2")
    screen.close()
    expect(hands.locator("body")).to_have_attribute("data-screen", re.compile("awake|idle"))


def test_todays_board_is_won_is_the_same_on_another_keyboard_and_makes_a_streak(
    keyboard, serve, open_page, tmp_path, monkeypatch
):
    def todays_board(port, zone):
        monkeypatch.setenv("TZ", zone)
        screen = open_page(serve("--device", port, command="watch"), 1366, 650)
        screen.context.grant_permissions(["clipboard-read", "clipboard-write"])
        screen.get_by_role("button", name="Today's board").click()
        expect(screen.locator("#clock")).to_have_text(re.compile("0:0[1-9]|0:[1-5]"))
        return screen, cells(screen)

    # Two zones a day apart, in which it is now noon, so that no midnight falls in this test.
    behind = datetime.now(UTC).hour - 12
    behind += 24 * (behind < 0)
    today, tomorrow = f"AAA{behind:+}", f"BBB{behind - 24:+}"

    hands, (screen, board) = open_page(keyboard[0]), todays_board(keyboard[1], today)
    for part in ("#coach", "#keyboard", "#help", "#results"):
        box = screen.locator(part).bounding_box()
        assert box["y"] + box["height"] <= 650
    win(lambda name: key(hands, name).click(), screen, mines=9, first=board.index("."))
    expect(screen.locator("#headline")).to_contain_text("Cleared in 0:")
    screen.get_by_role("button", name="Copy result").click()
    expect(screen.get_by_role("button", name="Copied")).to_be_visible()
    assert screen.evaluate("navigator.clipboard.readText()").endswith("\nStreak: 1")

    ports = [tmp_path / name for name in ("second", "third")]
    for port in ports:
        serve("--board", "split42", "--serial", port, "--seed", "2")
    assert todays_board(ports[0], today)[1] == board
    screen, next_board = todays_board(ports[1], tomorrow)
    expect(screen.locator("#results")).to_contain_text("still to playStreak: 1")
    assert next_board != board


def test_a_page_whose_program_has_ended_does_not_say_that_the_keyboard_types(
    keyboard, start, open_page
):
    watch = start("watch", "--no-browser", "--port", "0", "--device", keyboard[1])
    screen = open_page(re.search(r"http://\S+", watch.stdout.readline())[0])
    screen.get_by_role("button", name="Play").click()
    expect(screen.locator("#advice")).to_contain_text("not typing")
    watch.terminate()
    expect(screen.locator("#advice")).to_contain_text("If the keyboard does not type, hold")


def test_enter_starts_a_game_in_the_terminal(keyboard, start):
    watch = start("watch", "--text", "--device", keyboard[1])
    assert any("Press Enter" in line for line in watch.stdout)
    print(file=watch.stdin, flush=True)
    assert any(line.split() == ["#"] * 12 for line in watch.stdout)
    assert watch.stdout.readline().split()[:2] == ["Tab", "Q"]

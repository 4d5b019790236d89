"""The built site in Chromium, from a subfolder of a plain file server."""

import io
import json
import re
import time
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.paths import STAND_IN
from kmk_mines_desktop.site.build import build_site
from tests.desk import HYPER_START

from .pages import PHONE, cells, expect_screen, key, middle, start_with_space, win

SAVE = "kmk-mines save"


def labelled(page, words):
    return page.locator(f'.key[data-text="{words}"]')


def expect_theme(page, theme):
    expect(page.get_by_role("button", name=f"{theme}, chosen")).to_have_count(1)


def test_a_game_is_won_by_mouse_and_the_theme_outlasts_a_reload(site, open_page):
    asked = []

    def note_requests(page):
        page.context.on("request", lambda request: asked.append(request.url))

    page = open_page(site + "?board=split42&seed=1", prepare=note_requests)
    expect_screen(page, "idle")
    expect(page.get_by_role("progressbar", name="Loading")).to_be_hidden()
    page.locator(".key.start").hover()
    page.mouse.down()
    expect(key(page, "new")).to_have_attribute("data-text", "New")
    page.mouse.up()
    win(lambda name: page.mouse.click(**middle(key(page, name))), page)
    expect(page.locator("#reports li")).to_have_count(len(HYPER_START))

    for words in ("Menu", "Yes"):
        labelled(page, words).click()
    expect(labelled(page, "Mined Out")).to_be_visible()
    for words in ("Theme", "Ocean"):
        labelled(page, words).click()
    expect_theme(page, "Ocean")
    page.reload()
    page.get_by_role("button", name="Play").click()
    for words in ("Menu", "Theme"):
        labelled(page, words).click()
    expect_theme(page, "Ocean")
    assert site + "python.bin" in asked
    assert [address for address in asked if not address.startswith(site)] == []


def test_two_tabs_keep_each_others_wins_and_no_game_is_dropped_unasked(site, open_page):
    def win_on(page, **board):
        page.bring_to_front()
        win(lambda name: page.mouse.click(**middle(key(page, name))), page, **board)

    def agree_to_save(page):
        page.bring_to_front()
        for words in ("Menu", "Yes", "Stats"):
            labelled(page, words).click()

    first = open_page(site + "?board=split42&seed=1")
    second = first.context.new_page()
    second.goto(first.url)
    for page in (first, second):
        page.get_by_role("button", name="Play").click()
        expect(key(page, "new")).to_have_attribute("data-text", "New")
    for page in (first, second):
        win_on(page)
        agree_to_save(page)
    for page in (second, first):
        for words in ("Help", "Stats"):
            labelled(page, words).click()
        expect(page.get_by_role("button", name="Wins: 2").first).to_be_visible()
    second.close()

    first.get_by_role("button", name="Today's board").click()
    expect(first.locator("#clock")).to_have_text(re.compile("0:0[1-9]|0:[1-5]"))
    asked = []
    first.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    first.get_by_label("Keyboard", exact=True).select_option("corne")
    first.locator(".other-page").click(no_wait_after=True)
    expect(first.get_by_label("Keyboard", exact=True)).to_have_value("split42")
    win_on(first, mines=9, first=cells(first).index("."))
    assert asked == ["confirm", "beforeunload"]
    expect(first.locator("#streak")).to_have_text("Streak: 1")
    stored = json.loads(first.evaluate("localStorage.getItem('kmk-mines results')"))
    assert len(stored["days"]) == len(stored["best"]) == 1


@pytest.mark.long  # test_page.py plays the same page in this way.
def test_a_game_is_won_by_keyboard_alone_on_a_board_chosen_on_the_page(site, open_page):
    """Its save is damaged as well, since each start of Python takes seconds."""
    damage = f"localStorage['{SAVE}'] = 'é, not a save'; localStorage['kmk-mines results'] = '{{'"
    page = open_page(site + "?seed=2", prepare=lambda page: page.add_init_script(damage))
    keys = page.context.new_cdp_session(page)
    for name in ("Tab", "ArrowDown"):
        page.keyboard.press(name)
    expect(page.locator("#about")).to_contain_text("split42")
    assert "board=split42" in page.url
    expect(page.locator("#complaints")).to_contain_text("was damaged")
    assert page.evaluate(f"localStorage.getItem('{SAVE}, damaged')") == "é, not a save"
    assert page.evaluate("localStorage['kmk-mines results, damaged']") == "{"
    for stop in (
        page.locator(".other-page"),
        page.locator("#play"),
        page.locator("#today"),
        key(page, "0,0"),
    ):
        page.keyboard.press("Tab")
        expect(stop).to_be_focused()
    start_with_space(page)

    def tap(name):
        here = page.evaluate("document.activeElement.dataset.name")
        (x, y), (to_x, to_y) = (map(int, cell.split(",")) for cell in (here, name))
        steps = {"Right": to_x - x, "Left": x - to_x, "Down": to_y - y, "Up": y - to_y}
        for way, count in steps.items():
            for _ in range(count):
                page.keyboard.press(f"Arrow{way}")
        enter = {"key": "Enter", "code": "Enter", "timestamp": time.time()}
        for kind in ("keyDown", "keyUp"):  # With one time, however slow this machine is.
            keys.send("Input.dispatchKeyEvent", {"type": kind, **enter})

    win(tap, page)


@pytest.mark.long  # test_page.py plays the same page in this way.
def test_a_game_is_won_by_touch_on_a_phone_that_has_no_storage(site, open_page):
    blocked = """Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("Access is denied", "SecurityError"); } })"""
    page = open_page(site + "?seed=3", prepare=lambda page: page.add_init_script(blocked), **PHONE)
    expect_screen(page, "idle")
    expect(page.locator("#complaints")).to_contain_text("storage is blocked")
    screen = page.context.new_cdp_session(page)
    finger = [middle(page.locator(".key.start"))]
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": finger})
    expect(key(page, "new")).to_have_attribute("data-text", "New")
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    win(lambda name: page.touchscreen.tap(**middle(key(page, name))), page, 14, 4, 9)

    labelled(page, "Menu").tap()
    choices = page.locator("#choices")
    choices.get_by_text("Yes").tap()
    expect(choices).to_contain_text("Mined Out")
    for words in ("Theme", "Garden"):
        choices.get_by_text(words).tap()
    expect_theme(page, "Garden")
    page.get_by_label("Keyboard", exact=True).select_option("corne")
    expect_screen(page, "idle")
    page.get_by_role("button", name="Play").tap()
    for cell in ("0,0", "11,0"):
        expect(key(page, cell)).to_have_attribute("style", re.compile("--led: rgb"))
    expect(page.locator(".oled canvas").first).to_have_attribute("style", re.compile("opacity: 1"))
    labelled(page, "Menu").tap()
    choices.get_by_text("Theme").tap()
    expect_theme(page, "Garden")


def test_the_bar_shows_the_download_and_a_bad_address_and_a_missing_file_are_named(site, browser):
    with browser.new_context() as context:
        stalled = []
        context.route("**/program.zip", lambda route: stalled.append(route))
        page = context.new_page()
        page.goto(site + "?board=<i>x</i>&seed=one")
        for words in ('no board "<i>x</i>"', 'not "one"'):
            expect(page.locator("#complaints")).to_contain_text(words)
        bar = page.get_by_role("progressbar", name="Loading")
        expect(bar).to_have_attribute("value", re.compile(r"0\.6"))
        stalled[0].fulfill(status=404)
        expect(page.locator("#advice")).to_contain_text("404 for program.zip")
        expect(bar).to_be_hidden()


def test_the_site_holds_no_kmk_but_our_stand_in(site_folder):
    program = ZipFile(io.BytesIO((site_folder / "program.zip").read_bytes()))
    [core] = [name for name in program.namelist() if name.endswith("kmk_keyboard.py")]
    assert program.read(core) == (STAND_IN / "kmk_keyboard.py").read_bytes()


def test_a_folder_with_other_files_is_not_built_over(site_folder, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(UserError, match="left alone"):
        build_site(tmp_path)
    assert (tmp_path / "notes.txt").read_text() == "mine"

"""The page in real Chromium. Holds end on what the page shows, never on a timer."""

import re

import pytest
from playwright.sync_api import expect

from tests.desk import HYPER_START
from tests.glass import mines_faces
from tests.watch.watcher import lightless

from .pages import PATIENT, PHONE, cells, expect_screen, key, middle, start_with_space

LIT_PIXELS = """canvas => [...canvas.getContext("2d").getImageData(0, 0, 72, 40).data]
    .filter((_, at) => at % 4 === 3).map(alpha => alpha ? "1" : "0").join("")"""


@pytest.fixture
def visit(open_page, serve):
    def visit(*options, **browser_options):
        page = open_page(serve("--seed", "1", *PATIENT, *options), **browser_options)
        expect(page.locator("#screen")).to_have_text("idle")
        return page

    return visit


def assert_nothing_was_played(page):
    """Messages keep their order, so by the time that this flag shows, all before it have acted."""
    key(page, "0,0").click(button="right")
    expect(key(page, "0,0")).to_have_attribute("data-text", "F")
    expect(page.locator(".key.down")).to_have_count(0)
    assert cells(page) == "F" + "#" * 55


def test_a_newcomer_starts_plays_and_hides_with_the_mouse(visit):
    page = visit("--board", "split42")
    expect(page.locator("#advice")).to_contain_text("Hold Hyper")
    expect(page.get_by_role("heading", name="Minesweeper")).to_be_visible()
    for words in ("halves touch", "Tap a number", "A tick marks", "For the menu", "game is kept"):
        expect(page.get_by_role("listitem").filter(has_text=words)).to_be_visible()
    page.locator(".key.start").hover()
    page.mouse.down()
    expect_screen(page, "mines")
    page.mouse.up()
    key(page, "11,0").click(button="right")
    expect(key(page, "11,0")).to_have_attribute("data-text", "F")
    flag = next(face.picture for face in mines_faces() if face.text == "F")
    wanted = "".join("01"[bool(value)] for value in flag.convert("L").tobytes())
    assert key(page, "11,0").locator("canvas").evaluate(LIT_PIXELS) == wanted
    key(page, "1,1").click()
    expect(key(page, "0,0")).to_have_attribute("data-text", re.compile("[.1-8]"))
    expect(page.locator("#console")).to_contain_text("[Hide]")
    expect(page.locator("#reports li")).to_have_count(len(HYPER_START))
    key(page, "hide").click()
    expect(page.locator("#advice")).to_contain_text("Your game is kept")
    page.keyboard.type("hi")
    expect(page.locator("#typed")).to_have_text("hi")


def test_the_visitors_own_keys_and_touch_play(visit):
    page = visit()
    start_with_space(page)
    assert page.locator('.key[data-code=""]:not([data-name^="slot"])').count() == 0
    page.keyboard.down(key(page, "10,0").get_attribute("data-code"))
    expect(key(page, "10,0")).to_have_attribute("data-text", "F")
    key(page, "2,1").tap()
    expect(key(page, "2,1")).to_have_attribute("data-text", ".")


def test_the_page_says_why_a_hold_did_not_start(visit):
    page = visit("--set", "MINES_START_MS=5000")
    advice = page.locator("#advice")
    page.keyboard.down("Space")
    expect(page.locator("#progress")).to_have_attribute("value", re.compile(r"0\.\d"))
    page.keyboard.up("Space")
    expect(advice).to_contain_text("You let go")
    page.locator(".key.start").click()
    expect(advice).to_contain_text("was awake")
    page.get_by_role("button", name="Skip to idle").click()
    expect(page.locator("#screen")).to_have_text("idle")
    page.keyboard.down("Space")
    expect(page.locator("#progress")).to_have_attribute("value", re.compile(r"0\.\d"))
    page.keyboard.press("KeyA")
    expect(advice).to_contain_text("Another key")
    expect(page.locator("#reports")).to_contain_text("Ctrl+Shift+Alt+Gui+A")


def test_a_keyboard_with_no_hyper_and_no_lights_starts_and_can_be_read(visit, tmp_path):
    page = visit("--drive", lightless(tmp_path / "drive"), "--set", "MINES_START_MS=500")
    printed = "key => getComputedStyle(key, '::before').content"
    assert key(page, "hide").evaluate(printed) == '"Gui"'
    marked = page.locator(".key.start")
    expect(marked).to_have_count(2)
    screen, finger = page.context.new_cdp_session(page), middle(marked.first)

    def touch(kind, *points):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})

    marked.last.hover()
    for hold, let_go in (
        (page.mouse.down, page.mouse.up),
        (lambda: touch("touchStart", finger), lambda: touch("touchEnd")),
        (lambda: page.keyboard.down("Space"), lambda: page.keyboard.up("Space")),
    ):
        hold()
        expect_screen(page, "mines")
        let_go()
        page.get_by_role("button", name="Skip to idle").click()
        expect_screen(page, "idle")
        marked.last.hover()
    expect(page.locator("#typed")).to_have_text("")

    page.get_by_role("button", name="Play").click()
    expect(key(page, "new")).to_have_attribute("data-text", "New")
    key(page, "2,1").click()
    expect(page.locator('.cell[data-text="1"] .sign').first).to_be_visible()
    expect(page.locator('.cell[data-text="1"] .sign').first).to_have_text("1")


def test_a_double_click_on_a_button_gives_no_answer(visit):
    page = visit("--set", "MINES_SAVE=no", **PHONE)
    page.get_by_role("button", name="Play").tap()
    page.locator('.key[data-text="Menu"]').tap()
    choices = page.locator("#choices")
    page.evaluate("addEventListener('pointerdown', (event) => (window.pressedAt = event.pageY))")
    for tab, item in (("Idle", "IDDQD"), ("Stats", "Clear")):
        for words in (tab, item):
            choices.get_by_text(words, exact=True).tap()
        answers = page.locator("#answers")
        expect(answers.get_by_role("button")).to_have_text(["Yes", "No"])
        assert answers.evaluate("row => row.getBoundingClientRect().top + scrollY > pressedAt")


def test_a_flag_is_a_flag_and_other_clicks_play_nothing(visit):
    page = visit()
    start_with_space(page)
    key(page, "3,1").click(button="middle")

    key(page, "4,1").hover()
    page.mouse.down()
    expect(key(page, "4,1")).to_have_attribute("data-text", "F")
    key(page, "5,1").hover()
    page.mouse.up()
    expect(key(page, "4,1")).to_have_attribute("data-text", "#")

    for shortcut in ("Shift", "Shift+Control+KeyE", "Control+Shift+KeyE", "Shift+Tab"):
        page.keyboard.press(shortcut)
    page.evaluate("""() => {
        const press = (type) => document.body.dispatchEvent(
            new KeyboardEvent(type, {code: "KeyE", bubbles: true}));
        press("keydown");
        dispatchEvent(new Event("blur"));
        press("keyup");
    }""")
    assert_nothing_was_played(page)

    key(page, "9,2").click(modifiers=["Control"])
    key(page, "10,2").click(button="right")
    page.evaluate("dispatchEvent(new Event('blur'))")
    expect(key(page, "counter")).to_have_attribute("data-text", "6")
    expect(page.locator('.key[data-text="F"]')).to_have_count(3)
    assert set(cells(page)) == {"F", "#"}


def test_a_scroll_and_a_pinch_that_begin_on_the_board_play_nothing(visit):
    page = visit(**PHONE)
    page.get_by_role("button", name="Play").tap()
    expect(key(page, "new")).to_have_attribute("data-text", "New")
    screen = page.context.new_cdp_session(page)

    def slide(*fingers):
        starts = [(middle(key(page, name)), across, down) for name, across, down in fingers]
        for step in range(9):
            points = [
                {"id": index, "x": at["x"] + step * across, "y": at["y"] + step * down}
                for index, (at, across, down) in enumerate(starts)
            ]
            kind = "touchMove" if step else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    slide(("5,2", -10, 0), ("8,2", 10, 0))
    page.wait_for_function("() => visualViewport.scale > 1")
    screen.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 1})
    slide(("3,3", 0, -12))
    page.wait_for_function("() => scrollY > 0")
    assert_nothing_was_played(page)


def test_on_a_phone_the_board_is_whole_and_still_and_its_keys_fit_a_finger(visit):
    page = visit(**PHONE)
    boxes = "keys => keys.map(key => key.getBoundingClientRect().toJSON())"
    for width, height in ((390, 720), (720, 390)):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function("width => innerWidth === width", arg=width)
        while_idle = page.locator(".key").evaluate_all(boxes)
        for box in while_idle:
            assert min(box["width"], box["height"]) >= 26
            assert 0 <= box["left"] < box["right"] <= width
            assert 0 <= box["top"] < box["bottom"] <= height
        for target, advice in (
            (page.locator(".key.start"), "You let go"),
            (page.get_by_role("button", name="Play"), "Tap any key"),
            (page.get_by_role("button", name="Skip to idle"), "Your game is kept"),
        ):
            target.tap()
            expect(page.locator("#advice")).to_contain_text(advice)
            assert page.locator(".key").evaluate_all(boxes) == while_idle
            assert page.locator("#coaching").evaluate("p => p.scrollHeight <= p.clientHeight + 1")


def test_typing_and_the_controls_by_keyboard(visit):
    page = visit()
    page.keyboard.type(" hello world")
    page.keyboard.press("Shift+KeyS")
    expect(page.locator("#typed")).to_have_js_property("textContent", " hello worldS")
    expect(page.get_by_role("button", name="Q", exact=True)).to_have_attribute("data-name", "1,1")
    expect(page.locator("#skip")).to_be_enabled()
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Skip to idle")).to_be_focused()
    page.keyboard.press("Space")
    expect(page.locator("#screen")).to_have_text("idle")
    start_with_space(page)

    for name, label in (("hide", "Esc"), ("counter", "F1"), ("new", "F2"), ("level", "F3")):
        expect(key(page, name).locator(".yours")).to_have_text(label)
    for name in ("ArrowRight", "ArrowRight", "Shift+Enter"):
        page.keyboard.press(name)
    expect(page.get_by_role("button", name="Row 1, column 2: flag")).to_be_focused()
    for _ in range(4):
        page.keyboard.press("ArrowDown")
    expect(page.get_by_role("button", name="Mines left: 8")).to_be_focused()
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("button", name="Hide")).to_be_focused()
    page.get_by_role("button", name="Row 2, column 9: closed").evaluate("key => key.click()")
    expect(page.get_by_role("button", name="Row 2, column 9: empty")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#advice")).to_contain_text("Your game is kept")

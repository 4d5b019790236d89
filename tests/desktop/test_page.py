"""The page in real Chromium. Holds end on what the page shows, never on a timer."""

import re

import pytest
from playwright.sync_api import expect

from tests.glass import mines_faces

PATIENT = ("--set", "MINES_FLAG_MS=1000")  # A busy machine must not turn a click into a hold.
LIT_PIXELS = """canvas => [...canvas.getContext("2d").getImageData(0, 0, 72, 40).data]
    .filter((_, at) => at % 4 === 3).map(alpha => alpha ? "1" : "0").join("")"""


@pytest.fixture
def visit(open_page, serve):
    def visit(*options):
        page = open_page(serve("--seed", "1", *PATIENT, *options))
        expect(page.locator("#screen")).to_have_text("idle")
        return page

    return visit


def key(page, name):
    return page.locator(f'.key[data-name="{name}"]')


def start_with_space(page):
    page.keyboard.down("Space")
    expect(page.locator("#screen")).to_have_text("mines")
    page.keyboard.up("Space")
    expect(key(page, "hide")).to_have_attribute("data-text", "Hide")


def test_a_newcomer_starts_plays_and_hides_with_the_mouse(visit, board):
    page = visit("--board", board)
    expect(page.locator("#advice")).to_contain_text("Hold Hyper")
    page.locator(".key.start").hover()
    page.mouse.down()
    expect(page.locator("#screen")).to_have_text("mines")
    page.mouse.up()
    key(page, "11,0").click(button="right")
    expect(key(page, "11,0")).to_have_attribute("data-text", "F")
    flag = next(face.picture for face in mines_faces() if face.text == "F")
    wanted = "".join("01"[bool(value)] for value in flag.convert("L").tobytes())
    assert key(page, "11,0").locator("canvas").evaluate(LIT_PIXELS) == wanted
    key(page, "1,1").click()
    expect(key(page, "0,0")).to_have_attribute("data-text", re.compile("[.1-8]"))
    expect(page.locator("#console")).to_contain_text("[Hide]")
    expect(page.locator("#reports li")).to_have_count(0)
    key(page, "hide").click()
    expect(page.locator("#advice")).not_to_contain_text("Tap a key")
    page.keyboard.type("hi")
    expect(page.locator("#typed")).to_have_text("hi")


def test_the_visitors_own_keys_and_touch_play(visit, board):
    page = visit("--board", board)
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
    page.keyboard.press("Space")
    expect(advice).to_contain_text("was awake")
    page.get_by_role("button", name="Skip to idle").click()
    expect(page.locator("#screen")).to_have_text("idle")
    page.keyboard.down("Space")
    page.keyboard.press("KeyA")
    expect(advice).to_contain_text("Another key")
    expect(page.locator("#reports")).to_contain_text("Ctrl+Shift+Alt+Gui+A")

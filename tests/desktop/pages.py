"""Reading and playing the pages of `play` and `watch`."""

from playwright.sync_api import expect

from tests.fairness.referee import certainly_safe

PHONE = {"width": 390, "height": 720, "is_mobile": True}
PATIENT = ("--set", "MINES_FLAG_MS=1000")  # A busy machine must not turn a click into a hold.
# `expect` looks ever more seldom, and a game has many moves.
FACES_ONCE_OPEN = """async (name) => {
    const [key, began] = [document.querySelector(`[data-name="${name}"]`), Date.now()];
    while (!/[.1-8]/.test(key.dataset.text)) {
        if (Date.now() - began > 60_000) throw new Error(`${name} shows ${key.dataset.text}`);
        await new Promise((resume) => setTimeout(resume, 10));
    }
    return [...document.querySelectorAll(".key.cell")].map((cell) => cell.dataset.text).join("");
}"""
HOSTILE = """
from kmk.keys import make_key
base[2] = make_key(names=("<i>W</i>",))
base[3] = KC.LABK
"""


def key(page, name):
    return page.locator(f'.key[data-name="{name}"]')


def expect_screen(page, screen):
    expect(page.locator("body")).to_have_attribute("data-screen", screen)


def start_with_space(page):
    page.keyboard.down("Space")
    expect_screen(page, "mines")
    page.keyboard.up("Space")
    expect(key(page, "hide")).to_have_attribute("data-text", "Hide")


def cells(page):
    faces = page.locator(".key.cell").evaluate_all("keys => keys.map(key => key.dataset.text)")
    return "".join(faces)


def middle(element):
    box = element.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def win(hands, screen, columns=12, rows=3, mines=6, first=None):
    """By logic alone: taps on one page, and reads the other."""
    first = columns + 2 if first is None else first
    safe = [first]
    while safe:
        name = f"{min(safe) % columns},{min(safe) // columns}"
        hands(name)
        faces = screen.evaluate(FACES_ONCE_OPEN, name)
        board = [faces[y * columns :][:columns] for y in range(rows)]
        safe = faces.count("#") > mines and certainly_safe(board, mines)
        if faces.count("#") > mines and not safe:  # The ripple has yet to end.
            safe = [first]
    expect(key(screen, "new")).to_have_attribute("data-text", "Next")

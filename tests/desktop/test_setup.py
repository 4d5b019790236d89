"""`setup` in Chromium, through a pseudo-terminal."""

import re

from playwright.sync_api import expect

from tests.shapes.test_setup import LEDS, scrambled

from .test_page import PATIENT
from .test_watch import win


def test_a_scrambled_keyboard_is_taught_and_then_won(real_kmk, serve, open_page, tmp_path):
    (drive, _, rows, chains), port = scrambled(tmp_path / "drive"), tmp_path / "port"
    hands = open_page(serve("--drive", drive, "--serial", port))
    page = open_page(serve(drive, "--device", port, command="setup"))

    def tap(*slots):
        for slot in slots:
            hands.locator(f'.key[data-slot="{slot}"]').click()

    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    press("Start")
    expect(page.locator("#advice")).to_contain_text("top row")
    for row in rows[:3]:
        tap(*row, row[-1])
    expect(page.locator("#advice")).to_contain_text("row 4")
    press("No more rows")
    expect(page.locator("#advice")).to_contain_text("Hide")
    tap(*rows[3])
    expect(page.locator("#advice")).to_contain_text("that is lit")
    taught = 0
    for chain in chains.values():
        for slot in chain[: max(led for led in range(LEDS) if chain[led] is not None) + 1]:
            press("No key is lit") if slot is None else tap(slot)
            taught += slot is not None
            expect(page.locator(".role", has_text="LED")).to_have_count(taught)
    press("Try a game")
    expect(page.locator("body")).to_have_attribute("data-screen", "mines")
    press("Save")
    expect(page.locator("#notice")).to_contain_text("Saved as")
    expect(hands.locator("#reports li")).to_have_count(0)

    port = tmp_path / "after a reload"
    hands = open_page(serve("--drive", drive, "--serial", port, "--seed", "1", *PATIENT))
    page = open_page(serve("--device", port, command="watch"))
    press("Play")
    expect(page.locator("body")).to_have_attribute("data-screen", "mines")
    expect(hands.locator(f'.key[data-slot="{rows[0][7]}"]')).to_have_attribute(
        "style", re.compile("--led: rgb")
    )
    win(lambda name: tap(rows[int(name[2])][int(name[0])]), page, 8, 3, 4)

"""`setup` in Chromium, through a pseudo-terminal."""

import re

from playwright.sync_api import expect

from kmk_mines_desktop.sim.geometry import made_up_leds
from tests.drive.drives import plug_in
from tests.shapes.pupil import scrambled

from .pages import PATIENT, win

LIT = '.key[style*="--led: rgb"]'


def made_up_chains(kmk, drive):
    sim = plug_in(kmk, drive).sim
    leds = made_up_leds(sim.usb, sim.keys)
    in_order = sorted(leds, key=leds.get)
    return [[slot for slot in in_order if sim.keys[slot].side == side] for side in sim.halves]


def test_a_scrambled_keyboard_is_taught_clumsily_and_then_won(real_kmk, serve, open_page, tmp_path):
    (drive, _, rows, _), port = scrambled(tmp_path / "drive"), tmp_path / "port"
    hands = open_page(serve("--drive", drive, "--serial", port))
    page = open_page(serve(drive, "--device", port, command="setup"))
    places = set()

    def tap(*slots):
        for slot in slots:
            hands.locator(f'.key[data-slot="{slot}"]').click()

    def button(name):
        return page.get_by_role("button", name=name, exact=True)

    def press(name):
        """Twice, wherever the second click then lands."""
        button(name).dblclick(delay=20)
        boxes = "all => all.map((one) => JSON.stringify(one.getBoundingClientRect()))"
        places.add(tuple(page.locator("button").evaluate_all(boxes)))

    expect(page.locator("#drive")).to_have_text(str(drive))
    press("Start")
    expect(page.locator("#advice")).to_contain_text("top row")
    tap(*rows[0], rows[0][-1], *rows[2][:3])
    expect(page.locator(".key")).to_have_count(11)
    press("Redo this row")
    expect(page.locator(".key")).to_have_count(8)
    for row in rows[1:3]:
        tap(*row, row[-1])
    expect(page.locator("#advice")).to_contain_text("row 4")
    press("No more rows")
    expect(page.locator("#advice")).to_contain_text("Hide")
    tap(*rows[3])
    expect(page.locator("#help")).to_contain_text("LED 0 is lit")
    press("No key is lit")
    expect(page.locator("#help")).to_contain_text("LED 1 is lit")
    left, right = made_up_chains(real_kmk, drive)
    for taught, slot in enumerate([*left[1:], left[0], *right], 1):
        if slot == left[0]:  # Two LEDs are under no key. Then the one that was missed is back.
            for led in (15, 0):
                press("No key is lit")
                expect(page.locator("#help")).to_contain_text(f"LED {led} is lit")
        expect(hands.locator(f'{LIT}[data-slot="{slot}"]')).to_be_visible()
        tap(slot)
        expect(page.locator(".role", has_text="LED")).to_have_count(taught)
    press("Try a game")
    expect(page.locator("body")).to_have_attribute("data-screen", "mines")
    expect(hands.locator(LIT)).to_have_count(24 + 3)
    assert not (drive / "mines_layout.py").exists()
    press("Save")
    expect(page.locator("body")).to_have_attribute("data-screen", "saved")
    expect(hands.locator("#reports li")).to_have_count(0)
    assert len(places) == 1

    port = tmp_path / "after a reload"
    hands = open_page(serve("--drive", drive, "--serial", port, "--seed", "1", *PATIENT))
    page = open_page(serve("--device", port, command="watch"))
    button("Play").click()
    expect(page.locator("body")).to_have_attribute("data-screen", "mines")
    expect(hands.locator(f'.key[data-slot="{rows[0][7]}"]')).to_have_attribute(
        "style", re.compile("--led: rgb")
    )
    win(lambda name: tap(rows[int(name[2])][int(name[0])]), page, 8, 3, 4)

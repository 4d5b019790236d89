"""From install.html through `setup` to a game, with a fake port and a drive in the browser."""

from playwright.sync_api import expect

from tests.drive.drives import contents, plug_in, write
from tests.shapes.pupil import scrambled

from .fake_serial import attach
from .installer import Installer, add_a_drive, encoded
from .pages import expect_screen, win

OWN_LAYOUT = b"# An attempt of my own.\nrows = 3\n"


def test_a_keyboard_with_no_known_grid_is_taught_saved_and_won(site, open_page, stand_in, tmp_path):
    drive, _, rows, _ = scrambled(tmp_path / "CIRCUITPY", more="")
    desk = plug_in(stand_in, write(drive, {"mines_layout.py": OWN_LAYOUT}))
    port, add_the_port = attach(desk)
    page = open_page(site + "install.html", prepare=add_a_drive)
    owner, advice = Installer(page), page.locator("#advice")

    def tap(*slots):
        """The page has its turn after each, or the keyboard would take it for gone."""
        for slot in slots:
            desk.do(f"hold slot:{slot} 30; wait 30")
            answers, end_ms = len(port.sent), desk.sim.ms + 5000
            while len(port.sent) == answers:
                assert desk.sim.ms < end_ms
                page.wait_for_timeout(10)

    owner.choose(drive)
    assert "Press Install" in owner.press("That is not my keyboard").said
    owner.press("Install")
    installed = owner.contents()
    add_the_port(page)
    owner.button("That is not my keyboard").click()
    expect(page.locator("#drive")).to_have_text("CIRCUITPY")
    owner.button("Connect").click()
    expect(advice).to_contain_text("Press Start")
    owner.button("Start").click()
    expect(advice).to_contain_text("top row")
    for number, row in enumerate(rows[:3], 2):
        tap(*row, row[-1])
        expect(advice).to_contain_text(f"row {number}")
    owner.button("No more rows").click()
    expect(advice).to_contain_text("Hide")
    tap(*rows[3])
    expect(advice).to_contain_text("That is all")

    page.evaluate("fakeDrive.unplug()")
    owner.button("Save").click()
    expect(page.locator("#notice")).to_contain_text("Not saved: The drive has gone")
    page.evaluate("files => fakeDrive.plugIn(files)", encoded(installed))
    expect(owner.button("Save")).not_to_have_attribute("aria-disabled", "true")
    owner.button("Save").click()
    expect_screen(page, "saved")
    expect(page.locator("#notice")).to_contain_text("Saved as CIRCUITPY/mines_layout.py")
    page.wait_for_function("() => !fakeKeyboard.port.readable")
    saved = owner.contents()
    assert saved.pop("mines_layout.py.bak") == installed.pop("mines_layout.py") == OWN_LAYOUT
    assert saved.pop("mines_layout.py").startswith(b"# Taught") and saved == installed
    assert port.host.reports == []

    assert contents(owner.copy_to(drive)) == owner.contents()
    desk.do("restart")
    page.get_by_role("link", name="Open the game").click()
    owner.button("Connect").click()
    owner.button("Play").click()
    expect_screen(page, "mines")
    win(lambda name: desk.do(f"hold slot:{rows[int(name[2])][int(name[0])]} 5"), page, 8, 3, 4)

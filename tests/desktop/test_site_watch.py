"""The site's `watch`, with a simulated keyboard behind a fake Web Serial port."""

import re

from playwright.sync_api import expect

from tests.desk import Desk
from tests.watch.watcher import lightless

from .fake_serial import attach
from .pages import HOSTILE, expect_screen, key, win


def test_a_game_is_won_over_web_serial_after_each_kind_of_trouble(
    site, open_page, stand_in, tmp_path
):
    desk = Desk(stand_in, drive=lightless(tmp_path, HOSTILE), idle_seconds=120)
    port, prepare = attach(desk)
    page = open_page(site + "watch.html", prepare=prepare)
    advice, connect = page.locator("#advice"), page.get_by_role("button", name="Connect")
    expect(advice).to_contain_text("press Connect")

    page.evaluate("fakeKeyboard.isListed = false")
    connect.click()
    expect(page.locator("#complaints")).to_contain_text("No port was chosen")
    page.evaluate("Object.assign(fakeKeyboard, {isListed: true, isInUse: true})")
    connect.click()
    expect(advice).to_contain_text("Close any program that uses it")
    page.evaluate("fakeKeyboard.isInUse = false")
    expect(advice).to_contain_text("The keyboard is typing")
    expect(key(page, "2,0").locator(".legend")).to_have_text("<i>W</i>")

    page.evaluate("fakeKeyboard.unplug()")
    expect(advice).to_contain_text("Waiting for the keyboard to come back")
    desk.do("restart")
    page.evaluate("fakeKeyboard.plugIn()")
    page.get_by_role("button", name="Play").click()
    expect(key(page, "new")).to_have_attribute("data-text", "New")
    expect(page.get_by_role("img", name="Row 1, column 1: closed")).to_be_visible()
    win(lambda name: desk.do(f"hold {name} 5"), page)
    assert desk.sim.host.reports == []

    page.get_by_role("button", name="Hide").click()
    expect_screen(page, re.compile("awake|idle"))
    assert desk.do("tap Q").sim.host.reports == [[20], []]
    assert re.fullmatch(rb"(#mines [a-z]+;)+", port.sent)


def test_without_web_serial_it_names_the_command(site, open_page):
    def remove_serial(page):
        page.add_init_script("delete Navigator.prototype.serial")

    page = open_page(site + "watch.html", prepare=remove_serial)
    expect(page.locator("#advice")).to_contain_text("kmk-mines watch")
    expect(page.get_by_role("button", name="Connect")).to_be_hidden()
    expect(page.get_by_role("link", name="Install it")).to_have_attribute("href", "install.html")

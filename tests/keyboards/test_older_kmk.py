"""The same promises on every KMK since February 2023."""

import pytest

from tests.desk import F18, HYPER, Desk
from tests.older_kmk import COMMITS

from .own_keyboard import CORNE_ORDER, RGB, split_keyboard

JIGGLER = """
from kmk.keys import AX
def again():
    {action}
    keyboard.set_timeout(70, again)
keyboard.set_timeout(70, again)
"""
HOLD_TAP = "from kmk.modules.holdtap import HoldTap\nkeyboard.modules.append(HoldTap())\n"


def desk_with(kmk, folder, extra="", **options):
    return Desk(kmk, drive=split_keyboard(folder, extra=extra, **options))


@pytest.mark.parametrize(
    "key",
    [
        "KC.HYPR",
        "KC.LCTL(KC.RSFT(KC.LALT(KC.LGUI)))",
        "KC.HT(KC.A, KC.HYPR)",
        "KC.LM(1, KC.HYPR)",
    ],
)
def test_hyper_is_found_however_it_is_spelt(older_kmk, tmp_path, key):
    desk = desk_with(older_kmk, tmp_path, f"{HOLD_TAP}base[1] = {key}", link="pio")
    assert "to play, hold Hyper once idle, which is after 1 s\n" in desk.console
    assert desk.rest().do("hold 1,0 1100").win().do("wait 500").controls["new"] == "Next"
    assert [F18 in report for report in desk.received()] == [False, True, False, False]
    assert desk.do("tap hide; tap 11,0").received() == [[15], []]


def test_a_key_that_carries_hyper_is_not_hyper(older_kmk, tmp_path):
    desk = desk_with(older_kmk, tmp_path, "base[1] = KC.HYPR(KC.A)")
    assert desk.rest().do("hold 1,0 1100").received() == [[4, *HYPER], []]


def test_mouse_movement_stops_for_a_game_and_does_not_pile_up(any_kmk, tmp_path):
    desk = desk_with(any_kmk, tmp_path, JIGGLER.format(action="AX.X.move(keyboard, 100)"))
    assert desk.start().received() == []
    assert desk.do("wait 1000").sim.host.collect() == ([], 0)
    assert 1 <= desk.do("tap hide; wait 80").sim.host.collect()[1] <= 4


@pytest.mark.parametrize("key", ["KC.HYPR", "KC.HT(KC.A, KC.HYPR)"])
def test_a_key_that_the_keymap_taps_by_itself_does_not_cancel_a_start(any_kmk, tmp_path, key):
    keep_awake = JIGGLER.format(
        action="keyboard.process_key(KC.F12, not keyboard.keys_pressed & {KC.F12})"
    )
    desk = desk_with(any_kmk, tmp_path, f"{keep_awake}{HOLD_TAP}base[1] = {key}").rest()
    reports = desk.do("hold 1,0 1100").received()
    assert (desk.screen, set(sum(reports, []))) == ("mines", {69, F18, *HYPER})
    assert reports[-1] == []


def test_a_knob_turned_with_hyper_is_hyper_with_a_key(any_kmk, tmp_path):
    knob = """
from kmk.modules.encoder import EncoderHandler
encoder = EncoderHandler()
encoder.pins, encoder.map = ((board.KA, board.KB, None),), [((KC.X, KC.X),)] * 2
keyboard.modules.append(encoder)
"""
    desk = desk_with(any_kmk, tmp_path, knob).rest().do("down HYPR; wait 200; turn 0 1")
    assert desk.do("wait 1000").screen == "awake"
    assert desk.received()[:2] == [HYPER, [27, *HYPER]]


def test_the_leds_are_borrowed_and_given_back(older_kmk, tmp_path):
    extra = RGB.format(mode="STATIC") + CORNE_ORDER
    desk = desk_with(older_kmk, tmp_path, extra, mines="Mines(layout=LAYOUT)").do("wait 100")
    before = [desk.sim.led(slot) for slot in (0, 11)]
    during = [desk.start().do("wait 400").sim.led(0), desk.sim.led(11)]
    assert during[0] == during[1] != before[0]
    assert [desk.do("tap hide; wait 200").sim.led(0), desk.sim.led(11)] == before


def test_the_oled_of_either_extension_is_borrowed_and_given_back(older_kmk, tmp_path):
    peg = """
from kmk.extensions.peg_oled_display import Oled, OledData
keyboard.SCL, keyboard.SDA = board.SCL, board.SDA
corners = [{0: 0, 1: ["hi"]}] * 4
keyboard.extensions.append(Oled(OledData(None, *corners)))
"""
    display = """
from kmk.extensions.display import Display, TextEntry
from kmk.extensions.display.ssd1306 import SSD1306
keyboard.extensions.append(Display(SSD1306(sda=board.SDA, scl=board.SCL), [TextEntry("hi")]))
"""
    has_peg = (older_kmk.folder / "extensions/peg_oled_display.py").exists()
    drive = split_keyboard(tmp_path, extra=peg if has_peg else display)
    (drive / "boot_out.txt").write_text("Adafruit CircuitPython 8.2.9")
    desk = Desk(older_kmk, drive=drive, oled=True).do("wait 200")
    desk.sim.host.terminal_open = False
    before = desk.sim.usb.oled.picture().tobytes()
    assert desk.start().do("wait 500").sim.usb.oled.picture().tobytes() != before
    assert desk.do("tap hide; wait 300").sim.usb.oled.picture().tobytes() == before


# The last has ROW2COL the wrong way round, so a PolyKybd has no keys on it.
@pytest.mark.parametrize("older_kmk", COMMITS[:-1], indirect=True)
def test_the_keycaps_show_the_same_legends(older_kmk, real_kmk):
    def legends(kmk):
        desk = Desk(kmk, "split42")
        return [
            desk.do(step).legend(f"slot:{n}")
            for step in ("wait 50", "down level; wait 50", "wait 1")
            for n in range(35, -1, -5)
        ]

    assert legends(older_kmk) == legends(real_kmk)

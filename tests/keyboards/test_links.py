"""KMK's stock links, at 9600 baud, with LEDs on both halves."""

from random import Random

import pytest

from tests.desk import Desk
from tests.safety.test_link import lossy, true_rows, watch_far_keys

from .own_keyboard import CORNE_ORDER, LINKS, split_keyboard

LIT = f"{CORNE_ORDER}\nkeyboard.rgb_pixel_pin = board.LEDS"


def lit_split(kmk, folder, link, **options):
    drive = split_keyboard(folder, link=link, extra=LIT, mines="Mines(layout=LAYOUT)")
    return Desk(kmk, drive=drive, **options)


@pytest.mark.parametrize("link", LINKS)
def test_every_link_plays_a_whole_game(kmk, tmp_path, link, usb):
    desk = lit_split(kmk, tmp_path, link, usb=usb).start().do("wait 300")
    assert any(desk.sim.led(0 if usb == "right" else 11)) == ("one wire" not in link)
    desk.open("6,1")
    assert desk.rows == true_rows(desk)
    assert desk.win().do("wait 2000").controls["new"] == "Next"
    assert desk.do("tap hide; wait 100; tap 0,0; tap 11,0").received() == [[4], [], [15], []]


@pytest.mark.parametrize("link", ["uart", "pio"])
@pytest.mark.parametrize("fault", ["noise", "left stalls", "right stalls", "restart"])
def test_the_picture_is_right_a_second_after_a_fault(kmk, tmp_path, link, fault):
    desk = lit_split(kmk, tmp_path, link).start().do("wait 300")
    events = watch_far_keys(desk)
    desk.do("down 9,1; wait 100; up 9,1; wait 20")
    if fault == "noise":
        desk.sim.wires["left"].fault = lossy(Random(3))
        desk.do("wait 3000").sim.wires["left"].fault = None
    elif fault == "restart":
        desk.sim.far.boot()
    else:
        desk.sim.halves[fault.split()[0]].chip.ahead_us = 500_000
        desk.do("wait 500")
    assert desk.do("wait 1000").rows == true_rows(desk)
    assert any(desk.sim.led(41))
    assert (len(events), desk.sim.far.restarts, desk.sim.usb.restarts) == (2, 0, 0)


def test_a_half_without_lights_still_ignores_its_keys_in_a_game(real_kmk, tmp_path):
    desk = Desk(real_kmk, drive=split_keyboard(tmp_path, extra="base[11] = KC.RESET"))
    assert desk.start().open("11,0").sim.far.restarts == 0


def test_a_half_without_the_module_keeps_typing(real_kmk, tmp_path):
    mines = 'Mines() if __import__("supervisor").runtime.usb_connected else Layers()'
    desk = Desk(real_kmk, drive=split_keyboard(tmp_path, mines=mines)).start().do("wait 3000")
    desk.sim.far.chip.ahead_us = 900_000
    assert desk.do("wait 1000").open("9,1").cell("9,1") == "."
    assert desk.do("tap hide; tap 11,0").received() == [[15], []]
    assert desk.sim.far.restarts == 0

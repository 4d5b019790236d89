"""KMK's stock links, at 9600 baud, with LEDs on both halves."""

from random import Random

import pytest

from kmk_mines_desktop.sim.drive import Drive
from kmk_mines_desktop.sim.parts.usb import Host
from kmk_mines_desktop.sim.simulator import Setup, Simulator
from tests.desk import Desk, changed_keymap
from tests.safety.far_half import true_rows, watch_far_keys
from tests.safety.mashing import lossy

from .own_keyboard import LINKS, lit_keyboard, split_keyboard


def lit_split(kmk, folder, link, **options):
    return Desk(kmk, drive=lit_keyboard(folder, link), **options)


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


def test_it_does_from_the_moment_of_the_start_and_in_every_game(real_kmk, tmp_path):
    desk = Desk(real_kmk, drive=split_keyboard(tmp_path, extra="base[11] = KC.RESET"))
    for _ in range(2):
        assert desk.rest().do("hold HYPR 1020; tap 11,0; tap hide").sim.far.restarts == 0
    assert desk.do("wait 100; hold 11,0 2").sim.far.restarts


def test_and_after_it_has_restarted_in_a_game(real_kmk, tmp_path):
    desk = Desk(real_kmk, drive=split_keyboard(tmp_path, extra="base[11] = KC.RESET")).start()
    desk.do("wait 500").sim.far.boot()
    assert desk.do("wait 2000").open("11,0").sim.far.restarts == 0


@pytest.mark.parametrize("key", ["RESET", "BOOTLOADER", "RELOAD"])
def test_on_a_half_that_cannot_be_told_a_reset_key_needs_a_long_hold(any_kmk, tmp_path, key):
    extra = f"base[40], keyboard.keymap[1][11] = KC.MO(1), KC.{key}"
    desk = Desk(any_kmk, drive=split_keyboard(tmp_path, link="one wire", extra=extra)).start()
    desk.do("down level; wait 200; tap 11,0; wait 1000; hold 11,0 1900; wait 500")
    assert desk.sim.far.restarts == 0
    assert desk.do("down 11,0; wait 2010").sim.far.restarts == 1


def test_a_half_without_the_module_keeps_typing(real_kmk, tmp_path):
    mines = 'Mines() if __import__("supervisor").runtime.usb_connected else Layers()'
    desk = Desk(real_kmk, drive=split_keyboard(tmp_path, mines=mines)).start().do("wait 3000")
    desk.sim.far.chip.ahead_us = 900_000
    assert desk.do("wait 1000").open("9,1").cell("9,1") == "."
    assert desk.do("tap hide; tap 11,0").received() == [[15], []]
    assert desk.sim.far.restarts == 0


def test_the_corne_has_one_wire_and_the_simulator_knows_which(kmk, tmp_path):
    assert "two-way link" in Desk(kmk, "corne").console
    assert "one-way link" in Desk(kmk, "corne", one_wire="one_way").console
    drive = changed_keymap(tmp_path)
    assert Desk(kmk, "corne", drive=drive).do("tap P").received() == [[19], []]
    board = drive / "boards/corne.py"
    board.write_text(board.read_text().replace("pin.GPIO0", "pin.GPIO1"))
    assert Desk(kmk, "corne", drive=drive).do("tap P").received() == []


def test_the_corne_types_once_a_slow_computer_has_set_it_up(kmk, usb):
    host = Host()
    host.is_ready = False
    setup = Setup(Drive.shipped(kmk), usb, settings={"MINES_BOARD": "corne"}, host=host)
    sim = Simulator(setup, lambda printed: None)
    sim.wait(3000)
    host.is_ready = True
    sim.wait(300)
    host.collect()
    for slot in (1, 10):
        for closed in (True, False):
            sim.switch(slot, closed)
            sim.wait(30)
    assert host.collect()[0] == [[20], [], [19], []]


def without_a_ring(kmk, folder, version):
    drive = lit_keyboard(folder, "pio")
    (drive / "boot_out.txt").write_text(f"Adafruit CircuitPython {version}")
    return Desk(kmk, drive=drive)


@pytest.mark.parametrize("version", ["9.0.5", "9.2.3"])
def test_without_a_ring_nothing_loads_while_idle_and_both_halves_play(kmk, tmp_path, version):
    desk = without_a_ring(kmk, tmp_path, version)
    loads = desk.loads()
    assert "before CircuitPython 9.2.4" in desk.console
    assert desk.rest().do("wait 500").screen == "idle" and loads == []
    assert desk.start().do("wait 300").open("6,1").rows == true_rows(desk)
    assert desk.win().do("tap hide; tap 11,0").received() == [[15], []]


def test_without_a_ring_a_release_that_a_pause_loses_sticks_no_key(kmk, tmp_path):
    desk = without_a_ring(kmk, tmp_path, "9.1.4").do("down 6,0; wait 20")
    desk.sim.usb.chip.ahead_us = 300_000
    desk.do("down 7,0; wait 20; down 8,0; wait 20; up 6,0; up 7,0; up 8,0; wait 400")
    assert desk.received()[-1] == []

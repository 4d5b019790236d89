from random import Random

import pytest

from tests.desk import Desk, changed_keymap

from .far_half import true_rows, watch_far_keys
from .mashing import lossy


def test_the_link_is_silent_while_awake(kmk):
    desk = Desk(kmk, idle_seconds=60).do("wait 100")
    before = [wire.bytes_sent for wire in desk.sim.wires.values()]
    desk.do("wait 5000; tap A")
    assert [wire.bytes_sent for wire in desk.sim.wires.values()] == [before[0] + 8, before[1]]


@pytest.mark.parametrize("seed", range(4))
def test_damaged_traffic_is_no_key_and_heals_within_a_second(kmk, seed):
    desk = Desk(kmk, seed=seed).start()
    events = watch_far_keys(desk)
    desk.sim.wires["left"].fault = lossy(Random(seed))
    desk.do("tap 9,1; wait 700; tap new; tap 12,2; wait 2000")
    desk.sim.wires["left"].fault = None
    assert desk.do("wait 1000").rows_on_glass() == true_rows(desk)
    assert desk.rows == true_rows(desk)
    assert (len(events), desk.sim.far.restarts) == (6, 0)


@pytest.mark.parametrize("side", ["left", "right"])
def test_a_stall_on_either_half_heals_within_a_second(kmk, side):
    desk = Desk(kmk).start().do("down 9,1; wait 60; up 9,1; wait 5")
    desk.sim.halves[side].chip.ahead_us = 500_000
    assert desk.do("wait 1500").rows_on_glass() == true_rows(desk)
    assert desk.cell("9,1") == "."
    assert desk.sim.far.restarts == 0


def test_the_other_half_restarting_gets_the_picture_back(kmk, usb):
    desk = Desk(kmk, usb=usb).start().open("7,1")
    desk.sim.far.boot()
    assert desk.do("wait 1000").rows_on_glass() == true_rows(desk)


def test_the_other_half_returns_to_its_legends_after_two_seconds_of_silence(kmk):
    desk = Desk(kmk).start()
    desk.sim.wires["left"].cut()
    assert desk.do("wait 1900").legend("P") != "P"
    assert desk.do("wait 200").legend("P") == "P"


def test_a_stalled_usb_half_loses_no_key_of_the_other(kmk):
    desk = Desk(kmk)
    desk.sim.usb.chip.ahead_us = 900_000
    desk.do("tap Y; tap U; tap I; tap O; tap P; tap H; tap J; wait 100")
    assert desk.received()[::2] == [[28], [24], [12], [18], [19], [11], [13]]


def test_on_a_one_way_link_every_key_plays_and_the_console_shows_the_board(kmk, usb):
    desk = Desk(kmk, usb=usb, one_way=True).start().flag("0,0", "13,3").open("7,1")
    assert desk.rows == true_rows(desk)
    assert desk.cell("7,1") == "."
    assert desk.do("tap hide; tap A; tap P").received() == [[4], [], [19], []]


def test_a_release_whose_press_was_lost_never_reaches_kmk(real_kmk, tmp_path):
    changes = """
        from kmk.modules.tapdance import TapDance
        keyboard.modules.append(TapDance())
        base[13] = KC.TD(KC.A, KC.B)
    """
    desk = Desk(real_kmk, drive=changed_keymap(tmp_path, changes)).start()
    desk.sim.wires["right"].cut()
    desk.do("down 13,0; wait 20; tap hide").sim.wires["right"].fault = None
    assert desk.do("up 13,0; wait 20; tap P").received() == [[19], []]
    assert desk.sim.usb.restarts == 0

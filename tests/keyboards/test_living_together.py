"""Mines beside the other things that a keymap does."""

import pytest

from tests.desk import Desk, changed_keymap

from .own_keyboard import RGB, lit_keyboard, split_keyboard

B = [[5], []]
SWITCH = """
keyboard.keymap[1] = [KC.B] + [KC.TRNS] * 41
base[38], base[39] = KC.MO(1), KC.MINES
"""


@pytest.mark.parametrize("ms", [3000, 62_000])
def test_a_latching_switch_still_counts_after_a_game(any_kmk, tmp_path, ms):
    desk = Desk(any_kmk, drive=split_keyboard(tmp_path, extra=SWITCH))
    desk.do("down slot:38; wait 3000").sim.jump(ms - 3000)
    assert desk.do("wait 50; tap slot:39; wait 500").screen == "mines"
    assert desk.do("tap hide; wait 200; tap slot:0").received() == B
    assert desk.do("up slot:38; wait 50; tap slot:0").received() == [[4], []]


def test_a_latching_switch_blocks_no_idling_no_start_and_no_save(kmk, tmp_path):
    desk = Desk(kmk, drive=split_keyboard(tmp_path, extra=SWITCH), save="yes")
    assert desk.do("down slot:38; wait 58000").screen == "awake"
    desk.do("wait 2000").start().win().do("wait 1500")
    assert desk.nvm.writes
    assert desk.do("tap hide; wait 200; tap slot:0").received() == B


def test_a_layer_key_let_go_in_the_game_stays_up(kmk, tmp_path):
    desk = Desk(kmk, drive=split_keyboard(tmp_path, extra=SWITCH))
    desk.do("down slot:38; wait 50; tap slot:39; wait 500; up slot:38; wait 50; tap hide")
    assert desk.do("wait 200; tap slot:0").received() == [[4], []]


def test_a_layer_key_with_a_modifier_does_not_come_back_after_a_game(any_kmk, tmp_path):
    extra = SWITCH + "base[38] = KC.LM(1, KC.RCTL)"
    desk = Desk(any_kmk, drive=split_keyboard(tmp_path, extra=extra))
    assert desk.do("down slot:38; wait 50; tap slot:39; wait 500").screen == "mines"
    desk.received()
    assert desk.do("tap hide; wait 200; tap slot:0; up slot:38; wait 50").received() == [[4], []]


def test_a_running_macro_sends_no_note_and_switches_no_layer_in_a_game(real_kmk, tmp_path):
    macro = """
from kmk.modules.macros import Delay, Macros, Tap
import usb_midi
from kmk.keys import make_key
keyboard.modules.append(Macros())
send = lambda *_: usb_midi.ports[1].write(b"note")
note = make_key(("NOTE",), on_press=send, on_release=send)
base[2] = KC.MACRO(Delay(1000), Tap(note), Tap(KC.TG(1)), blocking=False)
"""
    desk = Desk(real_kmk, drive=split_keyboard(tmp_path, extra=SWITCH + macro))
    desk.do("tap slot:2; tap slot:39; wait 1500; tap hide; wait 200; tap slot:0")
    assert desk.sim.host.collect() == ([[4], []], 0)
    assert desk.do("tap slot:2; wait 1500; tap slot:0").sim.host.collect() == (B, 2)


def test_a_knob_switches_the_leds_off_behind_an_idle_style(real_kmk, tmp_path):
    knob = """
from kmk.keys import make_key
turn = lambda: keyboard.tap_key(KC.RGB_TOG)
base[0] = make_key(("LATER",), on_press=lambda *_: keyboard.set_timeout(2500, turn))
"""
    drive = split_keyboard(tmp_path, extra=RGB.format(mode="STATIC") + knob)
    desk = Desk(real_kmk, drive=drive, idle_style="pulse").do("tap slot:0; wait 3000")
    for script in ("wait 100", "tap slot:3; wait 200"):
        desk.do(script)
        assert not any(any(desk.sim.usb.led(led)) for led in range(27))


@pytest.mark.parametrize("then", ["wait 2000; tap slot:2", "hold MO(1) 100"])
def test_a_key_that_the_keymap_changes_gets_its_new_legend(kmk, tmp_path, then):
    swap = """
    from kmk.keys import make_key
    base[0] = make_key(names=("SWAP",), on_press=lambda *_: base.__setitem__(1, KC.Z))
    """
    desk = Desk(kmk, "split42", drive=changed_keymap(tmp_path, swap)).do("tap slot:0")
    assert desk.do(f"{then}; wait 300").legend("slot:1") == "Z"


def test_all_goes_dark_while_the_computer_sleeps(kmk, tmp_path):
    desk, lit = Desk(kmk), Desk(kmk, drive=lit_keyboard(tmp_path), idle_style="eden")
    for each in (desk, lit):
        each.start().open("1,1").sim.host.is_ready = False
        assert each.do("wait 500").screen == "idle"
    assert not any(desk.keycap(key).lit for key in ("1,1", "12,1"))
    assert not any(any(lit.sim.led(slot)) for slot in range(42))
    desk.sim.host.is_ready = True
    assert all(desk.do("wait 200").keycap(key).lit for key in ("1,1", "12,1"))
    assert desk.start().cell("1,1") == "."

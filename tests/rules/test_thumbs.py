"""The start with two thumbs, on a keymap with neither Hyper nor KC.MINES."""

from random import Random

import pytest

from tests.desk import HYPER, Desk
from tests.keyboards.own_keyboard import split_keyboard
from tests.safety.test_faults import break_method

THUMB_KEYS = "base[36], base[41] = KC.LGUI, KC.SPC\n"
NO_HYPER = THUMB_KEYS + "base[1] = KC.B\n"
GUI, SPACE = 227, 44


def idle_desk(kmk, folder, extra=NO_HYPER, link="one wire", **options):
    return Desk(kmk, drive=split_keyboard(folder, link=link, extra=extra), **options).rest()


@pytest.mark.parametrize(("first", "second"), [("hide", "new"), ("new", "hide")])
@pytest.mark.parametrize("link", ["one wire", "pio"])
def test_both_held_for_a_second_start_a_game_unseen(kmk, tmp_path, usb, link, first, second):
    desk = idle_desk(kmk, tmp_path, link=link, usb=usb)
    assert desk.do(f"down {first}; wait 60; down {second}; wait 980").screen != "mines"
    assert desk.do("wait 40").screen == "mines"
    assert desk.do("wait 5000; up hide; up new; wait 100").screen == "mines"
    assert desk.win().do("wait 500").controls["new"] == "Next"
    assert desk.do("tap hide; tap new").received() == [[SPACE], []]


def test_one_alone_is_typed_within_80_ms(kmk, tmp_path):
    desk = idle_desk(kmk, tmp_path)
    assert desk.do("down hide; wait 70").received() == []
    assert desk.do("wait 10").received() == [[GUI]]
    assert desk.do("down new; wait 1500").received() == [[SPACE, GUI]]
    assert desk.screen == "awake"


@pytest.mark.parametrize(
    ("script", "reports"),
    [
        ("down hide; wait 10; up hide", [[GUI], []]),
        ("down hide; wait 10; down A", [[GUI], [4, GUI]]),
        ("down new; wait 20; down hide; wait 500; up hide", [[SPACE], [SPACE, GUI], [SPACE]]),
        ("down hide; down new; wait 900; down A", [[GUI], [SPACE, GUI], [4, SPACE, GUI]]),
    ],
)
def test_any_other_event_lets_them_through_at_once_and_in_order(kmk, tmp_path, script, reports):
    desk = idle_desk(kmk, tmp_path)
    assert desk.do(script).do("wait 4").received() == reports
    assert desk.do("wait 1500").screen != "mines"


@pytest.mark.parametrize("options", [{"idle_style": "iddqd"}, {"start": "key"}])
def test_where_a_setting_bars_it_they_are_never_held_back(kmk, tmp_path, options):
    desk = idle_desk(kmk, tmp_path, **options)
    assert desk.do("down hide; wait 2").received() == [[GUI]]


def test_nor_while_awake_or_where_the_game_cannot_be_seen(kmk, tmp_path):
    desk = idle_desk(kmk, tmp_path).do("tap A")
    assert desk.do("down hide; wait 2; up hide; wait 2").received() == [[4], [], [GUI], []]
    desk.sim.host.terminal_open = False
    assert desk.rest().do("down hide; wait 2").received() == [[GUI]]


@pytest.mark.parametrize("extra", [THUMB_KEYS, NO_HYPER + "base[2] = KC.MINES"])
def test_a_keymap_with_another_start_needs_the_setting(kmk, tmp_path, extra):
    assert idle_desk(kmk, tmp_path, extra).do("down hide; wait 2").received() == [[GUI]]
    desk = idle_desk(kmk, tmp_path, extra, start="thumbs")
    assert desk.do("down hide; down new; wait 1100").screen == "mines"


def test_with_the_setting_hyper_is_just_hyper(kmk, tmp_path):
    desk = idle_desk(kmk, tmp_path, THUMB_KEYS, start="thumbs")
    assert desk.do("hold HYPR 1200").received() == [HYPER, []]


def test_a_hyper_that_only_a_macro_gives_still_starts_a_game(real_kmk, tmp_path):
    macro = """
from kmk.modules.macros import Macros, Press, Release
keyboard.modules.append(Macros())
base[1] = KC.MACRO(on_press=[Press(KC.HYPR)], on_release=[Release(KC.HYPR)], blocking=False)
"""
    assert idle_desk(real_kmk, tmp_path, macro).do("hold slot:1 1100").screen == "mines"


def test_hold_taps_under_the_thumbs_start_a_game_or_tap(any_kmk, tmp_path):
    hold_taps = """
from kmk.modules.holdtap import HoldTap
keyboard.modules.append(HoldTap())
base[36], base[41] = KC.HT(KC.ESC, KC.LCTL), KC.LT(1, KC.SPC)
"""
    desk = idle_desk(any_kmk, tmp_path, NO_HYPER + hold_taps)
    assert desk.do("tap hide").received() == [[41], []]
    assert desk.rest().do("down hide; down new; wait 1100; up hide; up new").screen == "mines"
    assert desk.do("wait 20; tap hide; tap A").received() == [[4], []]


@pytest.mark.parametrize("method", ["keeps", "is_complete"])
def test_a_fault_meanwhile_loses_no_key(kmk, tmp_path, method):
    desk = idle_desk(kmk, tmp_path).do("down hide; wait 5")
    break_method(desk.gate.thumbs, method, MemoryError())
    assert desk.do("wait 5; up hide; tap A").received() == [[GUI], [], [4], []]


@pytest.mark.parametrize("seed", range(3))
def test_short_of_a_start_typing_is_as_without_mines(kmk, tmp_path, seed):
    def type_at_random(mines):
        drive = split_keyboard(tmp_path, link="one wire", extra=NO_HYPER, mines=mines)
        desk, chance = Desk(kmk, drive=drive), Random(seed)
        for _ in range(12):
            desk.do("wait 1150")
            slots = chance.sample([36, 41, 36, 41, 0], 3)
            for slot, closed in [(slot, closed) for closed in (True, False) for slot in slots]:
                desk.sim.switch(slot, closed)
                desk.sim.wait(chance.choice([10, 40, 120]))
        return desk.received()

    assert type_at_random("Mines()") == type_at_random("Layers()")

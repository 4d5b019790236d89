"""The start with two keys, on a keymap with neither Hyper nor KC.MINES."""

import pytest

from tests.desk import F18, HYPER, Desk
from tests.keyboards.own_keyboard import split_keyboard

LSFT, RSFT, GUI, SPACE = 225, 229, 227, 44
NO_HYPER = "base[1], base[36], base[41] = KC.B, KC.LGUI, KC.SPC\n"
SHIFTS = NO_HYPER + "base[24], base[35] = KC.LSFT, KC.RSFT\n"
HOLD_TAPS = "from kmk.modules.holdtap import HoldTap\nkeyboard.modules.append(HoldTap())\n"
LAYER_AND_DEAD_KEY = NO_HYPER + "base[37], keyboard.keymap[1][5] = KC.MO(1), KC.NO\n"
BOTH = "down slot:24; wait 60; down slot:35"
LET_GO = "up slot:24; up slot:35; wait 50"


def desk_with(kmk, folder, extra=SHIFTS, link="one wire", start_keys=None, **options):
    layout = f"layout=Layout(12, 3, (36, 37, 40, 41), start={start_keys})" * bool(start_keys)
    drive = split_keyboard(folder, link=link, extra=extra, mines=f"Mines({layout})")
    return Desk(kmk, drive=drive, **options)


@pytest.mark.parametrize("is_idle", [False, True])
@pytest.mark.parametrize("link", ["one wire", "pio"])
def test_both_shifts_start_a_game_idle_or_not(kmk, tmp_path, usb, link, is_idle):
    desk = desk_with(kmk, tmp_path, link=link, usb=usb)
    assert "to play, hold both Shifts" in desk.console
    desk.rest() if is_idle else desk.do("tap A").received()
    assert desk.do(f"{BOTH}; wait 980").received() == [[LSFT], [LSFT, RSFT]]
    assert desk.screen == "awake"
    assert desk.do("wait 50").screen == "mines"
    assert desk.do(f"wait 5000; {LET_GO}").win().do("wait 500").controls["new"] == "Next"
    assert desk.do("tap hide; tap new").received() == [[], [SPACE], []]


@pytest.mark.parametrize("options", ["", ", prefer_hold=False, tap_interrupted=True"])
def test_so_do_two_hold_taps_that_give_shift(any_kmk, tmp_path, options):
    keys = f"base[24], base[35] = [KC.HT(key, KC.LSFT{options}) for key in (KC.F, KC.J)]"
    desk = desk_with(any_kmk, tmp_path, NO_HYPER + HOLD_TAPS + keys)
    assert desk.do(f"{BOTH}; wait 1050").screen == "mines"
    assert {key for report in desk.do(LET_GO).received() for key in report} == {LSFT}
    assert desk.do("tap hide; tap slot:24").received() == [[9], []]


@pytest.mark.parametrize(
    "script",
    [
        f"{BOTH}; wait 500; tap A",
        "down slot:24; tap A; down slot:35",
        f"down A; {BOTH}; up A",
        f"{BOTH}; wait 900; up slot:24",
    ],
)
def test_typing_meanwhile_or_letting_go_starts_nothing(kmk, tmp_path, script):
    assert desk_with(kmk, tmp_path).do(f"{script}; wait 1500").screen != "mines"


def test_a_shift_that_is_pressed_again_counts_from_then(kmk, tmp_path):
    desk = desk_with(kmk, tmp_path).do(f"{BOTH}; wait 700; up slot:24; wait 50; down slot:24")
    assert (desk.do("wait 900").screen, desk.do("wait 150").screen) == ("awake", "mines")


@pytest.mark.parametrize("other", ["KC.LCTL", "KC.MS_LT", "KC.MB_LMB"])
def test_on_a_layer_where_they_are_no_shifts_they_start_nothing(any_kmk, tmp_path, other):
    layer = f"""
from kmk.modules.mouse_keys import MouseKeys
keyboard.modules.append(MouseKeys())
base[2], keyboard.keymap[1][35] = KC.TG(1), {other}
"""
    desk = desk_with(any_kmk, tmp_path, SHIFTS + layer)
    assert desk.do(f"tap slot:2; {BOTH}; wait 1500").screen == "awake"


@pytest.mark.parametrize("key", ["KC.HYPR", "KC.MINES"])
def test_a_keymap_with_another_start_leaves_its_shifts_alone(kmk, tmp_path, key):
    desk = desk_with(kmk, tmp_path, f"{SHIFTS}base[2] = {key}")
    assert desk.rest().do(f"{BOTH}; wait 1500").screen == "awake"


def test_a_layout_names_a_layer_key_and_one_that_does_nothing_there(kmk, tmp_path):
    desk = desk_with(kmk, tmp_path, LAYER_AND_DEAD_KEY, start_keys=(37, 5))
    assert desk.do("down slot:37; wait 200; down slot:5; wait 1050").screen == "mines"
    assert desk.do("up slot:37; up slot:5; tap hide; tap slot:5").received() == [[9], []]


@pytest.mark.parametrize("key", ["KC.X", 'KC.MACRO("ls")'])
def test_once_those_keys_type_they_start_nothing(real_kmk, tmp_path, key):
    macros = "from kmk.modules.macros import Macros\nkeyboard.modules.append(Macros())\n"
    extra = f"{LAYER_AND_DEAD_KEY}{macros}keyboard.keymap[1][5] = {key}"
    desk = desk_with(real_kmk, tmp_path, extra, start_keys=(37, 5))
    assert desk.do("down slot:37; wait 200; down slot:5; wait 1500").screen == "awake"
    assert desk.received()


@pytest.mark.parametrize("slots", [(5, 5), (5, 42), (1, 2, 3), "'ab'", 7])
def test_a_bad_pair_is_named_and_the_shifts_count(stand_in, tmp_path, slots):
    desk = desk_with(stand_in, tmp_path, start_keys=slots)
    assert "start= must be two different slots from 0 to 41" in desk.console
    assert desk.do(f"{BOTH}; wait 1050").screen == "mines"


def test_with_one_shift_the_console_says_what_to_add(stand_in, tmp_path):
    desk = desk_with(stand_in, tmp_path, NO_HYPER + "base[24] = KC.LSFT")
    assert "put KC.MINES in the keymap, or run `kmk-mines watch`" in desk.console


def test_behind_iddqd_they_start_a_game_only_while_awake(kmk, tmp_path):
    desk = desk_with(kmk, tmp_path, idle_style="iddqd").rest()
    assert desk.do(f"{BOTH}; wait 1500; {LET_GO}").screen == "awake"
    assert desk.do(f"{BOTH}; wait 1050").screen == "mines"


def test_with_start_set_to_key_they_start_nothing(kmk, tmp_path):
    assert desk_with(kmk, tmp_path, start="key").do(f"{BOTH}; wait 1500").screen == "awake"


def test_thumbs_start_from_idle_and_meanwhile_do_what_they_do(kmk, tmp_path):
    desk = desk_with(kmk, tmp_path, SHIFTS + "base[2] = KC.HYPR", start="thumbs")
    thumbs, let_go = "down hide; wait 2; down new; wait 1100", "up hide; up new; wait 50"
    assert desk.do(f"{thumbs}; {let_go}").screen == "awake"
    desk.received()
    assert desk.rest().do("hold HYPR 1200").received() == [HYPER, []]
    assert desk.rest().do(thumbs).screen == "mines"
    assert desk.received() == [[GUI], [SPACE, GUI], [SPACE, F18, GUI], [SPACE, GUI], []]


def test_a_hyper_that_only_a_macro_gives_still_starts_a_game(real_kmk, tmp_path):
    macro = """
from kmk.modules.macros import Macros, Press, Release
keyboard.modules.append(Macros())
base[1] = KC.MACRO(on_press=[Press(KC.HYPR)], on_release=[Release(KC.HYPR)], blocking=False)
"""
    assert desk_with(real_kmk, tmp_path, macro).rest().do("hold slot:1 1100").screen == "mines"


def test_two_layer_taps_from_idle_are_timed_as_plain_kmk_times_them(real_kmk, tmp_path):
    keys = """
keyboard.keymap.append([KC.F1] + [KC.TRNS] * 41)
base[1], base[36], base[41] = KC.B, KC.LT(1, KC.ESC), KC.LT(2, KC.ENT)
"""
    desk = desk_with(real_kmk, tmp_path, HOLD_TAPS + keys).rest()
    desk.do("down hide; wait 30; down new; wait 700; tap slot:0; up new; up hide; wait 100")
    assert desk.received() == [[58], []]
    assert desk.rest().do("hold new 340; wait 500").received() == []


def test_a_shortcut_on_the_thumbs_is_only_a_shortcut(kmk, tmp_path):
    desk = desk_with(kmk, tmp_path, NO_HYPER + "base[36], base[41] = KC.LCTL, KC.RGHT").rest()
    assert desk.do("down hide; wait 40; down new; wait 800").received() == [[224], [79, 224]]
    assert desk.do("wait 400; up new; wait 9; up hide; tap A").received() == [[224], [], [4], []]

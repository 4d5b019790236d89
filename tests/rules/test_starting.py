import pytest

from tests.desk import F18, HYPER, HYPER_START, Desk, changed_keymap

HYPER_SLOT = 21
MODULES = """
from kmk.modules.combos import Chord, Combos
from kmk.modules.holdtap import HoldTap
from kmk.modules.sticky_keys import StickyKeys
from kmk.modules.tapdance import TapDance
combos = Combos()
keyboard.modules += [combos, HoldTap(), TapDance(), StickyKeys()]
"""


def test_the_game_appears_after_a_second_while_hyper_is_still_down(kmk, board, usb):
    desk = Desk(kmk, board, usb=usb).rest().do("down HYPR; wait 990")
    assert (desk.screen, desk.received()) == ("awake", [HYPER])
    assert desk.do("wait 20").screen == "mines"
    assert desk.received() == [[F18, *HYPER], HYPER, []]
    desk.do("wait 1000; up HYPR; wait 100")
    assert set("".join(desk.rows)) == {"#"}
    assert desk.do("tap hide").received() == []


def test_a_short_press_wakes_the_keyboard_and_reaches_the_computer(kmk, board):
    desk = Desk(kmk, board).rest().do("hold HYPR 900")
    assert (desk.screen, desk.received()) == ("awake", [HYPER, []])


def test_another_key_cancels_the_start_and_both_arrive_in_order(kmk):
    desk = Desk(kmk).rest().do("down HYPR; wait 500; tap A; wait 1000; up HYPR; wait 60")
    assert (desk.screen, desk.received()) == ("awake", [HYPER, [4, *HYPER], HYPER, []])


def test_while_awake_hyper_is_just_hyper(kmk):
    desk = Desk(kmk).do("down HYPR; wait 5")
    assert desk.received() == [HYPER]
    assert desk.do("wait 3000").screen == "awake"


def test_the_console_says_how_to_start(stand_in):
    console = Desk(stand_in, idle_seconds=None).console
    assert "to play, hold Hyper once idle, which is after 120 s, or press KC.MINES" in console


def test_from_idle_the_computer_has_hyper_at_once_for_a_click(kmk):
    assert Desk(kmk).rest().do("down HYPR; wait 5").sim.host.keys_down == HYPER


@pytest.mark.parametrize("modifier, usage", [("LGUI", 227), ("LALT", 226), ("LCTL", 224)])
def test_only_gui_and_alt_are_masked(kmk, tmp_path, modifier, usage):
    desk = Desk(kmk, drive=changed_keymap(tmp_path, "base[0] = KC.MINES"))
    mask = [] if modifier == "LCTL" else [[F18, usage], [usage]]
    assert desk.do(f"down {modifier}; wait 5; tap slot:0").received() == [[usage], *mask, []]


def test_four_hold_taps_that_give_a_modifier_each_are_not_hyper(real_kmk, tmp_path):
    keys = (
        "base[:4] = [KC.HT(KC.A, KC[m], prefer_hold=False) for m in 'LCTL LSFT LALT LGUI'.split()]"
    )
    desk = Desk(real_kmk, drive=changed_keymap(tmp_path, MODULES + keys)).rest()
    desk.do("; ".join(f"down slot:{slot}" for slot in range(4))).do("wait 3000")
    assert (desk.screen, desk.received()[-1]) == ("awake", HYPER)


def test_hyper_after_a_waking_key_is_just_hyper(kmk):
    desk = Desk(kmk).rest().do("tap A; hold HYPR 1500")
    assert (desk.screen, desk.received()) == ("awake", [[4], [], HYPER, []])


def test_a_hold_that_begins_just_as_the_keyboard_goes_idle_starts_or_types(kmk):
    for ms in range(995, 1025, 2):
        desk = Desk(kmk).do(f"wait {ms}")
        was_idle = desk.screen == "idle"
        desk.do("hold HYPR 1100")
        outcome = desk.screen, desk.received()
        assert (
            outcome == ("mines", HYPER_START) or not was_idle and outcome == ("awake", [HYPER, []])
        ), ms


def test_the_mines_key_opens_the_game_at_once_and_its_layer_ends(kmk, board):
    layer, m = {"split72": ("0,2", "9,3"), "split42": ("counter", "7,2")}[board]
    desk = Desk(kmk, board).do(f"down {layer}; wait 20; tap {m}; wait 400; up {layer}; wait 20")
    assert set("".join(desk.rows)) == {"#"}
    assert desk.do("tap hide; tap Q").received() == [[20], []]


def test_with_start_set_to_key_hyper_is_never_touched(kmk):
    desk = Desk(kmk, start="key").rest().do("down HYPR; wait 5")
    assert desk.received() == [HYPER]
    assert desk.do("wait 1500").screen == "awake"


def test_four_separate_modifiers_are_not_hyper(kmk):
    desk = Desk(kmk).rest().do("down LCTL; down LSFT; down LALT; down LGUI; wait 1500")
    assert (desk.screen, desk.received()[-1]) == ("awake", HYPER)


def test_nested_modifiers_are_hyper(kmk, tmp_path):
    drive = changed_keymap(tmp_path, f"base[{HYPER_SLOT}] = KC.LCTL(KC.RSFT(KC.LALT(KC.LGUI)))")
    desk = Desk(kmk, drive=drive).rest().do("hold 7,1 1100")
    hyper = [224, 226, 227, 229]
    assert (desk.screen, desk.received()) == ("mines", [hyper, [F18, *hyper], hyper, []])


@pytest.mark.parametrize(("pause", "screen"), [(1500, "mines"), (2500, "awake")])
def test_hyper_on_a_layer_counts_for_two_seconds(kmk, tmp_path, pause, screen):
    drive = changed_keymap(tmp_path, "keyboard.keymap[1][15] = KC.HYPR")
    desk = Desk(kmk, drive=drive).rest().do(f"down 0,2; wait {pause}; hold 1,1 1100; up 0,2")
    assert desk.screen == screen
    assert desk.received() == (HYPER_START if screen == "mines" else [HYPER, []])


@pytest.mark.parametrize(
    "key",
    [
        "KC.HT(KC.A, KC.HYPR)",
        "KC.HT(KC.A, KC.HYPR, prefer_hold=False)",
        "KC.TD(KC.HYPR, KC.B)",
        "KC.SK(KC.HYPR)",
        "KC.LM(1, KC.HYPR)",
    ],
)
def test_hyper_counts_however_it_is_spelt(real_kmk, tmp_path, key):
    drive = changed_keymap(tmp_path, f"{MODULES}base[{HYPER_SLOT}] = {key}")
    desk = Desk(real_kmk, drive=drive).rest().do("hold 7,1 1050")
    assert desk.screen == "mines"
    assert desk.do("wait 1500; tap hide; tap Q").received() == [*HYPER_START, [20], []]


def test_hyper_as_a_combo_counts(real_kmk, tmp_path):
    drive = changed_keymap(tmp_path, MODULES + "combos.combos = [Chord((KC.Q, KC.W), KC.HYPR)]")
    desk = Desk(real_kmk, drive=drive).rest().do("down Q; wait 10; down W; wait 1100; up Q; up W")
    assert desk.screen == "mines"
    assert desk.do("wait 100; tap hide; tap A").received() == [*HYPER_START, [4], []]


def test_a_tapped_sticky_hyper_starts_nothing_and_still_sticks(real_kmk, tmp_path):
    drive = changed_keymap(tmp_path, f"{MODULES}base[{HYPER_SLOT}] = KC.SK(KC.HYPR)")
    desk = Desk(real_kmk, drive=drive).rest().do("tap 7,1; wait 300; tap A; wait 900")
    assert desk.screen != "mines"
    assert [4, *HYPER] in desk.received()


def test_where_the_game_cannot_be_seen_hyper_is_just_hyper(kmk):
    desk = Desk(kmk, one_way=True)
    desk.sim.host.terminal_open = False
    desk.rest().do("hold HYPR 1500")
    assert (desk.screen, desk.received()) == ("awake", [HYPER, []])
    assert desk.do("down 0,2; tap 9,3; up 0,2; wait 100").screen == "awake"


def test_closing_the_only_output_gives_the_keyboard_back(kmk):
    desk = Desk(kmk, one_way=True).start()
    desk.sim.host.terminal_open = False
    assert desk.do("wait 100; tap A").received() == [[4], []]


def test_keycaps_need_no_terminal(kmk, usb):
    desk = Desk(kmk, usb=usb)
    desk.sim.host.terminal_open = False
    assert desk.start().rows_on_glass() == ["#" * 14] * 4


@pytest.mark.parametrize("modifier", ["KC.RCTL", "KC.LM(1, KC.RCTL)"])
def test_a_modifier_that_interrupts_a_hold_tap_comes_after_its_hyper(real_kmk, tmp_path, modifier):
    keys = f"base[{HYPER_SLOT}], base[15] = KC.HT(KC.A, KC.HYPR), {modifier}"
    desk = Desk(real_kmk, drive=changed_keymap(tmp_path, MODULES + keys)).rest()
    desk.do("down 7,1; wait 50; down 1,1; wait 1500")
    assert (desk.screen, desk.received()) == ("awake", [HYPER, [*HYPER, 228]])


def test_hyper_after_a_waking_key_that_a_combo_kept_back_is_just_hyper(real_kmk, tmp_path):
    drive = changed_keymap(tmp_path, MODULES + "combos.combos = [Chord((KC.Q, KC.W), KC.B)]")
    desk = Desk(real_kmk, drive=drive).rest().do("down Q; wait 5; down 7,1; wait 20; up Q")
    assert desk.do("wait 1500").screen == "awake"
    assert desk.received() == [[20], [20, *HYPER], HYPER]

import pytest

from tests.desk import Desk, changed_keymap


def displays(desk):
    return [desk.sim.keycap(slot) for slot in range(len(desk.sim.keys))]


def test_the_keyboard_is_idle_after_two_minutes_by_default(kmk):
    desk = Desk(kmk, idle_seconds=None)
    desk.sim.jump(119_900)
    assert desk.do("wait 99").screen == "awake"
    assert desk.do("wait 1").screen == "idle"


def test_a_held_key_keeps_it_awake(kmk):
    desk = Desk(kmk).do("down LSFT; wait 3000")
    assert desk.screen == "awake"
    assert desk.do("up LSFT; wait 900").screen == "awake"
    assert desk.do("wait 200").screen == "idle"


def test_the_waking_key_is_typed_and_the_legends_return(kmk, usb):
    desk = Desk(kmk, usb=usb).rest().do("wait 5000; tap P")
    assert (desk.screen, desk.received()) == ("awake", [[19], []])
    assert {(display.lit, display.contrast) for display in displays(desk)} == {(True, 29)}
    assert (desk.legend("Q"), desk.legend("P")) == ("Q", "P")


def test_pulse_breathes_out_of_step_on_both_halves(kmk):
    desk = Desk(kmk).rest().do("wait 4000")
    levels = {key: [] for key in ("Q", "W", "O", "P")}
    for _ in range(100):  # Twice in each step of a breath, so that none slips between two looks.
        desk.sim.jump(100)
        desk.do("wait 50")
        for key, seen in levels.items():
            seen.append(desk.keycap(key).contrast + 1 if desk.keycap(key).lit else 0)
    assert all(set(seen) == set(range(8)) for seen in levels.values())
    assert len({tuple(seen) for seen in levels.values()}) == 4
    assert desk.legend("Q") == "Q"


def ink(display):
    picture = display.picture()
    return picture.crop(picture.getbbox()).tobytes(), picture.getbbox()


def test_jitter_moves_whole_legends_and_only_while_they_are_dark(kmk):
    desk = Desk(kmk, idle_style="jitter").rest()
    keycaps = [desk.keycap(key) for key in ("Q", "P", "N1", "TAB")]
    whole, places = [ink(keycap)[0] for keycap in keycaps], [set() for _ in keycaps]
    for _ in range(100):
        before = [ink(keycap) for keycap in keycaps]
        desk.sim.jump(270)
        desk.do("wait 30")
        for keycap, old, pixels, seen in zip(keycaps, before, whole, places, strict=True):
            assert ink(keycap)[0] == pixels
            assert ink(keycap) == old or not keycap.lit
            seen.add(ink(keycap)[1])
    assert all(len(seen) > 2 for seen in places)


def test_eden_is_one_picture_that_moves_right_across_the_gap(kmk):
    desk = Desk(kmk, idle_style="eden").rest().do("wait 3000")
    seen = desk.keycap("6,3").picture()
    assert seen.getbbox()
    later = [desk.keycap("7,3").picture() for _ in range(12) if desk.do("wait 125")]
    # That row moves 11 pixels a frame: after nine frames, one key's pitch of 96 and three more.
    assert later[8].crop((3, 0, 72, 40)) == seen.crop((0, 0, 69, 40))


def test_iddqd_burns_from_below_and_hyper_is_just_hyper(kmk):
    desk = Desk(kmk, idle_style="iddqd").rest().do("wait 3500")
    for top, bottom in (("0,0", "hide"), ("13,0", "new")):
        assert (
            desk.keycap(bottom).picture().histogram()[0] < desk.keycap(top).picture().histogram()[0]
        )
    assert desk.do("down HYPR; wait 5").received() == [[224, 225, 226, 227]]
    assert desk.do("wait 1500").screen == "awake"


@pytest.mark.parametrize("style", ["none", "jitter", "eden", "iddqd"])
def test_after_any_style_the_waking_key_is_typed_and_every_legend_is_back(kmk, style):
    desk = Desk(kmk, idle_style=style)
    before = [(d.picture(), d.lit, d.contrast) for d in displays(desk)]
    assert desk.rest().do("wait 8000; tap P").received() == [[19], []]
    assert [(d.picture(), d.lit, d.contrast) for d in displays(desk)] == before


def test_the_displays_go_off_after_twenty_minutes_and_hyper_still_starts(kmk):
    desk = Desk(kmk, idle_style="none").rest()
    desk.sim.jump(19 * 60_000)
    assert all(display.lit for display in displays(desk.do("wait 100")))
    desk.sim.jump(60_000)
    assert not any(display.lit for display in displays(desk.do("wait 100")))
    assert all(display.lit for display in displays(desk.start()))


def test_legends_follow_the_layer_on_both_halves(kmk, usb):
    desk = Desk(kmk, usb=usb).do("down 0,2; wait 60")
    assert [desk.legend(key) for key in ("1,0", "7,0", "0,0", "9,3")] == [
        "F1",
        "F7",
        "ESC",
        "MINES",
    ]
    desk.do("up 0,2; wait 60")
    assert [desk.legend(key) for key in ("1,0", "7,0")] == ["N1", "N6"]


def test_every_shipped_key_has_a_legend(kmk, board):
    desk = Desk(kmk, board)
    for layer in range(3):
        desk.sim.usb.keyboard.active_layers[:] = [layer, 0]
        desk.do("wait 100")
        legends = {desk.legend(f"slot:{slot}") for slot in range(len(desk.sim.keys))}
        assert not legends & {"unknown", "~"}


def test_legends_come_from_the_users_own_keymap(real_kmk, tmp_path):
    changes = """
        from kmk.keys import Key
        from kmk.modules.holdtap import HoldTap
        from kmk.modules.macros import Macros
        keyboard.modules += [HoldTap(), Macros()]
        base[:5] = KC.HT(KC.Z, KC.LCTL), KC.LCTL(KC.C), KC.LSFT(KC.N1), KC.MACRO("hi"), Key()
    """
    desk = Desk(real_kmk, drive=changed_keymap(tmp_path, changes))
    legends = [desk.legend(f"slot:{slot}") for slot in range(5)]
    assert legends == ["Z", "LCTL+C", "EXLM", "macro", "unknown"]

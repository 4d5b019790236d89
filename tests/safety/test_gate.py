"""Random keys on a keymap full of KMK's modules, in any order, across the tick wrap."""

from collections import Counter
from random import Random

import pytest

from tests.desk import HYPER_START, Desk, changed_keymap
from tests.sweeps import first_of

from .busy_keymap import BUSY_KEYMAP, HIDE, MINES_KEY, MODULE_COUNT, busy_drive
from .mashing import Arrivals, Masher, assert_nothing_sticks, mash_a_busy_keyboard


@pytest.mark.parametrize("first_seed", first_of([0, 6, 12]))
def test_nothing_leaks_or_sticks_on_any_screen_among_kmks_modules(real_kmk, tmp_path, first_seed):
    seeds = range(first_seed, first_seed + 6)
    counts = sum((mash_a_busy_keyboard(real_kmk, tmp_path, seed, 3) for seed in seeds), Counter())
    assert all(counts[f"{screen} ms"] > 200 for screen in ("mines", "menu", "mined_out"))


@pytest.mark.parametrize("seed", first_of(range(4)))
def test_nor_on_an_older_kmk(older_kmk, tmp_path, seed):
    assert mash_a_busy_keyboard(older_kmk, tmp_path, seed, 3)["starts"]


@pytest.mark.parametrize("seed", first_of(range(4), 2))
def test_nothing_leaks_or_sticks_on_the_plain_keymap(kmk, tmp_path, seed):
    chance = Random(seed)
    order = chance.sample(range(3), 3)
    changes = f"""
        keyboard.modules = [keyboard.modules[place] for place in {order}]
        for layer in keyboard.keymap:
            layer[{MINES_KEY}] = KC.MINES
    """
    desk = Desk(kmk, drive=changed_keymap(tmp_path, changes), seed=seed)
    Masher(
        desk.allow_long_jumps(), chance, [s for s in range(72) if s not in (HIDE, MINES_KEY)]
    ).play(2, False)
    assert_nothing_sticks(desk, list(desk.sim.halves.values()))


def test_the_encoder_works_outside_a_game(any_kmk, tmp_path):
    keymap = BUSY_KEYMAP.format(order=range(MODULE_COUNT), hyper="KC.HYPR")
    desk = Desk(any_kmk, drive=changed_keymap(tmp_path, keymap))
    assert desk.do("turn 0 2; wait 20").sim.host.collect() == ([[27], [], [27], []], 0)
    reports, media_reports = desk.do("turn 0 -1; wait 20").sim.host.collect()
    assert media_reports and not any(reports)


def test_a_reset_key_under_a_cell_does_not_fire_on_either_half(any_kmk, tmp_path):
    desk = Desk(any_kmk, drive=changed_keymap(tmp_path, "base[0] = base[13] = KC.RESET"))
    desk.start().open("0,0", "13,0")
    assert [half.restarts for half in desk.sim.halves.values()] == [0, 0]
    desk.do("tap hide; wait 100; hold 13,0 2")  # While it is down, every pass is a boot.
    assert desk.sim.far.restarts


@pytest.mark.parametrize("style", ["pulse", "eden"])
def test_after_weeks_of_idle_time_it_is_dark_and_wakes_and_plays(kmk, style):
    desk, chance = Desk(kmk, idle_style=style).start().open("1,1"), Random(style)
    rows = desk.rows
    desk.allow_long_jumps().do("tap hide").rest().sim.jump(1_300_000)
    desk.do("wait 3000")
    while desk.sim.ms < 5 * 7 * 86_400_000:
        desk.sim.jump(chance.randrange(2 * 86_400_000))
        desk.do("wait 250")
        assert not desk.keycap("Q").lit
    assert not desk.do("wait 3000").keycap("P").lit
    assert desk.do("hold HYPR 1100").rows == rows
    assert desk.do("tap hide; tap A; tap P").received() == [*HYPER_START, [4], [], [19], []]


@pytest.mark.parametrize("unnoticed_ms", [0, 70_000], ids=["held", "latched"])
def test_a_layer_key_whose_release_is_lost_works_at_its_next_press(any_kmk, tmp_path, unnoticed_ms):
    desk = Desk(any_kmk, drive=busy_drive(tmp_path, Random(0))).allow_long_jumps()
    keyboard, wire = desk.sim.usb.keyboard, desk.sim.usb.chip.wire_in
    assert desk.do(f"down slot:65; wait 300; tap slot:{MINES_KEY}; wait 300").screen == "mines"
    wire.fault = lambda data: b""
    desk.do("up slot:65; wait 500")
    wire.fault = None
    desk.do("tap hide; wait 100").sim.jump(unnoticed_ms)
    desk.do("wait 300; down slot:65; wait 300")
    assert keyboard.active_layers == [1, 0]
    assert_nothing_sticks(desk.do("up slot:65; wait 500"), [desk.sim.usb])


@pytest.mark.parametrize("is_lost", [True, False])
def test_the_campaign_makes_up_only_for_a_release_that_was_lost(real_kmk, tmp_path, is_lost):
    desk = Desk(real_kmk, drive=busy_drive(tmp_path, Random(0)))
    keyboard, masher = desk.sim.usb.keyboard, Masher(desk, None, ())
    arrivals = keyboard.matrix_update_queue = Arrivals()
    masher.switch(65, True)
    masher.wait(300)
    masher.hold(MINES_KEY, 300)
    desk.sim.wires["right"].fault = (lambda data: b"") if is_lost else None
    masher.switch(65, False)
    masher.wait(50)
    masher.hold(HIDE, 30)
    assert (desk.do("wait 500").screen, keyboard.active_layers != [0]) == ("awake", is_lost)
    masher.deliver_lost_releases(arrivals)
    assert (keyboard.active_layers, masher.counts["lost releases of a layer key"]) == ([0], is_lost)

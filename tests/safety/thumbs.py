"""The campaign of the start with two thumbs: each try is a game that nobody sees, or typing."""

from random import Random

from tests.desk import Desk

from .busy_keymap import BUSY_SLOTS, FIRST_WRAP_MS, HIDE, NEW, busy_drive
from .mashing import Masher, assert_nothing_sticks

# Each sends something, whether it is tapped or held.
_THUMB_KEYS = (
    *("KC.SPC", "KC.LALT", "KC.HYPR", "KC.HT(KC.ESC, KC.LCTL)", "KC.TD(KC.TAB, KC.LSFT)"),
    *("KC.LM(1, KC.RSFT)", "KC.Q"),  # Q is also half of a combo.
)
_GAPS_MS = (1, 2, 30, 60, 74, 76, 78, 80, 200)  # About the 77 for which the first one waits.
_HOLDS_MS = (1, 40, 400, 996, 999, 1002, 1100, 1100)


def try_the_thumbs(kmk, folder, seed, rounds):
    chance = Random(seed)
    thumbs = "base[{}], base[{}] = {}, {}".format(HIDE, NEW, *chance.sample(_THUMB_KEYS, 2))
    drive = busy_drive(folder, chance, more=thumbs + "\nbase[13] = KC.Y")
    usb, style = chance.choice(["left", "right"]), chance.choice(["none", "pulse"])
    desk = Desk(kmk, drive=drive, usb=usb, seed=seed, start="thumbs", idle_style=style)
    masher = Masher(desk.allow_long_jumps(), chance, [*BUSY_SLOTS, NEW])
    desk.sim.jump(FIRST_WRAP_MS - chance.randrange(500, 6000))
    for _ in range(rounds):
        desk.do("wait 1100").rest()
        _try_once(masher)
        masher.mash(6)
        masher.let_go()
        if masher.playing:
            masher.wait(400)
            masher.hold(HIDE, 30)
    masher.wait(1500)
    assert_nothing_sticks(desk, list(desk.sim.halves.values()))
    return masher.counts


def _try_once(masher):
    chance, sim = masher.chance, masher.desk.sim
    gap_ms, hold_ms = chance.choice(_GAPS_MS), chance.choice(_HOLDS_MS)
    is_disturbed = chance.random() < 0.2
    sim.host.collect()
    for slot, ms in zip(chance.sample([HIDE, NEW], 2), (gap_ms, hold_ms), strict=True):
        masher.switch(slot, True)
        if is_disturbed:
            masher.switch(29, 29 not in masher.down)
        sim.wait(ms)
    if is_disturbed or gap_ms > 80 or hold_ms < 990:
        assert not masher.playing
    elif gap_ms <= 60 and hold_ms >= 1100:
        assert masher.playing
    for slot in chance.sample([HIDE, NEW], 2):
        masher.switch(slot, False)
        sim.wait(chance.choice((1, 50)))
    is_typed = any(sim.host.reports) or any(masher.desk.do("wait 400").received())
    assert is_typed != masher.playing
    masher.counts["typed" if is_typed else "started"] += 1

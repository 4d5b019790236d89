"""The campaign of the start keys: each try is a game that types nothing, or only typing."""

from collections import Counter
from random import Random

from tests.desk import Desk

from .busy_keymap import BUSY_SLOTS, FIRST_WRAP_MS, HIDE, NEW, busy_drive
from .mashing import Masher, assert_nothing_sticks

# Each is a modifier or a layer once it has been held.
_QUIET_KEYS = (
    *("KC.LALT", "KC.RSFT", "KC.HT(KC.ESC, KC.LCTL)", "KC.TD(KC.LGUI, KC.TAB)"),
    *("KC.LM(1, KC.RSFT)", "KC.LT(1, KC.SPC)"),
)
_TYPING_KEYS = ("KC.SPC", "KC.Q")  # Q is also half of a combo.
_GAPS_MS = (1, 2, 30, 200, 400, 1200)
_HOLDS_MS = (1, 40, 400, 980, 1100, 1100, 1100)
_FIRST_MODIFIER, _F18 = 224, 109


def try_the_start_keys(kmk, folder, seed, rounds):
    chance = Random(seed)
    keys = chance.sample(_QUIET_KEYS, 2)
    is_quiet = seed % 4 != 3
    if not is_quiet:
        keys[1] = chance.choice(_TYPING_KEYS)
    more = f"""
base[{HIDE}], base[{NEW}], base[13], base[21] = {keys[0]}, {keys[1]}, KC.Y, KC.Y
for layer in keyboard.keymap[1:]:
    layer[{HIDE}] = layer[{NEW}] = KC.TRNS
keyboard.keymap[1][51] = KC.Y
keyboard.mines_layout.start = {HIDE}, {NEW}
"""
    order = chance.getstate()
    drive = busy_drive(folder, chance, more=more)
    usb, style = chance.choice(["left", "right"]), chance.choice(["none", "pulse"])
    desk = Desk(kmk, drive=drive, usb=usb, seed=seed, idle_style=style)
    masher = Masher(desk.allow_long_jumps(), chance, [*BUSY_SLOTS, NEW])
    desk.sim.jump(FIRST_WRAP_MS - chance.randrange(500, 6000))
    desk.do("wait 1500")
    for _ in range(rounds):
        _try_once(masher, is_quiet)
        masher.mash(6)
        masher.let_go()
        if masher.playing:
            masher.wait(400)
            masher.hold(HIDE, 30)
        masher.wait(1500)
        if _stuck(desk) != ([], [0]):
            chance.setstate(order)
            alone = Desk(kmk, drive=busy_drive(folder, chance, False, more), usb=usb)
            assert _stuck(_type_again(alone, masher.typed)) == _stuck(desk)
            return masher.counts + Counter(["seeds ended early, as KMK alone sticks too"])
    assert_nothing_sticks(desk, list(desk.sim.halves.values()))
    return masher.counts


def _stuck(desk):
    return desk.sim.host.keys_down, desk.sim.usb.keyboard.active_layers


def _type_again(desk, moves):
    typist, lead_ms = Masher(desk, None, ()), moves[0][0] - desk.sim.ms
    for ms, what, level in moves:
        desk.sim.wait(ms - lead_ms - desk.sim.ms)
        typist.move(what, level)
    return desk.do("wait 1500")


def _try_once(masher, is_quiet):
    chance, sim = masher.chance, masher.desk.sim
    gap_ms, hold_ms = chance.choice(_GAPS_MS), chance.choice(_HOLDS_MS)
    is_disturbed = chance.random() < 0.2
    sim.host.collect()
    for slot, ms in zip(chance.sample([HIDE, NEW], 2), (gap_ms, hold_ms), strict=True):
        masher.switch(slot, True)
        if is_disturbed:
            masher.switch(29, 29 not in masher.down)
        sim.wait(ms)
    sent = {usage for report in sim.host.collect()[0] for usage in report}
    has_typed = any(usage < _FIRST_MODIFIER for usage in sent - {_F18})
    assert masher.playing == (is_quiet and not is_disturbed and hold_ms > 1000 and not has_typed)
    masher.counts["started" if masher.playing else "typed"] += 1
    for slot in chance.sample([HIDE, NEW], 2):
        masher.switch(slot, False)
        masher.wait(chance.choice((1, 50)))

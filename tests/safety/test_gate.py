"""Random keys on a keymap full of KMK's modules, in any order, across the tick wrap."""

from random import Random

import pytest

from tests.desk import Desk, changed_keymap

BUSY_KEYMAP = """
from kmk.extensions.media_keys import MediaKeys
from kmk.modules.combos import Chord, Combos, Sequence
from kmk.modules.encoder import EncoderHandler
from kmk.modules.holdtap import HoldTap
from kmk.modules.macros import Delay, Macros, Press, Release, Tap
from kmk.modules.mouse_keys import MouseKeys
from kmk.modules.sticky_keys import StickyKeys
from kmk.modules.tapdance import TapDance
from microcontroller import pin
combos, encoder = Combos(), EncoderHandler()
keyboard.extensions.append(MediaKeys())
keyboard.modules += [combos, encoder, HoldTap(), Macros(), MouseKeys(), StickyKeys(), TapDance()]
keyboard.modules = [keyboard.modules[place] for place in {order}]
encoder.pins = ((pin.GPIO25, pin.GPIO29, None),)
encoder.map = [((KC.VOLU, KC.X),)] * 3
combos.combos = [Chord((KC.Q, KC.W), KC.LALT), Sequence((KC.O, KC.P), KC.B)]
base[21] = {hyper}
base[0:14] = [
    KC.HT(KC.A, KC.LCTL), KC.LT(1, KC.C), KC.TD(KC.D, KC.LSFT, KC.MO(2)), KC.SK(KC.LGUI),
    KC.MACRO("ab", Delay(150), Press(KC.RALT), Delay(150), Tap(KC.E), Release(KC.RALT)),
    KC.MS_UP, KC.MB_LMB, KC.MW_DN, KC.VOLD, KC.LM(2, KC.RCTL), KC.SK(KC.MO(1)), KC.EXLM,
    KC.HT(KC.F, KC.MO(1), prefer_hold=False), KC.MINES,
]
keyboard.keymap[1][:14] = keyboard.keymap[2][:14] = [KC.TRNS] * 14
"""
MODULE_COUNT = 10
HYPERS = ["KC.HYPR", "KC.HT(KC.G, KC.HYPR)", "KC.TD(KC.HYPR, KC.H)", "KC.SK(KC.HYPR)"]
BUSY_SLOTS = [*range(13), 15, 16, 21, 25, 26, 28, 29, 42, 57, 63, 71]
MINES_KEY, HIDE = 13, 56
FIRST_WRAP_MS = 65_536


class Masher:
    """Presses keys at random, and checks after every millisecond that no report has leaked."""

    def __init__(self, desk, chance, slots):
        self.desk, self.chance, self.slots = desk, chance, slots
        self.down = set()
        self.ms_in_games = 0

    def wait(self, ms):
        host, gate = self.desk.sim.host, self.desk.mines.gate
        for _ in range(ms):
            was_playing = gate.closed
            host.collect()
            self.desk.sim.wait(1)
            if was_playing and gate.closed:
                self.ms_in_games += 1
                assert (host.collect(), host.keys_down) == (([], 0), [])

    def switch(self, slot, closed):
        (self.down.add if closed else self.down.discard)(slot)
        self.desk.sim.switch(slot, closed)

    def hold(self, slot, ms):
        self.switch(slot, True)
        self.wait(ms)
        self.switch(slot, False)
        self.wait(20)

    def mash(self, events):
        for _ in range(events):
            if len(self.down) > self.chance.randrange(5):
                self.switch(self.chance.choice(sorted(self.down)), False)
            elif self.chance.random() < 0.1:
                self.turn_encoder()
            else:
                self.switch(self.chance.choice(self.slots), True)
            self.wait(self.chance.choice([1, 2, 10, 40, 120, 320]))

    def turn_encoder(self):
        pins = self.chance.sample(["GP25", "GP29"], 2)
        for level in (False, True):
            for pin in pins:
                self.desk.sim.usb.chip.levels[pin] = level
                self.wait(2)

    def let_go(self):
        for slot in sorted(self.down):
            self.switch(slot, False)
            self.wait(3)


def play_at_random(desk, chance, slots):
    masher = Masher(desk, chance, slots)
    desk.sim.jump(FIRST_WRAP_MS - chance.randrange(500, 6000))
    masher.wait(100)
    masher.hold(21, 1400)
    assert desk.screen == "mines"
    for _ in range(2):
        masher.mash(20)
        masher.hold(HIDE, 30)
        masher.mash(8)
        masher.hold(MINES_KEY, 30)
    masher.mash(10)
    masher.let_go()
    if desk.screen == "mines":
        masher.hold(HIDE, 30)
    masher.wait(2000)
    assert masher.ms_in_games > 500


def assert_nothing_sticks(desk):
    host = desk.sim.host
    assert desk.screen != "mines"
    assert "Traceback" not in desk.console
    for half in desk.sim.halves.values():
        assert (half.restarts, half.keyboard.active_layers) == (0, [0])
    assert (host.keys_down, desk.sim.usb.keyboard.keys_pressed) == ([], set())
    host.collect()
    desk.do("wait 300; tap 1,3; tap 8,3")
    assert host.collect() == ([[29], [], [17], []], 0)


@pytest.mark.parametrize("seed", range(24))
def test_nothing_leaks_or_sticks_among_kmks_modules(real_kmk, tmp_path, seed):
    chance = Random(seed)
    order = chance.sample(range(MODULE_COUNT), MODULE_COUNT)
    keymap = BUSY_KEYMAP.format(order=order, hyper=chance.choice(HYPERS))
    usb = chance.choice(["left", "right"])
    desk = Desk(real_kmk, drive=changed_keymap(tmp_path, keymap), usb=usb, seed=seed)
    play_at_random(desk, chance, BUSY_SLOTS)
    assert_nothing_sticks(desk)


@pytest.mark.parametrize("seed", range(4))
def test_nothing_leaks_or_sticks_on_the_plain_keymap(kmk, tmp_path, seed):
    chance = Random(seed)
    order = chance.sample(range(3), 3)
    changes = f"""
        keyboard.modules = [keyboard.modules[place] for place in {order}]
        for layer in keyboard.keymap:
            layer[{MINES_KEY}] = KC.MINES
    """
    desk = Desk(kmk, drive=changed_keymap(tmp_path, changes), seed=seed)
    play_at_random(desk, chance, [slot for slot in range(72) if slot not in (HIDE, MINES_KEY)])
    assert_nothing_sticks(desk)


def test_the_encoder_works_outside_a_game(real_kmk, tmp_path):
    keymap = BUSY_KEYMAP.format(order=range(MODULE_COUNT), hyper="KC.HYPR")
    desk = Desk(real_kmk, drive=changed_keymap(tmp_path, keymap))
    masher = Masher(desk, Random(0), [])
    masher.wait = desk.sim.wait
    for _ in range(8):
        masher.turn_encoder()
    reports, media_reports = desk.do("wait 20").sim.host.collect()
    assert [27] in reports
    assert media_reports


def test_a_reset_key_under_a_cell_does_not_fire_on_either_half(real_kmk, tmp_path):
    desk = Desk(real_kmk, drive=changed_keymap(tmp_path, "base[0] = base[13] = KC.RESET"))
    desk.start().open("0,0", "13,0")
    assert [half.restarts for half in desk.sim.halves.values()] == [0, 0]
    desk.do("tap hide; wait 100; tap 13,0")
    assert desk.sim.far.restarts

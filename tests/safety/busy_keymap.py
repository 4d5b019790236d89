"""A split72 keymap full of KMK's modules, in any order."""

from tests.desk import changed_keymap

BUSY_KEYMAP = """
from kmk.extensions.media_keys import MediaKeys
from kmk.modules.combos import Chord, Combos, Sequence
from kmk.modules.encoder import EncoderHandler
from kmk.modules.holdtap import HoldTap
from kmk.modules.mouse_keys import MouseKeys
from kmk.modules.tapdance import TapDance
from microcontroller import pin
try:
    from kmk.modules.macros import Delay, Macros, Press, Release, Tap
    from kmk.modules.sticky_keys import StickyKeys
except ImportError:  # What an older KMK has in their place.
    from kmk.handlers.sequences import simple_key_sequence
    from kmk.modules.oneshot import OneShot as StickyKeys
    from kmk.modules.sticky_mod import StickyMod as Macros
    Press, Release = lambda key: key(no_release=True), lambda key: key(no_press=True)
    Tap, Delay = lambda key: key, lambda ms: KC.MACRO_SLEEP_MS(1)
    KC["MACRO"] = lambda text, *keys: simple_key_sequence((KC.A, KC.B) + keys)
    KC["SK"] = lambda key: KC.OS(key)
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
COMBO_SLOTS = (15, 16, 25, 26)
LAYER_SLOTS = (28, 63, 65)
MINES_KEY, HYPER_KEY, HIDE, LEVEL, NEW = 13, 21, 56, 70, 71
FIRST_WRAP_MS = 65_536
_MINES_MODULE = 2


def busy_drive(folder, chance, with_mines=True, more=""):
    """The same chance gives the same keymap, with or without Mines."""
    order = chance.sample(range(MODULE_COUNT), MODULE_COUNT)
    if not with_mines:
        order = [place - (place > _MINES_MODULE) for place in order if place != _MINES_MODULE]
    keymap = BUSY_KEYMAP.format(order=order, hyper=chance.choice(HYPERS))
    return changed_keymap(folder, keymap + more, "Mines()" if with_mines else None)

"""An ordinary KMK keyboard: a 5 x 8 matrix a half, three layers, hold-taps, and no lights."""

import os

from kmk.keys import KC
from kmk.kmk_keyboard import KMKKeyboard
from kmk.modules.holdtap import HoldTap
from kmk.modules.layers import Layers
from kmk.scanners import DiodeOrientation
from microcontroller import pin


def build_keyboard():
    keyboard = KMKKeyboard()
    keyboard.name = "split72"  # So that the shipped code.py leaves the keymap alone.
    keyboard.row_pins = [getattr(pin, f"GPIO{n}") for n in (18, 19, 20, 21, 22)]
    keyboard.col_pins = [getattr(pin, f"GPIO{n}") for n in (10, 11, 12, 13, 14, 15, 16, 3)]
    keyboard.diode_orientation = DiodeOrientation.ROW2COL
    keyboard.modules = [Layers(), HoldTap()]
    size = 40
    if os.getenv("MINES_BOARD") == "plain split":
        from kmk.modules.split import Split, SplitSide

        wires = {"data_pin": pin.GPIO5, "data_pin2": pin.GPIO4, "use_pio": True}
        keyboard.modules.append(Split(split_side=SplitSide.LEFT, **wires))
        size = 80
    letters = [KC["ABCDEFGHIJKLMNOPQRSTUVWXY"[slot % 25]] for slot in range(size - 3)]
    base = letters + [KC.HYPR, KC.HT(KC.ESC, KC.LCTL), KC.MO(1)]
    keyboard.keymap = [base, base[::-1], [KC.TRNS] * size]
    return keyboard

"""An ordinary KMK split: a 5 x 8 matrix a half, three layers, hold-taps, and no lights."""

import kmk.utils
from kmk.keys import KC
from kmk.kmk_keyboard import KMKKeyboard
from kmk.modules.holdtap import HoldTap
from kmk.modules.layers import Layers
from kmk.modules.split import Split
from kmk.scanners import DiodeOrientation
from microcontroller import pin

kmk.utils._debug_enabled = False  # With a terminal open, KMK would print a line for each key.
keyboard = KMKKeyboard()
keyboard.row_pins = [getattr(pin, f"GPIO{n}") for n in (18, 19, 20, 21, 22)]
keyboard.col_pins = [getattr(pin, f"GPIO{n}") for n in (10, 11, 12, 13, 14, 15, 16, 3)]
keyboard.diode_orientation = DiodeOrientation.ROW2COL
keyboard.modules = [Layers(), HoldTap()]
keyboard.modules.append(Split(data_pin=pin.GPIO5, data_pin2=pin.GPIO4, use_pio=True))
letters = [KC["ABCDEFGHIJKLMNOPQRSTUVWXY"[slot % 25]] for slot in range(77)]
base = [KC.HYPR] + letters + [KC.HT(KC.ESC, KC.LCTL), KC.MO(1)]
keyboard.keymap = [base, base[::-1], [KC.TRNS] * 80]
keyboard.go()

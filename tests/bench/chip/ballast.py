"""A 12 x 4 keyboard in one piece, which has only so much heap left when it imports Mines."""

import gc
import os

import kmk.utils
from kmk.keys import KC
from kmk.kmk_keyboard import KMKKeyboard
from kmk.modules.holdtap import HoldTap
from kmk.modules.layers import Layers
from kmk.scanners import DiodeOrientation
from microcontroller import pin

kmk.utils._debug_enabled = False
keyboard = KMKKeyboard()
keyboard.col_pins = [getattr(pin, f"GPIO{n}") for n in range(2, 14)]
keyboard.row_pins = [getattr(pin, f"GPIO{n}") for n in range(14, 18)]
keyboard.diode_orientation = DiodeOrientation.COL2ROW
keyboard.modules = [Layers(), HoldTap()]
base = [KC["ABCDEFGHIJKLMNOPRSTUVWXY"[slot % 24]] for slot in range(45)]
keyboard.keymap = [base + [KC.HT(KC.ESC, KC.LCTL), KC.MO(1), KC.HYPR], [KC.TRNS] * 48]
if os.getenv("BENCH_OUTPUT") == "oled":
    from status_oled import open_oled

    keyboard.mines_oled = open_oled(pin.GPIO1, pin.GPIO0, width=128, height=32)

wanted, ballast = int(os.getenv("BENCH_FREE_KB") or 99) * 1024, [None] * 128
for index in range(len(ballast)):
    if index % 16 == 0 or gc.mem_free() < wanted + 4096:
        gc.collect()
    if gc.mem_free() <= wanted:
        break
    ballast[index] = bytearray(min(gc.mem_free() - wanted, 1000))

from kmk_mines import Mines  # noqa: E402

keyboard.modules.append(Mines())
keyboard.go()

"""A plain 12 x 4 keyboard, which has only so much heap left when its keymap imports Mines."""

import gc
import os
import time

import digitalio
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
oled = None
if os.getenv("BENCH_OUTPUT") == "oled":
    from boards.status_oled import open_oled

    oled = open_oled(pin.GPIO1, pin.GPIO0, width=128, height=32)
asked = digitalio.DigitalInOut(pin.GPIO20)
modes_seen, ballast = bytearray(64), [None] * 128

gc.collect()
for index in range(len(ballast)):
    spare = gc.mem_free() - int(os.getenv("BENCH_FREE_KB")) * 1024
    if spare <= 64:
        break
    ballast[index] = bytearray(min(spare, 1024) - 32)

keyboard.modules.append(mines := __import__("kmk_mines").Mines(oled=oled))
keyboard._init()
guard = mines._guard
while not asked.value:
    keyboard._main_loop()
    if guard.our_runner and hasattr(guard.our_runner.our_role, "our_stage"):
        modes_seen[max(0, guard.our_runner.our_role.our_stage.our_mode)] = 1
ballast = None
time.sleep(0.2)  # For the terminal to open.
print("<<", [sum(modes_seen), guard.our_cause, [kind for kind, _ in guard.our_notes]], ">>")

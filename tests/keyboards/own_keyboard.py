"""A keymap as a KMK user writes one, with the two lines added."""

from textwrap import dedent

from tests.desk import write_drive

KEYMAP = """
import board
from kmk.keys import KC
from kmk.kmk_keyboard import KMKKeyboard
from kmk.modules.layers import Layers
from kmk.modules.split import Split
from kmk_mines import Layout, Mines

keyboard = KMKKeyboard()
keyboard.row_pins = [getattr(board, "R%d" % n) for n in range({height})]
keyboard.col_pins = [getattr(board, "C%d" % n) for n in range({width})]
keyboard.diode_orientation = 0
keyboard.modules = [Layers()]
{wiring}
base = [KC["ABCDEFGHIJKLMNOPRSTUVWXY"[slot % 24]] for slot in range({size})]
base[1] = KC.HYPR
keyboard.keymap = [base, [KC.TRNS] * {size}]
{extra}
keyboard.modules.append({mines})
keyboard.go()
"""
LINKS = {
    "uart": "data_pin=board.RX, data_pin2=board.TX",
    "pio": "data_pin=board.RX, data_pin2=board.TX, use_pio=True",
    "one wire": "data_pin=board.RX",
    "one wire, pio": "data_pin=board.RX, use_pio=True",
}
CORNE_ORDER = "from layouts.corne import LAYOUT"
RGB = """
from kmk.extensions.rgb import RGB, AnimationModes
rgb = RGB(board.LEDS, 27, val_limit=100, hue_default=170, animation_mode=AnimationModes.{mode})
keyboard.extensions.append(rgb)
base[2] = KC.RGB_TOG
"""
DISPLAY = """
from kmk.extensions.display import Display, TextEntry
from kmk.extensions.display.ssd1306 import SSD1306
entries = [TextEntry("Base", layer=0), TextEntry("Up", layer=1)]
keyboard.extensions.append(Display(SSD1306(sda=board.SDA, scl=board.SCL), entries, height={height}))
"""


def split_keyboard(folder, rows=(6, 6, 6, 3), link="uart", extra="", mines="Mines()"):
    """`rows` gives the keys in each row of a half."""
    width, half = max(rows), max(rows) * len(rows)
    mapping = []
    for y, count in enumerate(rows):
        left = range(y * width, y * width + count)
        mapping += [*left, *(number + half for number in reversed(left))]
    wiring = f"keyboard.coord_mapping = {mapping}\nkeyboard.modules.append(Split({LINKS[link]}))"
    return _write(folder, width, len(rows), len(mapping), wiring, extra, mines)


def lit_keyboard(folder, link="uart"):
    """With a Corne's LEDs on both halves."""
    extra = f"{CORNE_ORDER}\nkeyboard.rgb_pixel_pin = board.LEDS"
    return split_keyboard(folder, link=link, extra=extra, mines="Mines(layout=LAYOUT)")


def one_piece_keyboard(folder, width, height, extra="", mines="Mines()"):
    return _write(folder, width, height, width * height, "", extra, mines)


def _write(folder, width, height, size, wiring, extra, mines):
    values = {"width": width, "height": height, "size": size, "wiring": wiring, "mines": mines}
    return write_drive(folder, KEYMAP.format(extra=dedent(extra), **values))

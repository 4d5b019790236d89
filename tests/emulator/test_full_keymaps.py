"""Other people's keymaps, some of which fill the stack or the heap, under their own `go()`."""

import pytest

from kmk_mines_desktop.drive import payload
from kmk_mines_desktop.sim.kmk_source import find_kmk
from kmk_mines_desktop.sim.parts.oled import Oled
from tests.bench.drives import without_mines
from tests.bench.gauge import Gauge
from tests.bench.table import TYPING_AFTER_A_GAME_KB
from tests.drive.drives import kmk_drive, succeed, write
from tests.drive.stranger import ONE_PIECE

from .keyboard import each_firmware, needs_emulator
from .own_keyboard import OwnKeyboard

pytestmark = needs_emulator

HEAD = """import board
from kmk.keys import KC
from kmk.kmk_keyboard import KMKKeyboard
keyboard = KMKKeyboard()
keyboard.diode_orientation = 0
"""
ROWS = """ESC NO F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 PSCR SLCK
GRV N1 N2 N3 N4 N5 N6 N7 N8 N9 N0 MINS EQL BSPC INS HOME
TAB Q W E R T Y U I O P LBRC RBRC BSLS DEL END
CAPS A S D F G H J K L SCLN QUOT ENT NO PGUP PGDN
LSFT Z X C V B N M COMM DOT SLSH RSFT NO NO UP NO
LCTL LGUI LALT NO NO SPC NO NO NO RALT APP RCTL NO LEFT DOWN RGHT
P1 P2 P3 P4 P5 P6 P7 P8 P9 P0 PSLS PAST PMNS PPLS PENT PDOT
F13 F14 F15 F16 F17 F19 F20 F21 F22 F23 F24 NLCK PAUS NO NO NO"""
# One list of all its keys stays on the stack for as long as the file runs.
LARGE = (
    HEAD
    + 'keyboard.col_pins = [getattr(board, "GP%d" % n) for n in range(16)]\n'
    + "keyboard.row_pins = [getattr(board, 'GP%d' % n) for n in (16, 17, 18, 19, 20, 21, 22, 26)]\n"
    + "keyboard.keymap = [[\n"
    + "".join(f"    KC.{', KC.'.join(row.split())},\n" for row in ROWS.splitlines())
    + "]]\nkeyboard.go()\n"
)
MANY_LAYERS = (
    HEAD
    + """from kmk.extensions.media_keys import MediaKeys
from kmk.modules.capsword import CapsWord
from kmk.modules.combos import Chord, Combos
from kmk.modules.holdtap import HoldTap
from kmk.modules.layers import Layers
from kmk.modules.mouse_keys import MouseKeys
from kmk.modules.split import Split
from kmk.modules.tapdance import TapDance
keyboard.col_pins = [getattr(board, "GP%d" % n) for n in range(2, 7)]
keyboard.row_pins = [getattr(board, "GP%d" % n) for n in range(7, 11)]
keyboard.modules += [Split(data_pin=board.GP1, data_pin2=board.GP0, uart_flip=False)]
keyboard.modules += [combos := Combos(), Layers(), HoldTap(), MouseKeys(), TapDance(), CapsWord()]
keyboard.extensions.append(MediaKeys())
combos.combos = [Chord((KC.Q, KC.W), KC.ESC), Chord((KC.O, KC.P), KC.BSPC)]
MODS = (KC.LGUI, KC.LALT, KC.LCTL, KC.LSFT, None, None, KC.LSFT, KC.LCTL, KC.LALT, KC.LGUI)
def layer(*rows):
    top, home, bottom = [[KC[name] for name in row.split()] for row in rows]
    home = [KC.HT(key, mod) if mod else key for key, mod in zip(home, MODS)]
    thumbs = [KC.LT(1 + n, KC[name]) for n, name in enumerate("ESC SPC TAB ENT BSPC DEL".split())]
    return top + home + bottom + [KC.NO] * 2 + thumbs + [KC.NO] * 2
DIGITS = "N1 N2 N3 N4 N5 N6 N7 N8 N9 N0"
keyboard.keymap = [
    layer("Q W E R T Y U I O P", "A S D F G H J K L SCLN", "Z X C V B N M COMM DOT SLSH"),
    layer(DIGITS, "LEFT DOWN UP RGHT HOME END PGUP PGDN INS DEL", "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10"),
    layer("EXLM AT HASH DLR PERC CIRC AMPR ASTR LPRN RPRN", DIGITS, DIGITS),
    layer("MUTE VOLD VOLU MPLY MNXT MPRV BRIU BRID F11 F12", DIGITS, DIGITS),
    layer("MS_LT MS_DN MS_UP MS_RT MB_LMB MB_RMB MB_MMB MW_UP MW_DN CW", DIGITS, DIGITS),
    layer("P1 P2 P3 P4 P5 P6 P7 P8 P9 P0", DIGITS, "GRV TILD MINS UNDS EQL PLUS LBRC RBRC LCBR A"),
    layer(DIGITS, DIGITS, "BSLS PIPE COLN QUOT DQT LABK RABK QUES APP NLCK"),
]
keyboard.go()
"""
)
OWN_OLED = """import adafruit_displayio_ssd1306, busio, displayio, i2cdisplaybus
bus = i2cdisplaybus.I2CDisplayBus(busio.I2C(board.GP1, board.GP0), device_address=0x3C)
screen = adafruit_displayio_ssd1306.SSD1306(bus, width=128, height=32)
screen.root_group = displayio.Group()
"""
BOOT_MS = 9000


@pytest.fixture
def install(tmp_path):
    def install_on(keymap):
        succeed("install", drive := kmk_drive(tmp_path, find_kmk(), keymap, "code.py"))
        return drive

    return install_on


def win_and_hide(keyboard):
    keyboard.rig.run_until("to play", BOOT_MS)
    keyboard.hold_the_start_keys()
    keyboard.typed()
    keyboard.win()
    keyboard.hold("level", 450, then=600)
    keyboard.hold("hide", 60, then=600)
    assert keyboard.typed() == []
    assert "Mines is off" not in keyboard.usb.console


@each_firmware
def test_a_keymap_of_128_keys_plays(firmware, install):
    with OwnKeyboard(firmware, install(LARGE)) as keyboard:
        win_and_hide(keyboard)
        keyboard.hold(0, 60)
        assert keyboard.typed() == [[41]]


@each_firmware
def test_a_keymap_of_many_layers_plays_and_has_its_ram_back(firmware, install):
    drive = install(MANY_LAYERS)
    keymap, gauge = (drive / "code.py").read_bytes(), Gauge(28)
    with OwnKeyboard(firmware, drive, gauge.files(without_mines(keymap)), alone=True) as keyboard:
        keyboard.run(BOOT_MS)
        [alone] = gauge.read(keyboard.rig)
    gauge = Gauge(28)
    with OwnKeyboard(firmware, drive, gauge.files(keymap)) as keyboard:
        win_and_hide(keyboard)
        keyboard.hold(2, 60)
        assert keyboard.typed() == [[8]]
        for heap in gauge.read(keyboard.rig):
            assert alone.free - heap.free <= TYPING_AFTER_A_GAME_KB * 1024


@each_firmware
def test_an_oled_that_the_keymap_drives_shows_the_game_and_is_given_back(firmware, install):
    keymap = ONE_PIECE.replace("range(10)]", "range(14, 22)] + [board.GP2, board.GP3]")
    drive = write(install(keymap.replace("# More here.\n", OWN_OLED)), payload.library_files())
    with OwnKeyboard(firmware, drive, has_oled=True) as keyboard:
        oled = Oled()
        keyboard.usb.on_i2c(lambda ms, address, data: oled.take_i2c(data))
        keyboard.rig.run_until("to play", BOOT_MS)
        keyboard.usb.set_terminal(False)
        keyboard.hold_the_start_keys(then=1200)
        assert any(oled.bits())
        keyboard.hold("hide", 60, then=600)
        assert oled.lit and not any(oled.bits())

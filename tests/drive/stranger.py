"""A plain keymap of somebody else's, and what they are told of it."""

import json

from .drives import command

ONE_PIECE = """\
import board
from kmk.keys import KC
from kmk.kmk_keyboard import KMKKeyboard
from kmk.scanners import DiodeOrientation
kb = KMKKeyboard()
kb.col_pins = [getattr(board, "GP%d" % i) for i in range(10)]
kb.row_pins = [getattr(board, "GP%d" % i) for i in range(10, 14)]
kb.diode_orientation = DiodeOrientation.COL2ROW
# More here.
kb.keymap = [[
    KC.Q, KC.W, KC.E, KC.R, KC.T, KC.Y, KC.U, KC.I, KC.O, KC.P,
    KC.A, KC.S, KC.D, KC.F, KC.G, KC.H, KC.J, KC.K, KC.L, KC.SCLN,
    KC.Z, KC.X, KC.C, KC.V, KC.B, KC.N, KC.M, KC.COMM, KC.DOT, KC.SLSH,
    KC.NO, KC.TRNS, KC.LGUI, KC.SPACE, KC.LSFT, KC.RSFT, KC.ENTER, KC.RALT, KC.NO, KC.NO,
]]
kb.go()
"""
SPLIT = """from kmk.modules.split import Split
kb.col_pins = kb.col_pins[:5]
kb.modules.append(Split(data_pin=board.RX, data_pin2=board.TX, use_pio=True))
"""


def examine(drive, *flags):
    status, output = command("doctor", drive, "--json", *flags)
    report = json.loads(output)
    assert status == bool(report["problems"])
    return report


def verdict(output):
    return output.removesuffix(
        "\n\nNow eject the drive, and replug it if it did not restart.\n"
    ).split("\n\n")[-1]


def shifts(desk):
    return desk.do("down LSFT; down RSFT; wait 1100; up LSFT; up RSFT; wait 50")

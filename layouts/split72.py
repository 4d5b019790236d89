"""PolyKybd split72: 14 x 4 cells. The letters sit where the original firmware has them."""

from __future__ import annotations

from kmk.keys import KC

from kmk_mines import Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Key

# fmt: off
LAYOUT = Layout(14, 4, controls=(56, 57, 70, 71), leds=bytes((  # A quarter of a tuple's RAM.
    6,  5,  4,  3,  2,  1,  0,           6,  5,  4,  3,  2,  1,  0,
    13, 12, 11, 10, 9,  8,  7,           13, 12, 11, 10, 9,  8,  7,
    20, 19, 18, 17, 16, 15, 14,          20, 19, 18, 17, 16, 15, 14,
    27, 26, 25, 24, 23, 22, 21,          27, 26, 25, 24, 23, 22, 21,
    35, 34, 33, 32, 31, 30, 29, 28,  35, 34, 33, 32, 31, 30, 29, 28,
)))
# fmt: on


def default_keymap() -> list[list[Key]]:
    """Each row of keys takes two lines: the left half, then the right. Needs KMK's Layers."""
    plain_key = type(KC.A)  # Its name, and the arguments of make_key, differ between KMKs.
    KC["NUBS"], KC["APP"] = plain_key(code=100), plain_key(code=101)
    ____, XXXX = KC.TRNS, KC.NO
    FN, NUM = KC.MO(1), KC.MO(2)
    # fmt: off
    return [
        [  # Base
            KC.ESC,   KC.N1,    KC.N2,    KC.N3,    KC.N4,    KC.N5,    KC.NUBS,
                    KC.N6,    KC.N7,    KC.N8,    KC.N9,    KC.N0,    KC.MINS,  KC.BSPC,
            KC.TAB,   KC.Q,     KC.W,     KC.E,     KC.R,     KC.T,     KC.GRV,
                    KC.HYPR,  KC.Y,     KC.U,     KC.I,     KC.O,     KC.P,     KC.BSLS,
            FN,       KC.A,     KC.S,     KC.D,     KC.F,     KC.G,     KC.QUOT,
                    KC.RALT,  KC.H,     KC.J,     KC.K,     KC.L,     KC.EQL,   KC.ENT,
            KC.LSFT,  KC.Z,     KC.X,     KC.C,     KC.V,     KC.B,     KC.CAPS,
                    KC.RBRC,  KC.N,     KC.M,     KC.COMM,  KC.SCLN,  KC.UP,    KC.RSFT,
            KC.LCTL,  KC.LGUI,  KC.LALT,  KC.APP,   KC.SPC,   KC.DEL,   KC.ENT,   NUM,
                    KC.LBRC,  FN,       KC.SLSH,  KC.SPC,   KC.DOT,   KC.LEFT,  KC.DOWN,  KC.RIGHT,
        ],
        [  # Fn: function keys, navigation, and Mines on M
            ____,     KC.F1,    KC.F2,    KC.F3,    KC.F4,    KC.F5,    KC.F6,
                    KC.F7,    KC.F8,    KC.F9,    KC.F10,   KC.F11,   KC.F12,   KC.DEL,
            ____,     XXXX,     XXXX,     XXXX,     XXXX,     XXXX,     XXXX,
                    ____,     KC.HOME,  KC.PGDN,  KC.PGUP,  KC.END,   KC.PSCR,  KC.INS,
            ____,     XXXX,     XXXX,     XXXX,     XXXX,     XXXX,     XXXX,
                    ____,     KC.LEFT,  KC.DOWN,  KC.UP,    KC.RIGHT, KC.PAUS,  ____,
            ____,     XXXX,     XXXX,     XXXX,     XXXX,     XXXX,     ____,
                    XXXX,     XXXX,     KC.MINES, XXXX,     XXXX,     KC.PGUP,  ____,
            ____,     ____,     ____,     ____,     ____,     ____,     ____,     ____,
                    ____,     ____,     ____,     ____,     ____,     KC.HOME,  KC.PGDN,  KC.END,
        ],
        [  # Num: digits under the right hand, whatever Num Lock says
            ____,     XXXX,     XXXX,     XXXX,     XXXX,     XXXX,     XXXX,
                    XXXX,     KC.EQL,   KC.SLSH,  KC.ASTR,  KC.MINS,  XXXX,     ____,
            ____,     XXXX,     XXXX,     XXXX,     XXXX,     XXXX,     XXXX,
                    XXXX,     KC.N7,    KC.N8,    KC.N9,    KC.PLUS,  XXXX,     XXXX,
            ____,     XXXX,     XXXX,     XXXX,     XXXX,     XXXX,     XXXX,
                    XXXX,     KC.N4,    KC.N5,    KC.N6,    XXXX,     XXXX,     ____,
            ____,     XXXX,     XXXX,     XXXX,     XXXX,     XXXX,     XXXX,
                    XXXX,     KC.N1,    KC.N2,    KC.N3,    KC.ENT,   ____,     ____,
            ____,     ____,     ____,     ____,     ____,     ____,     ____,     ____,
                    ____,     ____,     ____,     KC.N0,    KC.DOT,   ____,     ____,     ____,
        ],
    ]
    # fmt: on

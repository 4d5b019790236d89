"""PolyKybd split42: 12 x 3 cells. The keymap has no Hyper; code.py adds one."""

from __future__ import annotations

from kmk.keys import KC

from kmk_mines import Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.protocols import Key

LAYOUT = Layout(12, 3, controls=(36, 37, 40, 41))
LAYOUT.blind = (27, 32)  # PCB 1.0 has no display socket under C and comma.


def default_keymap() -> list[list[Key]]:
    """Each row of keys takes two lines: the left half, then the right. Needs KMK's Layers."""
    ____, XXXX = KC.TRNS, KC.NO
    NAV, SYM = KC.MO(1), KC.MO(2)
    # fmt: off
    return [
        [  # Base
            KC.TAB,   KC.Q,     KC.W,     KC.E,     KC.R,     KC.T,
                    KC.Y,     KC.U,     KC.I,     KC.O,     KC.P,     KC.BSPC,
            KC.LCTL,  KC.A,     KC.S,     KC.D,     KC.F,     KC.G,
                    KC.H,     KC.J,     KC.K,     KC.L,     KC.SCLN,  KC.QUOT,
            KC.LSFT,  KC.Z,     KC.X,     KC.C,     KC.V,     KC.B,
                    KC.N,     KC.M,     KC.COMM,  KC.DOT,   KC.SLSH,  KC.ESC,
            KC.LGUI,  NAV,      KC.SPC,
                    KC.ENT,   SYM,      KC.RALT,
        ],
        [  # Nav: numbers, arrows, and Mines on M
            KC.GRV,   KC.N1,    KC.N2,    KC.N3,    KC.N4,    KC.N5,
                    KC.N6,    KC.N7,    KC.N8,    KC.N9,    KC.N0,    KC.DEL,
            ____,     KC.LALT,  KC.LGUI,  KC.LSFT,  KC.CAPS,  KC.INS,
                    KC.LEFT,  KC.DOWN,  KC.UP,    KC.RIGHT, KC.HOME,  KC.END,
            ____,     XXXX,     XXXX,     XXXX,     XXXX,     KC.PSCR,
                    XXXX,     KC.MINES, XXXX,     XXXX,     KC.PGDN,  KC.PGUP,
            ____,     ____,     ____,
                    ____,     ____,     ____,
        ],
        [  # Sym: symbols and function keys
            KC.TILD,  KC.EXLM,  KC.AT,    KC.HASH,  KC.DLR,   KC.PERC,
                    KC.CIRC,  KC.AMPR,  KC.ASTR,  KC.LPRN,  KC.RPRN,  KC.BSLS,
            ____,     KC.F1,    KC.F2,    KC.F3,    KC.F4,    KC.F5,
                    KC.MINS,  KC.EQL,   KC.LBRC,  KC.RBRC,  KC.LCBR,  KC.RCBR,
            ____,     KC.F6,    KC.F7,    KC.F8,    KC.F9,    KC.F10,
                    KC.F11,   KC.F12,   KC.UNDS,  KC.PLUS,  KC.PIPE,  ____,
            KC.LALT,  ____,     ____,
                    ____,     ____,     ____,
        ],
    ]
    # fmt: on

"""Knobs, and a script's step for them. The PolyKybd's has the lines that its page gives."""

import re

import pytest

from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.paths import SHIPPED
from tests.desk import Desk, changed_keymap

from .own_keyboard import one_piece_keyboard

PAGE_UP, PAGE_DOWN = 75, 78
PINS = {"split72": {"GP25", "GP29"}, "split42": {"GP2", "GP3"}}
A_SCANNER = """
from kmk.scanners.encoder import RotaryioEncoder
from kmk.scanners.keypad import MatrixScanner
matrix = MatrixScanner(keyboard.row_pins, keyboard.col_pins)
keyboard.matrix = [matrix, RotaryioEncoder(board.KA, board.KB)]
base += [KC.PGUP, KC.PGDN]
keyboard.mines_layout = Layout(12, 3, controls=(36, 37, 46, 47))
"""


def lines_for(board):
    page = (SHIPPED / "docs/polykybd.md").read_text(encoding="utf-8")
    lines = re.search(r"## The encoder.*?```python\n(.*?)```", page, re.S)[1]
    if board == "split42":
        return re.sub(r"\[\(pin.*# On a split42: (.*)", r"[(\1)]", lines)
    return lines


@pytest.mark.parametrize("board", PINS)
def test_it_types_in_both_directions_but_not_in_a_game(real_kmk, tmp_path, board):
    drive = changed_keymap(tmp_path, lines_for(board) + "base[41] = KC.HYPR")
    desk = Desk(real_kmk, board, drive=drive)
    assert desk.do("turn 0 2; turn 0 -1").received() == [*[[PAGE_DOWN], []] * 2, [PAGE_UP], []]
    assert PINS[board] <= desk.sim.usb.chip.levels.keys()
    assert desk.start().do("turn 0 3; tap hide; turn 0 -1").received() == [[PAGE_UP], []]


def test_so_does_one_that_is_a_scanner(real_kmk, tmp_path):
    desk = Desk(real_kmk, drive=one_piece_keyboard(tmp_path, 12, 4, A_SCANNER))
    assert desk.do("turn 0 1; turn 0 -1").received() == [[PAGE_DOWN], [], [PAGE_UP], []]
    assert desk.start().do("turn 0 3; tap hide; turn 0 -1").received() == [[PAGE_UP], []]


@pytest.mark.parametrize(
    ("step", "cause"),
    [("turn 2 1", "its knobs are 0 to 1"), ("turn 0 far", "number of clicks"), ("turn 0", "KNOB")],
)
def test_a_wrong_step_names_its_fault(real_kmk, tmp_path, step, cause):
    with pytest.raises(UserError, match=cause):
        Desk(real_kmk, drive=changed_keymap(tmp_path, lines_for("split72"))).do(step)

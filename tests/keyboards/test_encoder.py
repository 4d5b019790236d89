"""The PolyKybd's encoder, with the lines that its page gives."""

import re

import pytest

from kmk_mines_desktop.paths import SHIPPED
from tests.desk import Desk, changed_keymap

PAGE_UP, PAGE_DOWN = 75, 78
PINS = {"split72": ("GP25", "GP29"), "split42": ("GP2", "GP3")}


def lines_for(board):
    page = (SHIPPED / "docs/polykybd.md").read_text(encoding="utf-8")
    lines = re.search(r"## The encoder.*?```python\n(.*?)```", page, re.S)[1]
    if board == "split42":
        return re.sub(r"\[\(pin.*# On a split42: (.*)", r"[(\1)]", lines)
    return lines


def click(desk, pins, level):
    """One detent: each pin changes once."""
    for pin in pins:
        desk.sim.usb.chip.levels[pin] = level
        desk.do("wait 5")
    return desk.do("wait 20").received()


@pytest.mark.parametrize("board", PINS)
def test_it_types_in_both_directions_but_not_in_a_game(real_kmk, tmp_path, board):
    drive = changed_keymap(tmp_path, lines_for(board) + "base[41] = KC.HYPR")
    desk, pins = Desk(real_kmk, board, drive=drive), PINS[board]
    turns = [click(desk, pins, False), click(desk, pins[::-1], True)]
    assert sorted(turns) == [[[PAGE_UP], []], [[PAGE_DOWN], []]]
    assert click(desk.start(), pins, False) == []

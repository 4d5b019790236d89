"""A split whose owner has upgraded only one half so far."""

import shutil

import pytest

from kmk_mines_desktop.sim import probe
from tests.desk import Desk, write_drive

KEYMAP = """
import os, sys
if os.getenv("MINES_SIDE") in {old_sides!r}:
    sys.path.insert(0, "/old")
from kmk.keys import KC
from kmk_mines import Mines
from boards import build_keyboard
keyboard = build_keyboard()
keyboard.keymap[0][0] = KC.MINES
keyboard.modules.append(Mines())
keyboard.go()
"""
CONTROLS = {"split72": (56, 70), "split42": (36, 40)}  # The slots of Hide and the level key.


def split(kmk, release, folder, board, old_sides):
    for name in ("kmk_mines", "boards", "layouts"):
        shutil.copytree(release / name, folder / "old" / name)
    drive = write_drive(folder, KEYMAP.format(old_sides=old_sides))
    desk = Desk(kmk, board, drive=drive, idle_seconds=None, save="no")
    for side, half in desk.sim.halves.items():
        assert half.chip.modules["kmk_mines"].__file__.startswith("/old") == (side in old_sides)
    return desk


def tour(board):
    """A flag on the far half, a cell, and each tab of the menu, ending on Stats."""
    columns, stats = (14, 8) if board == "split72" else (12, 7)
    steps = ["tap slot:0", f"hold slot:{columns - 1} 400", f"tap slot:{2 * columns - 3}"]
    steps += [f"hold slot:{CONTROLS[board][1]} 400"]
    return steps + [f"tap slot:{slot}" for slot in (*range(stats - 4, stats + 3), stats)]


def far_keycaps(desk):
    slots = [slot for slot, key in enumerate(desk.sim.keys) if key.side == "right"]
    return [glass.picture().tobytes() for slot in slots if (glass := desk.sim.keycap(slot))]


@pytest.mark.parametrize("old_side", ["left", "right"])
def test_it_types_plays_and_shows_nothing_wrong(real_kmk, last_release, tmp_path, board, old_side):
    """An old far half leaves a newer item of the menu dark."""
    desk = split(real_kmk, last_release, tmp_path / "mixed", board, (old_side,))
    matching = ("left", "right") if old_side == "left" else ()
    model = split(real_kmk, last_release, tmp_path / "matched", board, matching)
    legends = far_keycaps(desk.do("wait 300"))
    model.do("wait 300")
    for number, step in enumerate(tour(board)):
        shown, right = (far_keycaps(each.do(f"{step}; wait 700")) for each in (desk, model))
        is_in_the_game = number < 3
        for picture, wanted in zip(shown, right, strict=True):
            assert picture == wanted or not (is_in_the_game or any(picture)), step
        assert shown != legends
    if old_side == "right":  # A page that it has never heard of, for which it draws another.
        assert "Runs" in desk.pick("Mined Out").labels.values()
    assert desk.do(f"tap slot:{CONTROLS[board][0]}; wait 400").received() == []
    assert desk.do("tap A; tap P").received() == [[4], [], [19], []]
    assert [half.restarts for half in desk.sim.halves.values()] == [0, 0]
    assert "Error" not in desk.console + desk.sim.far_console.decode()
    assert probe.can_play(desk.sim.far if old_side == "left" else desk.sim.usb)
    assert far_keycaps(desk) == legends

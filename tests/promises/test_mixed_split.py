"""A split whose owner has upgraded only one half so far."""

import shutil

import pytest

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
HIDE = {"split72": 56, "split42": 36}


def split(kmk, release, folder, board, old_sides):
    for name in ("kmk_mines", "boards", "layouts"):
        shutil.copytree(release / name, folder / "old" / name)
    drive = write_drive(folder, KEYMAP.format(old_sides=old_sides))
    desk = Desk(kmk, board, drive=drive, idle_seconds=None, save="no")
    for side, half in desk.sim.halves.items():
        assert half.chip.modules["kmk_mines"].__file__.startswith("/old") == (side in old_sides)
    return desk


def far_keycaps(desk):
    slots = [slot for slot, key in enumerate(desk.sim.keys) if key.side == "right"]
    return [glass.picture().tobytes() for slot in slots if (glass := desk.sim.keycap(slot))]


@pytest.mark.parametrize("old_side", ["left", "right"])
def test_the_other_half_just_types(real_kmk, release, tmp_path, board, old_side):
    desk = split(real_kmk, release, tmp_path, board, (old_side,))
    legends = far_keycaps(desk.do("wait 300"))
    assert desk.do("tap A; tap P").received() == [[4], [], [19], []]
    desk.do("tap slot:0; wait 700; tap slot:22; wait 700")  # The terminal shows the game.
    assert b"[Hide]" in desk.serial and far_keycaps(desk) == legends
    assert desk.do(f"tap slot:{HIDE[board]}; wait 400").received() == []
    assert desk.do("tap A; tap P").received() == [[4], [], [19], []]
    assert [half.restarts for half in desk.sim.halves.values()] == [0, 0]
    assert "Error" not in desk.console + desk.sim.far_console.decode()

"""The bytes that reach each part, held to the sheets."""

import pyte
import pytest

from kmk_mines_desktop.sheets.lettering import label, lettering
from kmk_mines_desktop.show.key_names import find_slot
from tests.desk import Desk
from tests.glass import ink


@pytest.mark.parametrize(("text", "cause"), [("Much too long", "does not fit"), ("地", "has no")])
def test_a_text_that_cannot_be_drawn_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        label(text)


def test_the_layout_agrees_with_the_circuit_board(kmk, board):
    sim = Desk(kmk, board).sim
    roles = {key.role: slot for slot, key in enumerate(sim.keys) if key.role != "thumb"}
    assert len(roles) == {"split72": 60, "split42": 40}[board]
    assert {role: find_slot(sim, role) for role in roles} == roles


def test_numbers_are_written_on_the_keycaps_of_both_halves(kmk, usb):
    desk = Desk(kmk, usb=usb).start().win().do("tap new").flag("0,0", "1,0", "2,0")
    for control, digit in (("counter", "7"), ("level", "2")):
        picture = desk.keycap(control).picture()
        right = picture.getbbox()[2]
        assert ink(picture.crop((right - 13, 0, right, 40))) == ink(lettering(digit, 28))


def test_equal_faces_share_one_write_and_only_changes_are_sent(kmk):
    desk = Desk(kmk).rest()
    chain = desk.sim.usb.keycaps
    before = chain.writes
    desk.start()
    assert chain.writes - before == 4  # Closed, blank, Hide and the counter.
    desk.flag("1,1")
    assert chain.writes - before == 6


def test_the_console_is_one_steady_coloured_picture(kmk):
    desk = Desk(kmk).start().flag("13,0").open("3,1").do("down 13,3; wait 30")
    screen = pyte.Screen(80, 24)
    pyte.ByteStream(screen).feed(bytes(desk.serial))
    lines = [line.split() for line in screen.display if line.strip()]
    assert ["".join(line) for line in lines[:-1]] == desk.rows
    assert " ".join(lines[-1]) == f"[Hide] [{desk.controls['counter']}] [Lv 1] [New]"
    cells = [cell for line in screen.buffer.values() for cell in line.values() if cell.data != " "]
    colours = {cell.data: cell.fg for cell in cells[:56]}
    assert len(set(colours.values())) == len(colours) > 3
    assert sum(cell.reverse for cell in cells) == 1

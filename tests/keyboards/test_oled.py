import pytest

from tests.desk import Desk, changed_keymap
from tests.oled_glass import picture, read_board, read_caption, shows_text

from .own_keyboard import DISPLAY, split_keyboard


@pytest.mark.parametrize(
    ("rows", "height", "size", "corners", "level_at"),
    [
        ((6, 6, 6, 3), 32, (8, 10), [(0, 0), (50, 0)], (98, 10)),
        ((7, 7, 7, 7, 3), 32, (6, 8), [(0, 0), (44, 0)], (98, 10)),
        ((8, 8, 8, 8, 8, 3), 32, (6, 6), [(0, 0), (50, 0)], (98, 10)),
        ((7, 7, 7, 7, 3), 64, (8, 10), [(6, 0), (66, 0)], (44, 54)),
        ((8, 8, 8, 8, 8, 3), 64, (8, 10), [(0, 0), (64, 0)], (42, 54)),
    ],
)
def test_a_one_way_split_is_played_from_the_oled_alone(
    real_kmk, tmp_path, rows, height, size, corners, level_at
):
    drive = split_keyboard(tmp_path, rows, "one wire", DISPLAY.format(height=height))
    desk = Desk(real_kmk, drive=drive, oled=True)
    desk.sim.host.terminal_open = False
    desk.start().flag("11,0").open("1,1")
    glass = picture(desk)
    assert read_board(glass, size, corners, 2 * rows[0], len(rows) - 1) == desk.rows
    assert shows_text(glass, "Lv 1", *level_at)


def test_an_upright_oled_stacks_the_halves_and_marks_the_pressed_key(kmk, usb):
    desk = Desk(kmk, "corne", usb=usb, oled=True).start().flag("11,0").open("1,1")

    def board():
        return read_board(picture(desk, upright=True), (5, 7), [(1, 0), (1, 25)], 12, 3)

    assert board() == desk.rows
    assert shows_text(picture(desk, upright=True), "5", 6, 98)
    desk.do("down 1,1; wait 50")
    assert board()[1][1:4] == "[.]"
    desk.do("up 1,1; wait 50")
    assert board() == desk.rows
    assert not desk.do("tap hide").sim.usb.oled.lit


def test_the_split72s_oled_can_be_asked_for_and_shows_the_winning_time(kmk, tmp_path):
    changes = "from boards.status_oled import split72_oled\n"
    changes += "keyboard.modules.append(Mines(oled=split72_oled))"
    desk = Desk(kmk, drive=changed_keymap(tmp_path, changes, mines=None), oled=True)
    desk.start().do("tap 1,1").sim.jump(41_000)
    assert shows_text(picture(desk.win().do("wait 1500")), "41 s", 44, 54)


@pytest.mark.parametrize("rotation", [None, 90])
def test_the_display_extension_gets_its_screen_back(real_kmk, tmp_path, rotation):
    extra = DISPLAY.format(height=32) + "base[-1] = KC.MO(1)\nkeyboard.keymap[1][0] = KC.MINES"
    drive = split_keyboard(tmp_path, extra=extra)
    desk = Desk(real_kmk, drive=drive, oled=True, oled_rotation=rotation).do("wait 100")
    before = picture(desk).tobytes(), desk.sim.usb.oled.contrast
    assert picture(desk).getbbox()
    game = picture(desk.do("down new; wait 50; tap 0,0; wait 300; up new; wait 300")).tobytes()
    assert game != before[0]
    for _ in range(7):
        desk.sim.jump(10_000)
        desk.do("wait 100")
    assert (picture(desk).tobytes(), desk.sim.usb.oled.contrast) == (game, before[1])
    assert desk.sim.usb.oled.lit
    desk.do("tap hide; wait 100")
    assert (picture(desk).tobytes(), desk.sim.usb.oled.contrast) == before


@pytest.mark.parametrize(
    ("rows", "height", "rotation", "caption_at"),
    [
        ((6, 6, 6, 3), 32, 0, (68, 0)),
        ((8, 8, 8, 8, 8, 3), 32, 0, (68, 0)),
        ((7, 7, 7, 7, 3), 64, 0, (2, 34)),
        ((6, 6, 6, 3), 32, 270, (46, 2)),
        ((8, 8, 8, 8, 8, 3), 32, 270, (64, 2)),
    ],
)
def test_the_menu_is_used_from_the_oled_alone(
    real_kmk, tmp_path, rows, height, rotation, caption_at
):
    drive = split_keyboard(tmp_path, rows, "one wire", DISPLAY.format(height=height))
    desk = Desk(real_kmk, drive=drive, oled=True, oled_rotation=rotation)
    desk.sim.host.terminal_open = False
    game = picture(desk.start().open("1,1")).tobytes()
    middle, y = rows[0], min(len(rows) - 3, 2)

    def caption(script):
        return read_caption(picture(desk.do(f"{script}; wait 300")), *caption_at)

    assert caption("hold level 400") == "Save stats and choices?"
    assert caption(f"tap {middle + 1},{y}") == "Game Mines"
    assert caption(f"tap {middle + 1},0") == "Stats Wins 0"
    assert caption(f"hold {middle - 2},{y} 400") == "Stats Losses 0"
    assert caption(f"tap {middle - 1},0") == "Language English"
    assert caption(f"tap {middle - 2},{y}") == "Langue Français"
    assert (
        caption(f"tap {middle},0; tap {middle - 1},0; tap {middle - 3},{y}") == "Language English"
    )
    assert picture(desk.back().do("wait 300")).tobytes() == game

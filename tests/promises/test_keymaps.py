"""Keymaps, boards and layouts that were written for an earlier release, beside this module."""

import shutil

import pytest

from tests.desk import Desk
from tests.keyboards.own_keyboard import split_keyboard

# Each of them, with a value that is not its default.
SETTINGS = {
    "start": "key",
    "start_ms": 600,
    "flag_ms": 200,
    "game": "mined_out",
    "theme": "ocean",
    "language": "de-DE",
    "save": "yes",
    "save_offset": 0,
    "deal": "classic",
    "idle_style": "jitter",
    "idle_seconds": 2,
    "brightness": 30,
    "oled_rotation": 180,
    "one_wire": "both_ways",
}
PARTS = """
from boards.status_oled import corne_oled
from layouts.corne import LAYOUT
keyboard.rgb_pixel_pin = board.LEDS
base[38] = KC.MINES
layout = Layout(columns=12, rows=3, controls=(37, 36, 41, 40), skip=(), leds=())
parts = dict(layout=layout, leds=LAYOUT.leds, oled=corne_oled, keycaps=False)
"""


def with_the_old_boards(drive, release):
    for name in ("boards", "layouts"):
        shutil.rmtree(drive / name, ignore_errors=True)
        shutil.copytree(release / name, drive / name)
    return drive


def test_no_setting_of_the_release_is_left_out_here(release):
    page = (release / "docs/settings.md").read_text(encoding="utf-8")
    rows = [line.split("`")[1] for line in page.splitlines() if line.startswith("| `MINES_")]
    others = {"board", "side", "find_leds"}  # `setup` has taken the place of the last.
    assert {row.removeprefix("MINES_").lower() for row in rows} | {"one_wire"} == {
        *SETTINGS,
        *others,
    }


@pytest.mark.parametrize("as_arguments", [True, False])
def test_every_argument_and_setting_counts(real_kmk, release, tmp_path, as_arguments):
    arguments, settings = (SETTINGS, {}) if as_arguments else ({}, SETTINGS)
    drive = split_keyboard(tmp_path, extra=PARTS, mines=f"Mines(**dict(parts, **{arguments}))")
    desk = Desk(real_kmk, drive=with_the_old_boards(drive, release), oled=True, **settings)
    assert desk.do("tap slot:38; wait 600").screen == "mined_out"
    taken = {name: str(desk.settings[name]) for name in SETTINGS}
    assert taken == {name: str(value) for name, value in SETTINGS.items()}
    assert "ignored" not in desk.console and "LEDs + OLED" in desk.console
    assert "Sprache" in desk.do("hold slot:41 250; wait 500").labels.values()
    assert desk.do("tap slot:37; wait 400; tap A").received() == [[4], []]


@pytest.mark.parametrize("board", ["split72", "split42", "corne"])
def test_its_boards_type_and_play(kmk, release, tmp_path, board, usb):
    for name in ("code.py", "settings.toml"):
        shutil.copy(release / name, tmp_path)
    desk = Desk(kmk, board, drive=with_the_old_boards(tmp_path, release), usb=usb, oled=True)
    assert desk.sim.usb.keyboard.name == board
    if board == "corne":  # That file was for one with two crossed data wires.
        for wire in desk.sim.wires.values():
            wire.pins = None
    assert desk.do("tap A; tap P").received() == [[4], [], [19], []]
    assert desk.start().win().controls["new"] == "Next"
    if board == "split72":
        assert desk.do("tap new; wait 900").rows_on_glass() == ["#" * 14] * 4


@pytest.mark.parametrize(
    "name, rows, cells, hide",
    [
        ("corne", (6, 6, 6, 3), (12, 3), 36),
        ("lily58", (6, 6, 6, 7, 4), (12, 4), 50),
        ("kyria", (6, 6, 8, 5), (12, 3), 41),
        ("sofle", (6, 6, 6, 6, 6), (12, 4), 48),
    ],
)
def test_its_layouts_give_their_grids(real_kmk, release, tmp_path, name, rows, cells, hide):
    extra = f"from layouts.{name} import LAYOUT"
    drive = split_keyboard(tmp_path, rows, extra=extra, mines="Mines(layout=LAYOUT)")
    desk = Desk(real_kmk, drive=with_the_old_boards(drive, release)).start()
    assert desk.rows == ["#" * cells[0]] * cells[1]
    assert desk.do(f"tap slot:{hide}").screen == "awake"

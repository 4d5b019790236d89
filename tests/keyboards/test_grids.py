import pytest

from tests.desk import HYPER, Desk

from .own_keyboard import one_piece_keyboard, split_keyboard


def grid(desk):
    found = desk.grid
    skipped = [slot for slot in range(max(found.controls)) if slot not in found.slots]
    skipped = tuple(slot for slot in skipped if slot < found.slots[-1])
    return found.columns, found.rows, tuple(found.controls), skipped


@pytest.mark.parametrize(
    ("rows", "expected", "is_a_guess"),
    [
        ((6, 6, 6, 3), (12, 3, (36, 37, 40, 41), ()), False),
        ((5, 5, 5, 2), (10, 3, (30, 31, 32, 33), ()), False),
        ((4, 4, 4, 2), (8, 3, (24, 25, 26, 27), ()), False),
        ((8, 8, 8, 8, 8, 3), (16, 5, (80, 81, 84, 85), ()), False),
        ((6, 6, 6, 7, 4), (12, 4, (50, 51, 56, 57), (42, 43)), True),
        ((6, 6, 6, 6, 6), (12, 4, (48, 49, 58, 59), ()), True),
        ((6, 6, 8, 5), (12, 3, (40, 41, 48, 49), (30, 31, 32, 33)), True),
    ],
)
def test_a_split_gets_its_grid_and_a_guess_is_called_one(kmk, tmp_path, rows, expected, is_a_guess):
    desk = Desk(kmk, drive=split_keyboard(tmp_path, rows))
    assert grid(desk) == expected
    assert desk.start().win().controls["new"] == "Next"
    assert ("a guess" in desk.console) == is_a_guess


def test_dead_outer_columns_are_left_out(kmk, tmp_path):
    extra = "for slot in (0, 11, 12, 23, 24, 35): base[slot] = KC.NO"
    assert grid(Desk(kmk, drive=split_keyboard(tmp_path, extra=extra)))[:2] == (10, 3)


@pytest.mark.parametrize(
    ("name", "rows", "thumbs"),
    [
        ("corne.LAYOUT", (6, 6, 6, 3), 6),
        ("lily58.LAYOUT", (6, 6, 6, 7, 4), 8),
        ("lily58.LAYOUT_INNER_KEYS_LAST", (6, 6, 6, 6, 5), 10),
        ("sofle.LAYOUT", (6, 6, 6, 6, 6), 12),
        ("kyria.LAYOUT", (6, 6, 8, 5), 10),
    ],
)
def test_each_shipped_layout_fits_its_keyboard(kmk, tmp_path, name, rows, thumbs):
    extra = f"import layouts.{name.split('.')[0]}"
    drive = split_keyboard(tmp_path, rows, extra=extra, mines=f"Mines(layout=layouts.{name})")
    desk = Desk(kmk, drive=drive).start()
    layout, keys = desk.grid, desk.sim.keys
    assert [keys[s].side for s in layout.slots] == (["left"] * 6 + ["right"] * 6) * layout.rows
    assert [keys[s].side for s in layout.controls] == ["left", "left", "right", "right"]
    assert min(layout.controls) >= len(keys) - thumbs


def test_a_one_piece_matrix_gets_its_grid(kmk, tmp_path):
    desk = Desk(kmk, drive=one_piece_keyboard(tmp_path, 12, 4))
    assert grid(desk) == (12, 3, (36, 37, 46, 47), ())
    assert desk.start().win().controls["new"] == "Next"
    assert "Mines: one piece, no link, 12 x 3 on console\n" in desk.console


@pytest.mark.parametrize(
    ("width", "height", "extra"), [(4, 4, ""), (18, 6, ""), (12, 4, "base[14] = KC.NO")]
)
def test_without_a_grid_it_says_what_to_do_and_typing_goes_on(kmk, tmp_path, width, height, extra):
    desk = Desk(kmk, drive=one_piece_keyboard(tmp_path, width, height, extra))
    assert desk.do("wait 1500; hold HYPR 1200; tap A").received() == [HYPER, [], [4], []]
    assert desk.console.count("too small" if width == 4 else "Run `kmk-mines install`") == 1


def test_a_keyboard_with_no_start_key_is_told_so(kmk, tmp_path):
    desk = Desk(kmk, drive=split_keyboard(tmp_path, link="one wire"), start="key")
    assert "to play, put KC.MINES in the keymap" in desk.console

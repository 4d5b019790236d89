import json
from dataclasses import replace
from random import Random

import pytest

from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.shape import find_chart
from kmk_mines_desktop.shape.letters import LAYOUTS
from kmk_mines_desktop.shape.sketch import sketch_keyboard
from kmk_mines_desktop.sim import probe
from tests.drive.drives import command, contents, edit, kmk_drive, plug_in, succeed, write
from tests.sweeps import first_of

from .keyboards import (
    HEAD,
    TWO_LINES,
    Key,
    block,
    columnar,
    cut_in_two,
    duplex,
    lies_right,
    placed,
    pog_file,
    rows_of,
    source,
    staggered,
    thumbs_on_their_own_scanner,
)

LISTINGS = ("rows", "mirrored", "padded", "columns", "one line", "wrapped", "shuffled")
SHAPES = {
    "ansi": (staggered(), "rows", "12 x 4"),
    "ansi, padded": (staggered(), "padded", "12 x 4"),
    "iso 65": (staggered("Colemak", True, True), "rows", "12 x 4"),
    "by column": (staggered(has_navigation=True), "columns", "12 x 4"),
    "short top row": (columnar(outer=(0, 1, 1), is_split=True), "one line", "10 x 3"),
    "mirrored": (columnar("Workman", is_split=True), "mirrored", "12 x 3"),
    "staggered split": (cut_in_two(staggered(has_navigation=True), True), "rows", "12 x 4"),
    "dvorak": (columnar("Dvorak", outer=(0, 0, 0), count=4), "rows", "10 x 3"),
    "no thumbs": (placed(block(), (0, 0, 0)), "rows", "8 x 3"),
}


def drive_of(folder, rows, listing="rows", more=""):
    code, keys = source(rows, Random(1), listing, more)
    return kmk_drive(folder, None, code, "code.py"), keys


def random_keyboard(chance):
    layout = chance.choice(list(LAYOUTS))
    if chance.random() < 0.35:
        rows = staggered(layout, chance.random() < 0.5, chance.random() < 0.5)
        return cut_in_two(rows, chance.random() < 0.5) if chance.random() < 0.4 else rows
    outer = chance.choice([(0, 0, 0, 0), (1, 1, 1, 1), (0, 0, 1, 1), (1, 1, 1, 0)])
    return columnar(
        layout, chance.random() < 0.5, outer, chance.choice((4, 6)), chance.random() < 0.6
    )


def true_shape(kmk, folder, code, keys, files=None):
    """The one that is worked out, which must be right, or None."""
    drive = write(kmk_drive(folder, None, code, "code.py"), files or {})
    sketch = sketch_keyboard(plug_in(kmk, drive).sim, Volume(drive).keymap_files(), [])
    chart = find_chart(sketch)
    if shape := chart and chart.largest_shape(sketch):
        assert lies_right(shape.rows, keys), code
        assert all(keys[slot] for slot in shape.controls), code
    return shape


@pytest.mark.parametrize("listing", LISTINGS)
def test_the_grid_is_the_true_one_or_unknown(real_kmk, tmp_path, listing):
    for seed in range(30):
        chance = Random(f"{listing} {seed}")
        code, keys = source(random_keyboard(chance), chance, listing)
        shape = true_shape(real_kmk, tmp_path / str(seed), code, keys)
        assert shape or listing in ("shuffled", "wrapped", "one line"), code


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("outer", [0, 1])
def test_so_it_is_on_a_duplex_matrix_and_with_thumbs_on_their_own_scanner(
    real_kmk, tmp_path, layout, outer
):
    for wire in (duplex, thumbs_on_their_own_scanner):
        rows = columnar(layout, outer=[outer] * 3, is_split=wire is not duplex)
        shape = true_shape(real_kmk, tmp_path / wire.__name__, *wire(rows))
        assert shape.size >= 30


def test_so_it_is_from_pogs_positions_with_any_letters(real_kmk, tmp_path):
    for seed in range(30):
        chance = Random(seed)
        is_staggered = seed % 3 == 0
        rows = staggered() if is_staggered else columnar(has_digits=seed % 2, is_split=seed % 3 > 1)
        rows = [[replace(key, name="A") for key in row] for row in rows]
        code, keys = source(rows, chance, "shuffled")
        files = {"pog.json": pog_file(keys, is_staggered, chance)}
        assert true_shape(real_kmk, tmp_path / str(seed), code, keys, files).size >= 36


@pytest.mark.parametrize("name", first_of(SHAPES, 4))
def test_a_copy_by_hand_says_to_run_install_and_that_gives_the_grid(real_kmk, tmp_path, name):
    rows, listing, size = SHAPES[name]
    drive, keys = drive_of(tmp_path, rows, listing, TWO_LINES)
    by_hand = plug_in(real_kmk, drive, start="thumbs")
    assert by_hand.grid is None and "Run `kmk-mines install`" in by_hand.console
    assert f"The grid, {size}:" in succeed("install", drive)
    desk = plug_in(real_kmk, drive, start="thumbs")
    assert lies_right(rows_of(desk), keys)
    desk.rest().do("down hide; down new; wait 1100; up hide; up new")
    assert desk.win().controls["new"] == "Next"


def test_the_file_is_readable_follows_the_keymap_and_goes_again(real_kmk, tmp_path):
    drive = kmk_drive(tmp_path, real_kmk, source(staggered(), Random(1))[0], "code.py")
    before = contents(drive)
    succeed("install", drive)
    file = drive / "mines_layout.py"
    assert " 14,  15,  16," in file.read_text() and "# TAB Q W E R T" in file.read_text()
    assert command("doctor", drive).status == 0
    edit(drive / "code.py", "KC.TAB, KC.Q,", "KC.Q,")
    edit(drive / "code.py", "KC.BSLS,", "KC.BSLS, KC.TAB,")
    status, output = command("doctor", drive)
    assert status == 1 and "Fix: run `kmk-mines install`" in output
    assert "The grid, 11 x 4:" in succeed("install", drive)
    succeed("uninstall", drive)
    assert contents(drive).keys() == before.keys()


def test_an_upgrade_keeps_a_grid_that_was_right(real_kmk, tmp_path):
    rows = columnar(has_digits=True, is_split=True)
    for y in range(3):  # Inner columns, which the lowest row lacks.
        rows[y][6:6] = [Key("HOME", 0, y), Key("END", 0, y, True)]
    old, _ = drive_of(tmp_path / "old", rows, more=TWO_LINES)
    new, _ = drive_of(tmp_path / "new", rows)
    assert "The grid, 14 x 3:" in succeed("install", old)
    assert "The grid, 12 x 4:" in succeed("install", new)


def test_copied_by_hand_a_staggered_split_guesses_no_grid(real_kmk, tmp_path):
    drive, _ = drive_of(tmp_path, cut_in_two(staggered(), True), more=TWO_LINES)
    probe.request_start((desk := plug_in(real_kmk, drive)).sim.usb)
    assert "Run `kmk-mines install`" in desk.do("wait 100").console


def test_a_layout_of_the_owners_is_kept_and_the_doctor_says_if_it_is_wrong(real_kmk, tmp_path):
    drive, _ = drive_of(tmp_path, staggered())
    mine = "from kmk_mines import Layout\nLAYOUT = Layout(12, 3, controls=(36, 37, 40, 41))\n"
    succeed("install", write(drive, {"mines_layout.py": mine}))
    assert (drive / "mines_layout.py").read_text() == mine
    status, output = command("doctor", drive)
    assert status == 1 and "does not lie as the keymap's letters do" in output


@pytest.mark.parametrize("content", ["LAYOUT = (", "LAYOUT = 3", "import gone"])
def test_a_broken_layout_file_is_named_and_the_keyboard_types(kmk, tmp_path, content):
    drive, _ = drive_of(tmp_path, columnar(), more=TWO_LINES)
    desk = plug_in(kmk, write(drive, {"mines_layout.py": content}))
    probe.request_start(desk.sim.usb)
    desk.do("wait 100")
    assert "Mines is off" in desk.console and "layout" in desk.console
    assert desk.do("tap A").received() == [[4], []]


def test_pog_positions_give_a_grid_without_letters(real_kmk, tmp_path):
    rows = [[Key("A", x, y) for x in range(count)] for y, count in enumerate((9, 9, 9, 4))]
    drive, keys = drive_of(tmp_path, rows, "one line")
    assert "Next step: run `kmk-mines setup`" in succeed("install", drive)
    write(drive, {"pog.json": json.dumps({"keys": [{"x": key.x, "y": key.y} for key in keys]})})
    assert "The grid, 9 x 3:" in succeed("install", drive)


def test_a_matrix_listed_in_wiring_order_is_read_by_its_letters(real_kmk, tmp_path):
    chance, rows = Random(2), columnar("Colemak", True, count=4)
    spots = {(key.x, key.y): key for row in rows for key in row}
    xs, ys = chance.sample(range(-1, 11), 12), chance.sample(range(5), 5)
    keys = [spots.get((x, y)) for y in ys for x in xs]
    names = ", ".join(f"KC.{key.name if key else 'NO'}" for key in keys)
    code = HEAD.format(columns=12, rows=5) + f"kb.keymap = [[{names}]]\nkb.go()\n"
    drive = kmk_drive(tmp_path, None, code, "code.py")
    succeed("install", drive)
    assert lies_right(rows_of(plug_in(real_kmk, drive)), keys)


def test_a_keyboard_that_is_too_small_is_refused_with_the_least_size(real_kmk, tmp_path):
    drive, _ = drive_of(tmp_path, [[Key("P1", x, y) for x in range(4)] for y in range(5)])
    before = contents(drive)
    status, output = command("install", drive)
    assert (status, contents(drive)) == (2, before)
    assert "too small: it has 20 keys, and the least grid is 8 x 3" in output


@pytest.mark.parametrize(
    ("bottom", "controls"),
    [
        ("P0 P0 LCTL LGUI SPC SPC LEFT DOWN RGHT UP", "LCTL, Counter is LGUI, Level is RGHT"),
        ("LCTL LGUI LALT SPC TAB DEL LEFT DOWN ENT ENT", "LCTL, Counter is LGUI, Level is LEFT"),
    ],
)
def test_a_large_key_that_is_listed_twice_is_no_control(real_kmk, tmp_path, bottom, controls):
    drive, _ = drive_of(tmp_path, placed([*block(), bottom.split()], (0, 0, 0, 0)))
    output = succeed("install", drive)
    assert "The grid, 10 x 3:" in output and f"Hide is {controls}" in output


def test_nor_is_a_tall_one_a_cell(real_kmk, tmp_path):
    rows = [[*row, end] for row, end in zip(block(), ("BSPC", "ENT", "ENT"), strict=True)]
    layer = [*sum(rows, []), "LCTL", "LGUI", *["NO"] * 7, "LEFT", "RGHT"]
    code = HEAD.format(columns=11, rows=4) + f"kb.keymap = [[KC[n] for n in {layer}]]\nkb.go()\n"
    assert "The grid, 10 x 3:" in succeed("install", kmk_drive(tmp_path, None, code, "code.py"))

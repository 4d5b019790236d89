import subprocess
import sys
from dataclasses import replace

import pytest

from kmk_mines_desktop.setup.destination import checksum_of
from kmk_mines_desktop.setup.saving import MountedDrive
from tests.drive.drives import contents, edit, plug_in, write
from tests.keyboards.own_keyboard import lit_keyboard

from .keyboards import columnar, cut_in_two, lies_right, rows_of, staggered
from .pupil import LEDS, LIGHTS, Pupil, scrambled, shuffled


def saved_layout(drive):
    names = {}
    exec((drive / "mines_layout.py").read_text(), names)
    return names["LAYOUT"]


def has_the_order_of(chains, order):
    leds = {slot: led for chain in chains.values() for led, slot in enumerate(chain)}
    return list(order) == [leds[slot] for slot in range(28)]


@pytest.mark.parametrize("wires", [1, 2])
def test_a_keyboard_with_no_grid_is_taught_on_both_halves(real_kmk, tmp_path, wires):
    drive, keys, rows, chains = scrambled(tmp_path)
    if wires == 1:
        edit(drive / "code.py", ", data_pin2=board.TX", "")
        write(drive, {"settings.toml": 'MINES_ONE_WIRE = "both_ways"'})
    pupil = Pupil(real_kmk, write(drive, {"mines_layout.py": "# Mine, and broken."})).start()
    pupil.teach_the_grid(rows).tap_what_lights(chains)

    def light(slot):
        [(side, chain)] = [(side, chain) for side, chain in chains.items() if slot in chain]
        return pupil.desk.sim.halves[side].led(chain.index(slot))

    pupil.press("try").wait(400)
    [closed] = {light(slot) for row in rows[:3] for slot in row}
    assert closed[0] == closed[1] == closed[2] > 0
    pupil.hold(rows[0][7], 400).wait(200)
    assert light(rows[0][7])[0] > 200 and light(rows[0][7])[2] == 0
    pupil.tap(rows[1][1]).wait(900)
    assert (pupil.texts["1,1"], pupil.screen, light(rows[1][1])) == (".", "mines", (0, 0, 0))
    assert pupil.desk.received() == []
    pupil.tap(rows[3][0]).press("save").wait(3000)
    assert "The other half needs the file too" in pupil.notice
    assert (pupil.screen, pupil.desk.sim.host.terminal_open) == ("saved", False)
    assert (drive / "mines_layout.py.bak").read_text() == "# Mine, and broken."
    assert pupil.types() and len(pupil.lit()) == 2 * LEDS

    desk = plug_in(real_kmk, drive, start="thumbs")
    assert lies_right(rows_of(desk), keys) and list(desk.grid.controls) == rows[3]
    assert has_the_order_of(chains, desk.loop.found.leds)
    desk.sim.host.terminal_open = False
    desk.rest().do("wait 2000; down hide; down new; wait 1100; up hide; up new")
    assert desk.win().controls["new"] == "Next"


def test_on_a_one_way_link_the_other_half_is_taken_for_a_mirror_image(real_kmk, tmp_path):
    drive, _, rows, chains = scrambled(tmp_path)
    edit(drive / "code.py", ", data_pin2=board.TX", "")
    Pupil(real_kmk, drive).start().teach_the_grid(rows).tap_what_lights(chains).press("save")
    order = plug_in(real_kmk, drive).loop.found.leds
    for row in rows:
        assert [order[slot] for slot in row] == [order[slot] for slot in reversed(row)]
    assert order[rows[0][0]] == chains["left"].index(rows[0][0])


def test_leds_that_got_a_wrong_answer_light_again(real_kmk, tmp_path):
    drive, _, rows, chains = scrambled(tmp_path)
    left, right = ([slot for slot in chain if slot is not None] for chain in chains.values())
    slips = {left[2]: None, left[5]: left[6], left[9]: left[0], right[3]: None, rows[3][3]: None}
    pupil = Pupil(real_kmk, drive).start().teach_the_grid(rows)
    assert pupil.state["progress"] == 0 and "0 of 28 keys" in pupil.state["help"]
    pupil.tap_what_lights(chains, slips).press("save")
    assert any("No LED yet for A (left), A (left), Ctrl (left)." in told for told in pupil.told)
    assert has_the_order_of(chains, saved_layout(drive).leds)


def test_skipping_the_leds_says_so_at_once_and_back_returns_to_them(real_kmk, tmp_path):
    drive, _, rows, _ = scrambled(tmp_path)
    pupil = Pupil(real_kmk, drive).start().teach_the_grid(rows)
    assert "0 of 28" in pupil.tap(rows[3][3]).state["help"]  # That was New's second tap.
    assert "will not use the LEDs" in pupil.tap(rows[0][0]).press("dark").notice
    assert pupil.press("back").state["progress"] == 1 / 28


def test_a_chain_that_is_shorter_than_the_cells_is_not_asked_for(real_kmk, tmp_path):
    drive, _, rows, _ = scrambled(tmp_path, LIGHTS.replace(str(LEDS), "6"))
    pupil = Pupil(real_kmk, drive).start().teach_the_grid(rows)
    assert "6 LEDs is too short" in pupil.notice and "save" in pupil.state["buttons"]


def test_the_simulator_shows_the_lit_led_of_an_unknown_keyboard_on_a_key(real_kmk, tmp_path):
    drive, _, rows, _ = scrambled(tmp_path)
    pupil = Pupil(real_kmk, drive)
    assert [pupil.desk.sim.led(slot) for slot in range(28)] == [None] * 28
    pupil.start().teach_the_grid(rows)
    for _ in range(28):
        pupil.wait(400)
        [slot] = [slot for slot in range(28) if any(pupil.desk.sim.led(slot))]
        pupil.tap(slot)
    assert "save" in pupil.state["buttons"]


UNEVEN = {
    "a 60%": (staggered(), 12, 4),
    "an ISO 65%": (staggered("Dvorak", is_iso=True, has_navigation=True), 12, 4),
    "a staggered split": (cut_in_two(staggered(), True), 12, 4),
    "a split with a short row": (columnar(outer=(1, 1, 0), is_split=True), 10, 3),
}


@pytest.mark.parametrize("name", UNEVEN)
def test_uneven_rows_are_lined_up_by_their_letters(real_kmk, tmp_path, name):
    rows, width, height = UNEVEN[name]
    drive, keys, slots = shuffled(tmp_path, rows)
    Pupil(real_kmk, drive).start().teach_the_grid(slots).press("save")
    grid = saved_layout(drive).rows
    assert lies_right(grid, keys) and (len(grid[0]), len(grid)) == (width, height)


@pytest.mark.parametrize("name", ["an ISO 65%", "a split with a short row"])
def test_without_letters_they_are_lined_up_by_a_column_on_each_half(real_kmk, tmp_path, name):
    rows = [[replace(k, name="A") if len(k.name) == 1 else k for k in r] for r in UNEVEN[name][0]]
    drive, keys, slots = shuffled(tmp_path, rows)
    pupil = Pupil(real_kmk, drive).start().run_along(*slots[:-1]).press("rows")
    assert "is not in row 1" in pupil.tap(slots[1][0]).notice
    for x in (1, 8) if keys[slots[0][-1]].is_right else (1,):
        assert "line up" in pupil.advice and "offered" in pupil.state["marks"]
        pupil.tap(*(slot for row in slots[:-1] for slot in row if keys[slot].x == x))
    assert "unused" in pupil.state["marks"]
    pupil.tap(*slots[-1][:4]).press("save")
    grid = saved_layout(drive).rows
    assert lies_right(grid, keys) and len(grid[0]) == UNEVEN[name][1]


def test_a_skipped_letter_is_named(real_kmk, tmp_path):
    drive, _, slots = shuffled(tmp_path, staggered())
    del slots[3][2]
    pupil = Pupil(real_kmk, drive).start().run_along(*slots[:-1]).press("rows")
    assert "No row has X" in pupil.notice and "redo" in pupil.state["buttons"]


def test_mistakes_are_refused_with_the_reason_and_any_step_can_be_taken_back(stand_in, tmp_path):
    drive, _, rows, _ = scrambled(tmp_path, "")
    pupil = Pupil(stand_in, drive).start()
    assert "at least 8 keys, and this one has 5" in pupil.run_along(rows[0][:5]).notice
    assert "row 2" in pupil.run_along(rows[0][5:]).advice
    assert "is in row 1 already" in pupil.tap(*rows[1][:3], rows[0][0]).notice
    assert len(pupil.legends) == 11 and "rows" not in pupil.state["buttons"]
    assert len(pupil.press("redo").legends) == 8
    assert len(pupil.run_along(rows[2]).press("redo").legends) == 8
    assert (pupil.press("restart").legends, len(pupil.press("back").legends)) == ({}, 8)
    pupil.tap(rows[2][0]).press("back").tap(*rows[1][:3]).run_along(rows[1], rows[2]).press("rows")
    assert "is a cell already" in pupil.tap(rows[0][0]).notice
    assert len(pupil.tap(*rows[3]).legends) == 28 and "save" in pupil.state["buttons"]
    drive.chmod(0o555)
    assert "is read-only" in pupil.press("save").notice
    drive.chmod(0o755)
    assert "Saved as" in pupil.attach().press("save").notice
    assert list(map(list, saved_layout(drive).rows)) == rows[:3]


def test_a_finger_that_rolls_from_key_to_key_teaches_them_in_order(real_kmk, tmp_path):
    pupil = Pupil(real_kmk, shuffled(tmp_path, staggered())[0]).start()
    names = [key.legend for key in pupil.connection.keyboard.keys]
    for name, closed in zip("QWEWQE", (1, 1, 1, 0, 0, 0), strict=True):
        pupil.port.switch(names.index(name), bool(closed))
        pupil.wait(20)
    assert list(pupil.wait(60).legends.values()) == ["Q", "W", "E"]


def test_the_start_keys_that_install_chose_are_kept(stand_in, tmp_path):
    drive, _, rows, _ = scrambled(tmp_path, "")
    earlier = f"LAYOUT = Layout(rows={rows[2::-1]}, controls={rows[3]}, start=(9, 4))"
    write(drive, {"mines_layout.py": f"from kmk_mines import Layout\n{earlier}"})
    Pupil(stand_in, drive).start().teach_the_grid(rows).press("save")
    assert saved_layout(drive).start == (9, 4)


OTHER_DRIVES = {
    "another keymap": {"code.py": "import kmk"},
    "another chip": {"boot_out.txt": "Adafruit CircuitPython 9.2.8\r\nUID:E6614103E7452D2F\r\n"},
    "another POG keyboard": {"pog.json": "{}"},
}


@pytest.mark.parametrize("kind", OTHER_DRIVES)
def test_the_drive_is_named_first_and_another_keyboards_is_refused(stand_in, tmp_path, kind):
    drive, other = (scrambled(tmp_path / name, "")[0] for name in ("own", "other"))
    pupil = Pupil(stand_in, drive, MountedDrive(write(other, OTHER_DRIVES[kind])))
    assert pupil.state["drive"] == str(other)
    assert f"{other} is not this keyboard's drive" in pupil.ask_to_start().notice
    assert pupil.state["buttons"] == ["start"] and pupil.wait(200).types()


def test_a_drive_that_was_swapped_during_the_lesson_is_left_alone(stand_in, tmp_path):
    drive, _, rows, _ = scrambled(tmp_path, "")
    pupil = Pupil(stand_in, drive).start().teach_the_grid(rows)
    before = contents(write(drive, OTHER_DRIVES["another chip"]))
    assert "Not saved" in pupil.press("save").notice and contents(drive) == before


def test_another_keyboard_on_the_port_in_mid_row_leaves_the_lesson_whole(real_kmk, tmp_path):
    drive, _, slots = shuffled(tmp_path / "large", staggered())
    pupil = Pupil(real_kmk, drive).start().tap(*slots[0])
    taught, first = pupil.legends, pupil.desk
    pupil.swap_for(plug_in(real_kmk, scrambled(tmp_path / "small", "")[0]))
    assert ("another keyboard" in pupil.notice, pupil.legends) == (True, {})
    assert "is not this keyboard's drive" in pupil.ask_to_start().notice
    assert pupil.swap_for(first).start().legends == taught


class SlowDrive:
    """As a browser has it."""

    name = "CIRCUITPY"

    def __init__(self, files):
        self.files = files

    def is_the_keyboards(self, checksum):
        return checksum_of(self.files.get) == checksum

    def save(self, text, on_saved, on_failed):
        self.text, self.on_saved, self.on_failed = text, on_saved, on_failed


def test_a_save_may_end_later_and_a_failed_one_loses_nothing(stand_in, tmp_path):
    drive, _, rows, _ = scrambled(tmp_path, "")
    slow = SlowDrive(contents(drive))
    pupil = Pupil(stand_in, drive, slow).start().teach_the_grid(rows).press("save").wait(200)
    assert (pupil.screen, pupil.state["buttons"], pupil.types()) == ("saving", [], True)
    slow.on_failed("the drive is full")
    assert "Not saved: the drive is full" in pupil.attach().notice
    first = slow.text
    pupil.press("save").wait(100)
    slow.on_saved(["Saved."])
    assert (pupil.screen, slow.text) == ("saved", first)


def test_the_page_needs_nothing_that_a_browser_lacks():
    missing = ["serial", "multiprocessing", "psutil", "filelock", "click", "aiohttp"]
    code = f"import sys; sys.modules.update(dict.fromkeys({missing}))\n"
    subprocess.run([sys.executable, "-c", code + "import kmk_mines_desktop.setup.page"], check=True)


LEAVING = {
    "Stop": lambda pupil: pupil.press("stop"),
    "the page closes": lambda pupil: pupil.visitor.leave(),
    "the port is lost": lambda pupil: setattr(pupil.port, "is_plugged_in", False),
    "setup is suspended": lambda pupil: setattr(pupil.page, "catch_up", lambda _: None),
    "nobody is there": lambda pupil: pupil.wait(120_000),
}


@pytest.mark.parametrize("way", LEAVING)
def test_leaving_in_any_way_gives_the_keyboard_back(stand_in, tmp_path, way):
    pupil = Pupil(stand_in, scrambled(tmp_path, "")[0]).start()
    assert not pupil.types()
    LEAVING[way](pupil.wait(20))
    assert pupil.wait(1900).types()


def test_the_hold_that_leaves_is_no_answer(stand_in, tmp_path):
    pupil = Pupil(stand_in, scrambled(tmp_path, "")[0]).start().tap(4).hold(5, 4100, then=300)
    assert (pupil.screen, pupil.types()) == ("awake", True)
    assert len(pupil.start().tap(6).legends) == 2


def test_it_takes_over_from_a_game_and_goes_on_after_a_pause(stand_in, tmp_path):
    drive = write(lit_keyboard(tmp_path), {"boot_out.txt": "Adafruit CircuitPython 9.2.8"})
    pupil = Pupil(stand_in, drive).start().run_along(range(12)).press("stop").wait(600)
    rows = pupil.wait(1200).desk.start().open("2,1").rows
    assert len(pupil.start().legends) == 12 and pupil.desk.screen != "mines"
    assert pupil.press("stop").wait(2500).desk.start().do("wait 300").rows == rows

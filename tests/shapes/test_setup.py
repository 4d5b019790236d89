from functools import partial
from random import Random

import pytest

from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.setup.page import SetupPage
from tests.drive.drives import edit, kmk_drive, plug_in, write
from tests.keyboards.own_keyboard import lit_keyboard
from tests.watch.watcher import DeskPort, Watcher

from .keyboards import Key, lies_right, source, thumbs
from .test_working_out import TWO_LINES, rows_of

WIDTH, LEDS = 8, 16  # On each half, two are underglow.
LIGHTS = f"""from kmk.extensions.rgb import RGB
kb.extensions.append(RGB(board.LEDS, {LEDS}, hue_default=170))
"""


def scrambled(folder, more=LIGHTS):
    """A split whose keys all type A, listed in no order. Each LED's slot is given by side."""
    chance = Random(3)
    rows = [[Key("A", x, y, x > 4) for x in range(1, WIDTH + 1)] for y in range(3)]
    code, keys = source([*rows, thumbs(4, 3, True)], chance, "shuffled", more + TWO_LINES)
    chains = {
        side: chance.sample(
            [s for s, k in enumerate(keys) if k.is_right == is_right] + [None] * 2, LEDS
        )
        for side, is_right in (("left", False), ("right", True))
    }
    in_rows = [
        sorted((s for s, k in enumerate(keys) if k.y == y), key=lambda s: keys[s].x)
        for y in range(4)
    ]
    return kmk_drive(folder, None, code, "code.py"), keys, in_rows, chains


class Pupil(Watcher):
    def __init__(self, kmk, drive):
        self.desk = plug_in(kmk, drive)
        super().__init__(DeskPort(self.desk), partial(SetupPage, volume=Volume(drive)))
        self.start()

    def start(self):
        return self.attach().press("start").until(lambda: self.screen == "setup")

    def run_along(self, *rows):
        for row in rows:
            self.tap(*row, row[-1])
        return self

    def teach_the_grid(self, rows):
        return self.run_along(*rows[:3]).press("rows").tap(*rows[3])

    def lit(self):
        halves = self.wait(400).desk.sim.halves
        return [(side, n) for side in halves for n in range(LEDS) if any(halves[side].led(n))]

    def tap_what_lights(self, chains):
        while "unlit" in self.state["buttons"]:
            is_two_way = self.connection.keyboard.is_two_way  # Or the far half keeps its lights.
            [(side, led)] = [lit for lit in self.lit() if is_two_way or lit[0] == "left"]
            slot = chains[side][led]
            self.press("unlit") if slot is None else self.tap(slot)
        return self

    def types(self):
        self.desk.received()
        self.desk.do("tap slot:0; tap slot:1; tap slot:2")
        return len(self.desk.received()) == 6


@pytest.mark.parametrize("wires", [1, 2])
def test_a_keyboard_with_no_grid_is_taught_on_both_halves(real_kmk, tmp_path, wires):
    drive, keys, rows, chains = scrambled(tmp_path)
    if wires == 1:
        edit(drive / "code.py", ", data_pin2=board.TX", "")
        write(drive, {"settings.toml": 'MINES_ONE_WIRE = "both_ways"'})
    pupil = Pupil(real_kmk, write(drive, {"mines_layout.py": "# Mine, and broken."}))
    pupil.teach_the_grid(rows).tap_what_lights(chains)
    pupil.press("try").wait(40).tap(rows[1][1]).hold(rows[0][7], 400).wait(700)
    assert (pupil.texts["1,1"], pupil.screen) == (".", "mines")
    assert pupil.desk.received() == []
    notice = pupil.tap(rows[3][0]).press("save").wait(800).state["notice"]
    assert "The other half needs the file too" in notice
    assert (drive / "mines_layout.py.bak").read_text() == "# Mine, and broken."
    assert pupil.types() and len(pupil.lit()) == 2 * LEDS

    desk = plug_in(real_kmk, drive, start="thumbs")
    assert lies_right(rows_of(desk), keys) and list(desk.grid.controls) == rows[3]
    order = desk.loop.found.leds
    assert all(
        order[slot] == led
        for chain in chains.values()
        for led, slot in enumerate(chain)
        if slot is not None
    )
    desk.sim.host.terminal_open = False
    desk.rest().do("wait 2000; down hide; down new; wait 1100; up hide; up new")
    assert desk.win().controls["new"] == "Next"


def test_on_a_one_way_link_the_other_half_is_taken_for_a_mirror_image(real_kmk, tmp_path):
    drive, _, rows, chains = scrambled(tmp_path)
    edit(drive / "code.py", ", data_pin2=board.TX", "")
    Pupil(real_kmk, drive).teach_the_grid(rows).tap_what_lights(chains).press("save")
    order = plug_in(real_kmk, drive).loop.found.leds
    assert order[rows[0][7]] == order[rows[0][0]] == chains["left"].index(rows[0][0])


def test_mistakes_are_refused_with_the_reason_and_a_step_can_be_taken_back(stand_in, tmp_path):
    drive, _, rows, _ = scrambled(tmp_path, "")
    pupil = Pupil(stand_in, drive)
    assert "a row needs 8 to 16" in pupil.run_along(rows[0][:5]).state["notice"]
    assert (
        "has 7 keys, and the first has 8" in pupil.run_along(rows[0], rows[1][:7]).state["notice"]
    )
    assert "is in row 1 already" in pupil.tap(rows[0][0]).state["notice"]
    assert "rows" not in pupil.state["buttons"]
    pupil.tap(rows[2][0]).press("back").run_along(rows[1], rows[2]).press("rows")
    assert "is a cell already" in pupil.tap(rows[0][0]).state["notice"]
    assert len(pupil.tap(*rows[3]).legends) == 28 and "save" in pupil.state["buttons"]
    drive.chmod(0o555)
    assert "Not saved" in pupil.press("save").state["notice"]
    drive.chmod(0o755)
    assert "Saved as" in pupil.press("save").state["notice"]


LEAVING = {
    "Stop": lambda pupil: pupil.press("stop"),
    "the page closes": lambda pupil: pupil.visitor.leave(),
    "the port is lost": lambda pupil: setattr(pupil.port, "is_plugged_in", False),
    "setup is suspended": lambda pupil: setattr(pupil.page, "catch_up", lambda _: None),
    "a key is held": lambda pupil: pupil.hold(5, 4100),
    "nobody is there": lambda pupil: pupil.wait(120_000),
}


@pytest.mark.parametrize("way", LEAVING)
def test_leaving_in_any_way_gives_the_keyboard_back(stand_in, tmp_path, way):
    pupil = Pupil(stand_in, scrambled(tmp_path, "")[0])
    assert not pupil.types()
    LEAVING[way](pupil.wait(20))
    assert pupil.wait(1900).types()


def test_it_takes_over_from_a_game_and_goes_on_after_a_pause(stand_in, tmp_path):
    drive = write(lit_keyboard(tmp_path), {"boot_out.txt": "Adafruit CircuitPython 9.2.8"})
    pupil = Pupil(stand_in, drive).run_along(range(12)).press("stop").wait(600)
    rows = pupil.wait(1200).desk.start().open("2,1").rows
    assert len(pupil.start().legends) == 12 and pupil.desk.screen != "mines"
    assert pupil.press("stop").wait(2500).desk.start().do("wait 300").rows == rows

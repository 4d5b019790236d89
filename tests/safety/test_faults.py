"""Whatever goes wrong in the module, the keyboard goes on typing."""

import os
import shutil

import pytest

from kmk_mines_desktop.circuitpy.folders import read_folder
from kmk_mines_desktop.paths import MODULE
from kmk_mines_desktop.sim.probe import find_stage
from tests.desk import HYPER, Desk, changed_keymap
from tests.sweeps import first_of, sampled

from .injection import break_method, inject_everywhere

PLACES = {
    "the game": lambda desk: (desk.game, "step"),
    "the gestures": lambda desk: (desk.game, "press"),
    "an output": lambda desk: (desk.stage.on_keys[0], "draw"),
    "the console": lambda desk: (desk.stage.beside_keys[-1], "draw"),
    "the sender": lambda desk: (desk.stage.mirror, "pass_on_changes"),
    "the modes": lambda desk: (desk.loop.modes, "follow"),
}


def assert_types(desk):
    desk.do("wait 2200").received()
    assert desk.do("tap A; tap P").received() == [[4], [], [19], []]
    assert [half.restarts for half in desk.sim.halves.values()] == [0, 0]


@pytest.mark.parametrize("error", [MemoryError("no room"), KeyError("no room")], ids=type)
@pytest.mark.parametrize("place", PLACES)
def test_a_fault_in_a_game_gives_the_keyboard_back_and_is_told_once(kmk, place, error):
    desk = Desk(kmk).start().do("down LSFT; wait 20")
    break_method(*PLACES[place](desk), error)
    assert desk.do("tap 9,1; up LSFT").screen == "awake"
    assert_types(desk)
    if isinstance(error, MemoryError):
        assert desk.console.count("a game needs up to") == 1
    else:
        assert desk.console.count("no room") == 1
        assert desk.do("wait 1200; hold HYPR 1200").received() == [HYPER, []]


def test_after_a_fault_in_the_game_the_legends_return(kmk):
    desk = Desk(kmk).start()
    break_method(desk.game, "step", ValueError())
    assert (desk.do("wait 100").legend("Q"), desk.legend("P")) == ("Q", "P")


@pytest.mark.parametrize("method", ["see_key", "see_report", "is_complete"])
def test_a_fault_while_watching_hyper_loses_no_key(kmk, method):
    desk = Desk(kmk).rest()
    break_method(desk.loop.start, method, MemoryError())
    assert desk.do("tap HYPR; tap A").received() == [HYPER, [], [4], []]


def test_a_fault_while_waiting_for_hides_second_tap_loses_no_key(kmk):
    desk = Desk(kmk).start().do("tap hide")
    second_tap = desk.sim.usb.keyboard._handle_matrix_report.__self__
    take_event, faults = second_tap._take_event, [MemoryError()]

    def fail_once(event):
        if faults:
            raise faults.pop()
        take_event(event)

    second_tap._take_event = fail_once
    desk.received()
    assert (desk.do("tap A").received(), faults) == ([[4], []], [])
    assert_types(desk)


def test_a_fault_on_the_other_half_leaves_its_keys_working(kmk):
    desk = Desk(kmk).start()
    break_method(find_stage(desk.sim.far), "draw_keys", MemoryError())
    assert desk.open("10,1").game.board.mines
    assert_types(desk.do("tap hide"))


# A keymap imports the first file itself, as it does KMK's own modules.
FILES = sorted(read_folder(MODULE).keys() - {"__init__.py"})
DAMAGE = [(name, b"(cut short") for name in FILES if name.endswith(".py")] + [
    (name, length) for name in FILES if name.startswith("data/") for length in (None, 0, 2, 0.5, -1)
]


@pytest.mark.parametrize(("name", "damage"), sampled(DAMAGE, 5), ids=str)
def test_a_damaged_or_missing_file_does_not_stop_typing(stand_in, tmp_path, name, damage):
    drive = changed_keymap(
        tmp_path, "base[41] = base[41] if keyboard.name == 'split72' else KC.HYPR"
    )
    shutil.copytree(MODULE, drive / "lib/kmk_mines", ignore=shutil.ignore_patterns("__pycache__"))
    file = drive / "lib/kmk_mines" / name
    whole = file.read_bytes()
    file.unlink()
    if damage is not None:
        size = len(whole) // 2 if damage == 0.5 else damage
        file.write_bytes(damage if isinstance(damage, bytes) else whole[:size])
    on_oled = "oled" in name or name.endswith((".tiles", "glow.py"))
    style = {"data/sky.strip": "eden", "outputs/idle/film.py": "eden", "data/fire.strip": "iddqd"}
    board, hyper, level, hide, tab, item = (
        ("corne", 41, 40, 36, 2, 18) if on_oled else ("split72", 21, 70, 56, 3, 35)
    )
    desk = Desk(stand_in, board, drive=drive, oled=on_oled, idle_style=style.get(name, "pulse"))
    # By slot, since the cells have no names once the module is off.
    desk.do(f"wait 3500; hold slot:{hyper} 1100; tap slot:15; hold slot:{hide + 1} 400")
    desk.do(f"hold slot:{level} 400; tap slot:{tab}; tap slot:{item}; tap slot:{item - 1}")
    assert_types(desk.do(f"tap slot:{hide}"))
    if name.startswith("data/") and (damage is None or not name.endswith(".strip")):
        assert name[5:] in desk.console


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs os.fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize(("board", "style"), [("split72", "jitter"), ("corne", "eden")])
@pytest.mark.parametrize("share", first_of([80, 10]))
def test_an_error_at_a_sample_of_all_calls_does_not_stop_typing(stand_in, board, style, share):
    tried, failures = inject_everywhere(stand_in, board, style, share)
    assert tried > 800 // share
    assert failures == []

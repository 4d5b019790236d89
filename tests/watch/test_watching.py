import click
import pytest

from kmk_mines_desktop.circuitpy.console_codes import GREETING
from kmk_mines_desktop.monitor.faces import Faces
from kmk_mines_desktop.show.usages import legend_of
from kmk_mines_desktop.watch import advice
from kmk_mines_desktop.watch.text import as_text
from kmk_mines_desktop.watch.view import look
from tests.desk import Desk
from tests.keyboards.own_keyboard import lit_keyboard, one_piece_keyboard

from .watcher import lightless, watch


def test_play_starts_at_once_and_hide_gives_the_keyboard_back(kmk, tmp_path):
    desk, watcher = watch(kmk, lightless(tmp_path))
    watcher.attach()
    assert "hold Shift (left) and RShift (right) for 1 s" in watcher.state["advice"]
    watcher.press("play").wait(400)
    assert watcher.rows == ["#" * 12] * 3
    assert "not typing" in watcher.state["advice"]
    watcher.tap("2,1").wait(700)
    rows = watcher.rows
    assert rows[1][2] == "." and desk.received() == []
    watcher.press("hide").wait(300).tap("1,0")
    assert (watcher.screen, desk.received()) == ("awake", [[20], []])
    assert watcher.press("play").wait(400).rows == rows


def test_the_keyboards_own_start_works_too(kmk, tmp_path):
    desk, watcher = watch(kmk, lightless(tmp_path), idle_seconds=1)
    watcher.attach().wait(1500)
    desk.do("down LSFT; down RSFT")
    assert watcher.wait(1200).screen == "mines"


def test_each_key_has_its_owners_legend(any_kmk, tmp_path):
    extra = """
from kmk.extensions.media_keys import MediaKeys
keyboard.extensions.append(MediaKeys())
try:
    from kmk.modules.holdtap import HoldTap
except ImportError:
    from kmk.modules.modtap import ModTap as HoldTap
keyboard.modules.append(HoldTap())
hold_tap = KC.MT if KC.HT is KC.NO else KC.HT
base[2:10] = [hold_tap(KC.F, KC.LCTL), KC.MO(1), KC.LABK, KC.LCTL(KC.C), KC.MUTE, KC.MINES,
              KC.MEH, KC.LT(1, KC.ESC)]
"""
    _, watcher = watch(any_kmk, lightless(tmp_path, extra))
    legends = watcher.attach().legends
    top = [legends[f"{x},0"] for x in range(10)]
    assert top == ["Tab", "Q", "F", "Layer 1", "<", "Ctrl+C", "MUTE", "MINES", "Meh", "Esc"]
    assert (legends["hide"], legends["new"], legends["11,2"]) == ("Gui", "RAlt", "RShift")


def test_a_rare_key_has_a_name_too():
    assert [legend_of(0, usage) for usage in (100, 135, 200)] == ["ISO \\", "Intl1", "Key 200"]


@pytest.mark.parametrize("look", [{}, {"theme": "ocean", "language": "fr-FR", "game": "mined_out"}])
def test_the_faces_are_those_of_the_keycaps(stand_in, look):
    desk, watcher = watch(stand_in, **look)

    def check():
        state = watcher.wait(800).state
        letters = "".join(face["letter"] for face in state["faces"])
        assert letters.startswith("".join(desk.rows))
        assert (state["theme"], state["language"]) == (
            look.get("theme", "classic"),
            look.get("language", "en-GB"),
        )
        assert (watcher.screen, watcher.texts["new"]) == (desk.screen, desk.controls["new"])

    watcher.attach().press("play")
    check()
    watcher.tap("5,1")
    check()
    watcher.tap("menu")
    check()
    assert watcher.screen == "menu" and desk.labels.items() <= watcher.texts.items()


def test_the_key_that_is_down_is_marked_only_in_a_game(stand_in, tmp_path):
    desk, watcher = watch(stand_in, lightless(tmp_path))
    watcher.attach()
    desk.do("down 3,0")
    assert watcher.wait(100).state["down"] == []
    desk.do("up 3,0")
    watcher.wait(100).play()
    desk.do("down 3,0")
    assert watcher.wait(40).state["down"] == [3]


def test_typing_leaves_no_trace_on_the_port(any_kmk, tmp_path):
    drive = lightless(tmp_path, "from kmk.utils import Debug\nDebug().enabled = True")
    desk, watcher = watch(any_kmk, drive)
    watcher.wait(100).tap(1)
    watcher.attach().wait(100)
    desk.serial.clear()
    watcher.tap("1,0", "7,1", "hide", "new").hold("0,2", 1500)
    assert set(bytes(desk.serial).splitlines()) == {b"@m mode 0"}
    assert all(line.startswith("Mines") for line in watcher.state["messages"])
    watcher.connection.close()
    desk.do("wait 100")
    assert desk.sim.usb.chip.modules["kmk.utils"]._debug_enabled is True


LEAVING = {
    "the page closes": lambda watcher: watcher.visitor.leave(),
    "the tab is hidden": lambda watcher: watcher.visitor.receive('{"visible": false}'),
    "the port is lost": lambda watcher: setattr(watcher.port, "is_plugged_in", False),
    "watch is suspended": lambda watcher: setattr(watcher.page, "catch_up", lambda _: None),
}


@pytest.mark.parametrize("way", LEAVING)
@pytest.mark.parametrize("keyboard", [lightless, lit_keyboard])
def test_a_game_that_nothing_shows_hides_within_two_seconds(stand_in, tmp_path, way, keyboard):
    desk, watcher = watch(stand_in, keyboard(tmp_path), idle_seconds=1)
    LEAVING[way](watcher.play())
    watcher.wait(1500)
    assert desk.screen == ("mines" if keyboard is lit_keyboard else "awake")
    if keyboard is lightless:
        watcher.wait(2500)
        desk.do("down LSFT; down RSFT")
        assert watcher.wait(1500) and desk.screen != "mines"


def test_a_reader_that_stops_blocks_nothing_and_catches_up(stand_in, tmp_path):
    desk, watcher = watch(stand_in, lit_keyboard(tmp_path))
    watcher.play()
    desk.sim.host.terminal_reads = False
    desk.open("2,1").flag("11,0").do("tap hide; wait 60000; tap 0,0")
    assert desk.received() == [[4], []]
    desk.sim.host.terminal_reads = True
    assert watcher.wait(500).play().wait(100).rows == desk.rows


def test_it_comes_back_after_a_reload_and_after_unplugging(stand_in, tmp_path):
    desk, watcher = watch(stand_in, lightless(tmp_path))
    watcher.play()
    desk.do("restart")
    assert watcher.wait(100).attach().screen == "awake"
    watcher.play().port.is_plugged_in = False
    assert watcher.wait(1000).state["advice"] == "unplugged"
    desk.do("restart")
    watcher.port.is_plugged_in = True
    assert watcher.play().screen == "mines"


def test_a_plain_terminal_works_after_it(stand_in, tmp_path):
    desk, watcher = watch(stand_in, lightless(tmp_path), idle_seconds=1)
    watcher.play().connection.close()
    desk.do("wait 200").serial.clear()
    desk.sim.host.terminal_open = desk.sim.host.terminal_answers = True
    desk.do("down LSFT; down RSFT; wait 1200; up LSFT; up RSFT; wait 500")
    assert desk.rows == ["#" * 12] * 3 and "Mines: left half" in desk.console
    assert b"@m" not in desk.serial


def test_input_after_the_greetings_is_left_to_the_keymap(stand_in):
    desk = Desk(stand_in)
    desk.sim.host.terminal_open = desk.sim.host.terminal_answers = False
    desk.do("wait 200").serial.clear()
    desk.sim.host.terminal_open = True
    desk.do("wait 2200")
    desk.sim.host.typed += b"for the keymap"
    assert desk.do("wait 2000").sim.host.typed == b"for the keymap"
    assert desk.serial.count(GREETING) == 4


def test_a_module_that_is_off_says_why(stand_in, tmp_path):
    _, watcher = watch(stand_in, one_piece_keyboard(tmp_path, 4, 5))
    assert "too small" in watcher.attach().state["advice"]
    assert watcher.screen == "waiting"


def test_a_keyboard_without_the_module_is_sent_nothing(stand_in, tmp_path):
    desk, watcher = watch(stand_in, lightless(tmp_path, mines="Layers()"))
    watcher.wait(3000).press("play").wait(4000)
    assert (watcher.told, watcher.port.sent) == ([advice.NO_MODULE], b"")
    desk.serial += b"Mines: left half, one-way link, 12 x 3 on console\r\n"
    assert watcher.wait(20).state["advice"] == advice.OLDER_MODULE
    desk.serial += b"\r\nCode done running.\r\n\r\n>>> "
    assert watcher.wait(20).state["advice"] == advice.CODE_HAS_ENDED
    assert watcher.port.sent == b""


def test_the_terminal_shows_each_legend_below_its_cell(stand_in, tmp_path):
    _, watcher = watch(stand_in, lightless(tmp_path))
    watcher.play().hold("1,0", 400)
    view = look(watcher.connection, Faces())
    text = click.unstyle(as_text(view, watcher.page.companion, [], 80))
    faces, legends = text.splitlines()[2:4]
    assert faces.index("F") == legends.index("Q")
    assert "Gui (left) [Hide]" in text and max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize("seconds", [4, 12])
def test_a_keyboard_that_stood_still_comes_back(stand_in, tmp_path, seconds):
    desk, watcher = watch(stand_in, lightless(tmp_path))
    half = watcher.play().port.desk.sim.usb
    half.chip.ahead_us = seconds * 1_000_000
    assert watcher.wait(3000).state["advice"] == advice.FELL_SILENT
    watcher.wait(seconds * 1000 - 1000)
    assert watcher.connection.keyboard and watcher.play().screen == "mines"

import pytest

from tests.desk import Desk, changed_keymap


def complaints(desk):
    return [line for line in desk.console.splitlines() if "must be" in line or "ignored" in line]


def test_the_file_is_read_and_letter_case_does_not_matter(kmk, tmp_path):
    drive = changed_keymap(tmp_path)
    (drive / "settings.toml").write_bytes(
        b'MINES_START = "KEY"  # no Hyper\r\nMINES_BRIGHTNESS=20\r\n'
    )
    desk = Desk(kmk, drive=drive)
    assert (desk.keycap("Q").contrast, desk.keycap("P").contrast) == (9, 9)
    assert desk.rest().do("hold HYPR 1500").screen == "awake"
    assert complaints(desk) == []


def test_an_argument_wins_over_the_file(kmk, tmp_path):
    desk = Desk(kmk, drive=changed_keymap(tmp_path, mines="Mines(idle_seconds=2)"))
    assert desk.do("wait 1500").screen == "awake"
    assert desk.do("wait 600").screen == "idle"


def test_hold_times_can_be_changed(kmk):
    desk = Desk(kmk, start_ms=500, flag_ms=150).rest().do("hold HYPR 520; hold 0,0 170")
    assert desk.cell("0,0") == "F"


@pytest.mark.parametrize(
    ("line", "accepted"),
    [
        ('MINES_START = "sometimes"', '"hyper" or "key"'),
        ("MINES_START = key", '"hyper" or "key"'),
        ("MINES_START = 'key'", '"hyper" or "key"'),
        ("MINES_BRIGHTNESS = 0", "from 1 to 100"),
        ("MINES_BRIGHTNESS = 0.5", "from 1 to 100"),
        ('MINES_BRIGHTNESS = "²"', "from 1 to 100"),
        ("MINES_FLAG_MS = -4", "from 150 to 2000"),
        ("MINES_IDLE_STYLE = true", '"pulse"'),
    ],
)
def test_a_bad_value_gets_one_line_and_the_default(kmk, tmp_path, line, accepted):
    drive = changed_keymap(tmp_path)
    (drive / "settings.toml").write_text(line, encoding="utf-8")
    desk = Desk(kmk, drive=drive).start()
    [complaint] = complaints(desk)
    assert line.split()[0] in complaint
    assert accepted in complaint


@pytest.mark.parametrize("value", ["'corne'", '"planck"'])
def test_a_bad_board_means_the_split72(stand_in, tmp_path, value):
    drive = changed_keymap(tmp_path)
    (drive / "settings.toml").write_text(f"MINES_BOARD = {value}")
    desk = Desk(stand_in, board=None, drive=drive)
    assert 'MINES_BOARD must be "split72" or "split42" or "corne"' in complaints(desk)[0]
    assert len(desk.sim.keys) == 72


def test_a_bad_idle_argument_means_the_default_as_the_console_says(stand_in, tmp_path):
    desk = Desk(stand_in, drive=changed_keymap(tmp_path, mines="Mines(idle_seconds=0)"))
    assert "using the default" in complaints(desk)[0]
    assert desk.do("wait 4000").screen == "awake"


@pytest.mark.parametrize("value", ["0", "-1", "86401", "soon", '"1.5"'])
def test_a_bad_idle_time_means_two_minutes(stand_in, tmp_path, value):
    drive = changed_keymap(tmp_path)
    (drive / "settings.toml").write_text(f"MINES_IDLE_SECONDS = {value}")
    desk = Desk(stand_in, drive=drive, idle_seconds=None)
    assert "MINES_IDLE_SECONDS" in complaints(desk)[0]
    desk.sim.jump(119_000)
    assert desk.do("wait 200").screen == "awake"
    assert desk.do("wait 1000").screen == "idle"


@pytest.mark.parametrize("arguments", ["idle_secs=3", "brightness=[1]", "start=7"])
def test_a_bad_argument_does_not_stop_the_game(kmk, tmp_path, arguments):
    desk = Desk(kmk, drive=changed_keymap(tmp_path, mines=f"Mines({arguments})")).start()
    [complaint] = complaints(desk)
    assert arguments.split("=")[0] in complaint


@pytest.mark.parametrize(
    ("layout", "cause"),
    [
        ("Layout(20, 4, controls=(1, 2, 3, 4))", "8 x 3 to 16 x 5"),
        ("Layout(14, 4, controls=(1, 57, 70, 71))", "not cells"),
        ("Layout(14, 4, controls=(56, 57, 70, 99))", "0 to 71"),
    ],
)
def test_a_layout_that_does_not_fit_is_explained_and_typing_goes_on(kmk, tmp_path, layout, cause):
    desk = Desk(kmk, drive=changed_keymap(tmp_path, mines=f"Mines(layout={layout})"))
    assert cause in desk.console
    assert desk.do("tap A; tap P").received() == [[4], [], [19], []]

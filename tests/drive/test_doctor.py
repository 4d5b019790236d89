import re

import pytest

from kmk_mines_desktop.doctor.findings import Findings
from kmk_mines_desktop.doctor.settings import check_settings
from kmk_mines_desktop.drive import payload
from kmk_mines_desktop.drive.volume import Volume
from tests.keyboards.own_keyboard import DISPLAY, RGB

from .drives import BOOT_LOG, command, contents, edit, kmk_drive, succeed, write


@pytest.fixture
def drive(real_kmk, tmp_path):
    succeed("install", kmk_drive(tmp_path, real_kmk), "--no-rehearsal")
    return tmp_path


def problems(drive):
    before = contents(drive)
    status, output = command("doctor", drive)
    found = re.findall(r"Problem: (.*\n    Fix: .+)", output)
    assert (status, contents(drive)) == (int(bool(found)), before), output
    return found


def test_a_healthy_drive_is_described(drive):
    report = re.sub(r" +", " ", succeed("doctor", drive))
    for line in ("CircuitPython: 9.2.8", "Grid: 12 x 3", "Link: one-way", "Outputs: console"):
        assert line + "\n" in report
    assert "Start: Hyper held while idle" in report


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("KC.HYPR", "KC.X] + [KC.X] * 40, [KC.HYPR] * 2] #", "put KC.MINES on any key"),
        ("keyboard.modules.append(Mines())", "pass", "does not add Mines"),
        ("import board", "import bored", "line 4: ImportError"),
        ("import board", "import (", "SyntaxError"),
        ("import board", "\0", "main.py, line 4: SyntaxError: a zero byte"),
        ('print("Starting")', "\ufeff", "byte-order mark"),
        ("Mines()", "Mines(start='key')", 'with MINES_START = "key", Hyper starts no game'),
        ("Mines()", "Mines(idle_style='iddqd')", "put KC.MINES in the keymap"),
        ("Mines()", "Mines(idle=3)", "idle= is ignored"),
        ("Mines()", "Mines(layout=3)", "must be a Layout"),
    ],
)
def test_a_problem_in_the_keymap(drive, old, new, expected):
    edit(drive / "main.py", old, new)
    [problem] = problems(drive)
    assert expected in problem


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("KC.P", "KC.RESET", "KC.RESET (layer 0, slot 11)"),
        ("KC.P] + [KC.C] * 30", "KC.LT(1, KC.P)] + [KC.C] * 30, [KC.RLD] * 7", "layer 1, slot 6)"),
    ],
)
def test_a_reset_key_that_needs_a_long_hold_is_named(drive, old, new, expected):
    edit(drive / "main.py", old, new)
    assert f"{expected} acts only after a hold of 2 s" in " ".join(succeed("doctor", drive).split())


@pytest.mark.parametrize(
    "edits",
    [
        {"KC.A": "KC.RESET"},
        {"KC.P": "KC.RESET", "board.RX": "board.RX, data_pin2=board.TX"},
        {"KC.P": "KC.RESET", "board.RX": "board.RX, split_target_left=False"},
        {"KC.A": "KC.MO(1)", "* 30": "* 30, [KC.BOOTLOADER] * 42"},
    ],
)
def test_a_reset_key_that_a_game_cannot_reach_is_not_named(drive, edits):
    for old, new in edits.items():
        edit(drive / "main.py", old, new)
    assert "hold of 2 s" not in succeed("doctor", drive)


LIT = "base = keyboard.keymap[0]" + RGB.format(mode="STATIC") + "if __name__"


def test_both_ways_is_suggested_where_it_helps_and_then_helps(drive):
    assert "MINES_ONE_WIRE" not in succeed("doctor", drive)
    edit(write(drive, payload.library_files()) / "main.py", "if __name__", LIT)
    [advice] = re.findall(r'MINES_ONE_WIRE = "\w+"', command("doctor", drive)[1])
    report = succeed("doctor", write(drive, {"settings.toml": advice}))
    assert "two-way" in report and "MINES_ONE_WIRE" not in report


@pytest.mark.parametrize(
    "files",
    [
        {"settings.toml": 'MINES_ONE_WIRE = "one_way"'},
        {"boot_out.txt": BOOT_LOG.format("9.1.4")},
        {"boot_out.txt": "Adafruit CircuitPython 9.2.8 on 2025-05-28; nice!nano with nRF52840"},
    ],
)
def test_both_ways_is_not_suggested_where_it_is_unwanted_or_impossible(drive, files):
    edit(write(drive, files | payload.library_files()) / "main.py", "if __name__", LIT)
    report = succeed("doctor", drive)
    assert "LEDs" in report and "MINES_ONE_WIRE" not in report


def test_a_start_key_above_the_import(drive):
    edit(drive / "main.py", "from kmk_mines import Mines\n", "")
    edit(drive / "main.py", "if __name__", "from kmk_mines import Mines\nif __name__")
    edit(drive / "main.py", "KC.A", "KC.MINES")
    assert "before it exists" in problems(drive)[0]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"boot_out.txt": BOOT_LOG.format("8.0.5")}, "8.0.5 is too old"),
        ({"kmk/keys.py": ""}, "KMK is too old"),
        ({"code.py": 'print("Hello World!")'}, "code.py runs in place of main.py"),
        ({"lib/kmk_mines/data/screens.sheet": ""}, "data/screens.sheet is missing, changed"),
        ({"settings.toml.txt": "MINES_DEAL = 1"}, "never reads settings.toml.txt"),
    ],
)
def test_a_problem_in_the_files(drive, files, expected):
    assert expected in problems(write(drive, files))[0]


def test_libraries_must_be_on_the_drive_and_for_this_circuitpython(drive):
    lights = "base = keyboard.keymap[0]" + RGB.format(mode="STATIC") + DISPLAY.format(height=32)
    edit(drive / "main.py", "if __name__", lights + "if __name__")
    write(drive, {"lib/neopixel.mpy": b"C\5", "lib/adafruit_display_text/__init__.mpy": b"C\6"})
    neopixel, ssd1306 = problems(drive)
    assert "neopixel.mpy is not compiled for" in neopixel
    assert "adafruit_displayio_ssd1306 is not on the drive" in ssd1306


def test_a_keymap_that_never_finishes_booting(drive, monkeypatch):
    monkeypatch.setattr("kmk_mines_desktop.doctor.worker.PATIENCE_SECONDS", 0.2)
    edit(drive / "main.py", "import board", "all(True for _ in iter(int, 1))")
    assert "still busy booting" in problems(drive)[0]


def setting_problems(folder, content):
    findings = Findings({})
    check_settings(Volume(write(folder, {"settings.toml": content})), findings)
    return [f"{what}: {fix}" for what, fix in findings.problems]


@pytest.mark.parametrize(
    "content",
    [
        '\ufeff# Mine\r\n\tMINES_DEAL\t=\t"Classic"  # why\r\n',
        'MINES_FLAG_MS = "400"\nMINES_OLED_ROTATION = 90\n[wifi]\nNAME = true\n# MINES_X = 1',
        "MIN_SPEED = 1\nCIRCUITPY_PYSTACK_SIZE = 4000\nBOARD = 3",
    ],
)
def test_settings_that_the_keyboard_reads_as_meant(tmp_path, content):
    assert setting_problems(tmp_path, content) == []


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('\ufeffMINES_DEAL = "fair"', "line 1: a byte-order mark hides MINES_DEAL"),
        ('A = 1\nmines_deal = "fair"', "line 2: the keyboard looks for MINES_DEAL"),
        ('MINES_DAEL = "fair"', 'write MINES_DEAL = "fair"'),
        ("MINE_IDLE_SECOND = 5", "write MINES_IDLE_SECONDS = 5"),
        ('"MINES_DEAL" = "fair"', "looks for MINES_DEAL"),
        ("MINES_COLOUR = 5", "there is no setting MINES_COLOUR"),
        ("MINES_DEAL = 'classic'", 'write MINES_DEAL = "classic"'),
        ("MINES_DEAL = “classic”", 'write MINES_DEAL = "classic"'),
        ("MINES_DEAL = classic", 'write MINES_DEAL = "classic"'),
        ('MINES_DEAL = "classic', 'write MINES_DEAL = "classic"'),
        ("MINES_SAVE = true", 'write MINES_SAVE = "yes"'),
        ("MINES_BRIGHTNESS = 50.0", "write MINES_BRIGHTNESS = 50"),
        ("MINES_BRIGHTNESS = 500", "from 1 to 100"),
        ("MINES_DEAL =", "cannot be empty"),
        ('MINES_DEAL: "fair"', "no equals sign"),
        ('MINES_DEAL "fair"', "no equals sign"),
        ('MINES_DEAL\xa0= "fair"', "an unusual space"),
        ('[wifi]\nMINES_DEAL = "fair"', "move it above [wifi]"),
        ('[mines]\ndeal = "fair"', "looks for MINES_DEAL"),
        ('MINES_DEAL = "fair"\nMINES_DEAL = "classic"', "set already on line 1"),
        ('A = 1\rMINES_DEAL = "fair"\r', "CR alone"),
        ('MINES_DEAL = "fair"'.encode("utf-16"), "UTF-16"),
    ],
)
def test_a_setting_that_would_go_astray_is_named(tmp_path, content, expected):
    assert expected in setting_problems(tmp_path, content)[0]

"""What `install` finds on other people's drives: a start, controls, lights, and their boot.py."""

import subprocess
import sys
from pathlib import Path

import pytest

from kmk_mines_desktop.drive import payload
from kmk_mines_desktop.drive.payload import LAYOUT_FILE
from kmk_mines_desktop.paths import MODULE

from .drives import BOOT_LOG, contents, edit, plug_in, succeed
from .stranger import SPLIT, examine, shifts, verdict

LAYERS = """from kmk.modules.holdtap import HoldTap
from kmk.modules.layers import Layers
from kmk.modules.macros import Macros, Tap
kb.modules += [Layers(), HoldTap(), Macros()]
"""
A_DEAD_KEY = {"kb.go()": "kb.keymap.append([KC.N1] * 12 + [KC.NO] + [KC.TRNS] * 27)\nkb.go()"}
NO_SHIFTS = {"KC.LSFT": "KC.TAB", "KC.RSFT": "KC.DEL"}
CTRLS = {"KC.LGUI": "KC.LCTL", "KC.RALT": "KC.RCTL"}
CAPS_LOCK_ON_BOTH_SHIFTS = """from kmk.modules.combos import Chord, Combos
kb.modules.append(Combos([Chord((KC.LSFT, KC.RSFT), KC.CAPS)]))
"""
OWN_OLED = """import adafruit_displayio_ssd1306, busio, displayio, i2cdisplaybus
bus = i2cdisplaybus.I2CDisplayBus(busio.I2C(board.SCL, board.SDA), device_address=0x3C)
screen = adafruit_displayio_ssd1306.SSD1306(bus, width=128, height=32)
screen.root_group = mine = displayio.Group()
"""


def edited(drive, edits):
    for old, new in edits.items():
        edit(drive / "code.py", old, new)
    return drive


@pytest.mark.parametrize(
    ("more", "edits", "keys"),
    [
        ("", {}, ["LSFT", "RSFT"]),
        (
            "",
            NO_SHIFTS | {"KC.F,": "KC.HT(KC.F, KC.LSFT),", "KC.J,": "KC.HT(KC.J, KC.LSFT),"},
            [*"FJ"],
        ),
        ("", NO_SHIFTS | CTRLS, ["LCTL", "RCTL"]),
        (CAPS_LOCK_ON_BOTH_SHIFTS, CTRLS, ["LCTL", "RCTL"]),
        ("", NO_SHIFTS | A_DEAD_KEY | {"KC.LGUI": "KC.MO(1)"}, ["MO(1)", "D"]),
        ("", NO_SHIFTS | A_DEAD_KEY | {"KC.LGUI": "KC.LT(1, KC.ESC)"}, ["ESC", "D"]),
    ],
    ids=["shifts", "hold-taps", "ctrls", "a shortcut", "a layer", "a layer-tap"],
)
def test_the_start_keys_type_nothing_and_are_named(real_kmk, make, more, edits, keys):
    told = verdict(succeed("install", drive := edited(make(LAYERS + more), edits)))
    report = examine(drive)
    assert (report["start"], report["start_keys"]) == (["keys"], keys)
    assert all(key in told.partition("terminal open, hold")[2] for key in keys)
    pause = 500 * ("after half a second" in told)
    desk = plug_in(real_kmk, drive).do("down {}; wait {pause}; down {}".format(*keys, pause=pause))
    assert desk.do("wait 1200").screen == "mines"
    assert all(usage >= 224 for report in desk.received() for usage in report)


def test_with_no_harmless_pair_it_gives_the_edit_that_adds_a_key(make):
    told = verdict(succeed("install", drive := edited(make(), NO_SHIFTS)))
    assert "put KC.MINES on any key" in told and "press Play" in told
    assert examine(drive)["start_keys"] is None


def test_start_keys_that_have_come_to_type_start_nothing_and_install_chooses_others(real_kmk, make):
    succeed("install", drive := edited(make(), CTRLS))
    edited(drive, {"KC.RSFT": "KC.DEL"})
    assert plug_in(real_kmk, drive).do("down LSFT; down DEL; wait 1500").screen == "awake"
    assert "kmk-mines install" in examine(drive)["problems"][0]["fix"]
    assert "hold LCTL and RCTL" in succeed("install", drive)


def test_a_macro_is_no_control(make):
    drive = edited(make(LAYERS), {"KC.RALT, KC.NO, KC.NO": 'KC.RALT, KC.NO, KC.MACRO("ls")'})
    assert "slot:" not in succeed("install", drive)
    assert examine(drive)["controls"]["new"] == "RALT"


def test_an_installed_keyboard_never_guesses(real_kmk, make):
    succeed("install", drive := edited(make(SPLIT), {"KC.NO, KC.TRNS": "KC.ESC, KC.TAB"}))
    desk = plug_in(real_kmk, drive)
    loads = desk.loads()
    assert shifts(desk).do("wait 500").screen == "mines"
    assert "guess" not in loads and "install" not in desk.console


@pytest.mark.parametrize("has_a_record", [True, False])
def test_a_layout_that_no_longer_fits_says_what_to_run(real_kmk, make, has_a_record):
    succeed("install", drive := make())
    stale = (drive / LAYOUT_FILE).read_bytes()
    edited(
        drive,
        {
            "KC.NO, KC.TRNS, ": "",
            ", KC.NO, KC.NO": "",
            "kb.keymap": "kb.coord_mapping = range(36)\nkb.keymap",
        },
    )
    if not has_a_record:
        (drive / ".kmk-mines.json").unlink()
    [problem] = examine(drive)["problems"]
    assert "does not fit" in problem["what"] and "run `kmk-mines install`" in problem["fix"]
    succeed("install", drive)
    assert examine(drive)["playable"]
    assert (stale in contents(drive).values()) != has_a_record


def test_an_oled_that_the_keymap_drives_is_borrowed_and_given_back(real_kmk, make):
    drive = make(OWN_OLED, payload.library_files())
    assert verdict(succeed("install", drive)).startswith("To play, ")
    desk = plug_in(real_kmk, drive, oled=True)
    desk.sim.host.terminal_open = False
    keymap = desk.sim.usb.chip.modules["__main__"]
    assert shifts(desk).do("wait 500").rows == ["#" * 10] * 3
    games = keymap.screen.root_group
    keymap.screen.root_group = newer = keymap.displayio.Group()
    assert desk.do("wait 100") and keymap.screen.root_group is games is not keymap.mine
    assert desk.do("tap hide") and keymap.screen.root_group is newer


@pytest.mark.parametrize("count", [8, 36])
def test_leds_enough_for_the_keys_lead_to_setup(make, count):
    more = f"from kmk.extensions.rgb import RGB\nkb.extensions.append(RGB(board.GP28, {count}))\n"
    told = verdict(succeed("install", make(more, payload.library_files())))
    assert ("Next step: run `kmk-mines setup`" in told) == (count == 36)


@pytest.mark.parametrize(
    ("more", "files"),
    [
        (
            "import busio\nfrom kmk.modules.pimoroni_trackball import Trackball\n"
            "kb.modules.append(ball := Trackball(busio.I2C(board.SCL, board.SDA)))\n"
            "ball.set_rgbw(0, 0, 40, 0)\n",
            {},
        ),
        (
            "with open('/log.txt', 'a') as log:\n    log.write('b')\n"
            "assert open('LOG.txt').read() == 'ab'\n",
            {"boot.py": "import storage\nstorage.remount('/', False)", "log.txt": "a"},
        ),
        ("from kmk.keys import KC,  # More to come.\nx = 1\nglobal x\n", {}),
        ("from kmk.modules.layers import Layers\n", {"kmk/modules/layers.mpy": b"C\6"}),
    ],
    ids=["trackball", "log file", "loose syntax", "partly compiled"],
)
def test_it_rehearses_what_a_chip_runs(make, more, files):
    drive = make(more, files)
    for name in files:
        (drive / name.replace(".mpy", ".py")).unlink() if name.endswith(".mpy") else None
    assert "The grid, 10 x 3" in succeed("install", drive)
    assert examine(drive)["playable"] and contents(drive).get("log.txt", b"a") == b"a"


def test_the_drives_own_label_counts(make):
    more = "import storage\nassert storage.getmount('/').label in ('TRAVELL', 'TRAVELR')\n"
    drive = make(SPLIT + more)
    assert "The grid, 10 x 3" in succeed("install", drive.rename(drive.with_name("TRAVELR")))


def test_a_borrowed_kmk_is_named_with_the_way_to_give_another(make):
    drive = make(
        files={"kmk/kmk_keyboard.mpy": "_handle_matrix_report _process_resume_buffer _send_hid"}
    )
    (drive / "kmk/kmk_keyboard.py").unlink()
    assert "The rehearsal ran on real KMK from" in succeed("install", drive, "--dry-run")
    edited(drive, {"kb.go()": "import kmk.modules.modtap\nkb.go()"})
    assert "run `kmk-mines install --kmk FOLDER`" in succeed("install", drive, "--dry-run")


HIDES = """import board, digitalio, storage, usb_cdc
row, column = digitalio.DigitalInOut(board.GP11), digitalio.DigitalInOut(board.GP2)
column.switch_to_output(True)
row.switch_to_input(digitalio.Pull.DOWN)
if not row.value:
    storage.disable_usb_drive()
    usb_cdc.disable()
"""


def test_the_key_that_brings_the_drive_and_the_console_back_is_named(make):
    told = succeed("install", make(files={"boot.py": HIDES}))
    assert "hides the drive, unless you hold D " in told and "to play, hold D while" in told


def test_what_boot_out_says_outranks_the_simulator(make):
    log = BOOT_LOG.format("9.2.8") + (
        'boot.py output:\r\nTraceback (most recent call last):\r\n  File "boot.py", line 3, in '
        "<module>\r\nValueError: GP2 in use\r\n"
    )
    told = succeed("install", drive := make(files={"boot.py": HIDES, "boot_out.txt": log}))
    assert "line 3: ValueError: GP2 in use" in told and examine(drive)["playable"]


def test_a_command_in_a_message_works_as_printed(make):
    drive = make()
    program = Path(sys.executable).with_name("kmk-mines")

    def shell(line):
        call = {"shell": True, "text": True, "env": {"PATH": "/usr/bin:/bin"}, "cwd": MODULE.parent}
        return subprocess.run(line, capture_output=True, **call).stdout

    advised = shell(f"{program} doctor {drive}").split("run `")[1].partition("`")[0]
    assert "Done." in shell(f"{advised} {drive} --no-rehearsal")

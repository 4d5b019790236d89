"""Drives as other people have them, from `install` to a game or to the one next step."""

import shutil
from io import BytesIO
from types import SimpleNamespace

import pytest
from PIL import Image

from kmk_mines_desktop.circuitpy.versions import ENTRY_FILES
from kmk_mines_desktop.drive import payload
from tests.bot import Bot
from tests.desk import Desk
from tests.older_kmk import kmk_at

from .drives import (
    BOOT_LOG,
    command,
    contents,
    edit,
    kmk_drive,
    new_drive,
    plug_in,
    refuse,
    succeed,
    write,
)
from .stranger import ONE_PIECE, SPLIT, examine, shifts, verdict

DISPLAY = """import busio
from kmk.extensions.display import Display, TextEntry
from kmk.extensions.display.ssd1306 import SSD1306
screen = Display(display=SSD1306(i2c=busio.I2C(board.SCL, board.SDA)), entries=[TextEntry("hi")])
"""
IMPORT = "from kmk_mines import Mines\n"
APPEND = "kb.modules.append(Mines())\n"
CONTROLS = {"hide": "LGUI", "counter": "SPACE", "level": "ENTER", "new": "RALT"}


def a_bitmap():
    Image.new("1", (64, 32)).save(file := BytesIO(), "bmp")
    return file.getvalue()


@pytest.mark.parametrize("more", ["", SPLIT], ids=["one piece", "split"])
def test_install_and_doctor_name_the_owners_keys_and_none_is_padding(real_kmk, make, more):
    output = succeed("install", drive := make(more))
    assert "runs the keymap" in output and output.endswith("replug it if it did not restart.\n")
    assert "Hide is LGUI" in output and "\n    A  S  D  F  G  " in output
    assert "needs a screen" in verdict(output) and "kmk-mines watch" in verdict(output)
    assert "hold LSFT" in verdict(output) and verdict(output) in succeed("doctor", drive)
    assert ("other half" in output) == bool(more)
    assert examine(drive) == {
        "playable": True,
        "grid": [[*"QWERTYUIOP"], [*"ASDFGHJKL", "SCLN"], [*"ZXCVBNM", "COMM", "DOT", "SLSH"]],
        "controls": CONTROLS,
        "start": ["keys"],
        "start_keys": ["LSFT", "RSFT"],
        "link": "two-way" if more else "none",
        "outputs": ["console"],
        "problems": [],
    }
    assert shifts(plug_in(real_kmk, drive)).do("tap LGUI").screen == "awake"


def test_every_name_in_the_json_is_one_that_a_script_takes(real_kmk, make):
    drive = make("from kmk.modules.layers import Layers\nkb.modules.append(Layers())\n")
    for old, new in ("KC.LGUI", "KC.MO(1)"), ("KC.ENTER", "KC.SPACE"), ("KC.RALT", "KC.LCTL(KC.C)"):
        edit(drive / "code.py", old, new)
    succeed("install", drive)
    names = examine(drive)["controls"]
    assert list(names.values()) == ["MO(1)", "SPACE", "slot:36", "LCTL(C)"]
    desk = shifts(plug_in(real_kmk, drive))
    assert desk.do("tap {new}; tap {level}; tap {counter}".format(**names)).screen == "mines"
    assert desk.do("tap {hide}".format(**names)).screen == "awake"


def test_an_older_kmk_installs_and_plays_as_it_is(older_kmk, make, tmp_path):
    drive = make(SPLIT, kmk=older_kmk)
    before = contents(drive / "kmk")
    assert "hold LSFT (left) and RSFT (right)" in succeed("install", drive)
    assert contents(drive / "kmk") == before
    bot = Bot("--drive", drive)
    bot.do("down LSFT", "down RSFT", "wait 1100", "up LSFT", "up RSFT", "wait 99")
    assert bot.clear_the_board()["controls"]["new"] == "Next"
    assert bot.reports == [[225], [225, 229], []]


def test_a_keymap_that_the_newest_kmk_breaks_is_never_sent_there(real_kmk, make, tmp_path):
    subclass = """class Pad(KMKKeyboard):
    col_pins, row_pins, diode_orientation = kb.col_pins, kb.row_pins, kb.diode_orientation
kb = Pad()
"""
    drive = make(subclass, kmk=kmk_at("dbc26504", real_kmk, tmp_path / "kmk"))
    assert "github" not in succeed("install", drive) + succeed("doctor", drive)
    assert examine(drive)["playable"]
    assert command("doctor", drive, "--kmk", real_kmk.folder).status == 1


@pytest.mark.parametrize("lines", ["Mines(theme='ocean'), Mines()", "Mines()] * 2 + ["])
def test_two_mines_type_and_play_and_the_last_counts(real_kmk, make, lines):
    drive = make(f"{IMPORT}{SPLIT}kb.modules += [{lines}]\n")
    succeed("install", drive)
    desk = plug_in(real_kmk, drive)
    assert desk.do("tap A; tap P").received() == [[4], [], [19], []]
    assert shifts(desk).win().do("wait 500").controls["new"] == "Next"
    assert desk.settings["theme"] == "classic"
    [problem] = examine(drive)["problems"]
    assert "two Mines()" in desk.console and "two Mines()" in problem["what"]
    assert "code.py, line 13" in problem["fix"]


def test_a_second_reader_of_a_pio_link_hangs_the_simulator_too(real_kmk, make):
    again = """def read_again(keyboard):
    kb.modules[0]._uart.rx_pio.background_read(loop=memoryview(bytearray(64)).cast("I"))
kb.modules[0].after_hid_send = read_again
"""
    desk = plug_in(real_kmk, make(SPLIT + again))
    assert desk.do("tap A; tap P").received() == []
    assert "second background_read" in desk.console


@pytest.mark.parametrize(
    "more",
    [
        f"{IMPORT}class Tuned(Mines):\n    pass\nkb.modules.append(Tuned())\n",
        "kb.modules.append(getattr(__import__('kmk_mines'), 'Mines')())\n",
    ],
)
def test_a_keymap_that_has_mines_in_its_own_way_is_left_alone(make, more):
    drive = make(more)
    keymap = (drive / "code.py").read_bytes()
    succeed("install", drive)
    assert (drive / "code.py").read_bytes() == keymap
    assert examine(drive)["problems"] == []


@pytest.mark.parametrize("entry", [*ENTRY_FILES[4:], "CODE.PY.TXT"])
def test_every_name_that_circuitpython_runs_is_a_keymap(stand_in, tmp_path, entry):
    drive = kmk_drive(tmp_path, entry=entry)
    assert "your own code" in refuse(drive, "install", "--board", "corne")
    succeed("install", drive, "--no-rehearsal")
    assert not (drive / "code.py").exists()
    assert plug_in(stand_in, drive).start().screen == "mines"


def test_letter_case_matters_at_no_depth(make):
    drive = make()
    succeed("install", drive)
    for path in sorted(drive.rglob("*"), reverse=True):
        path.rename(path.with_name(path.name.upper()))
    before = contents(drive)
    assert examine(drive)["problems"] == []
    assert "up to date" in succeed("install", drive)
    assert contents(drive) == before
    succeed("uninstall", drive)
    assert sorted(path.name for path in drive.iterdir()) == ["BOOT_OUT.TXT", "CODE.PY", "KMK"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("kb.go()\n", "kb.go()\n" + APPEND, "line 17 comes after go() on line 16"),
        ("kb.keymap", APPEND + "kb.modules = []\nkb.keymap", "line 10 adds Mines to a list that"),
        ("kb.go", "kb.extensions.append(Mines())\nkb.go", "line 16 adds Mines to the extensions"),
        ("kb.go", "unused = Mines()\nkb.go", "line 16 uses Mines, but it is not in"),
    ],
)
def test_a_line_in_the_wrong_place_is_named_with_the_right_one(make, old, new, cause):
    edit((drive := make(IMPORT)) / "code.py", old, new)
    step = verdict(succeed("install", drive))
    assert f"code.py, {cause}" in step and "just before kb.go() (code.py, line" in step
    assert step in command("doctor", drive).output
    assert "kmk-mines install" not in command("doctor", drive).output


def test_where_install_cannot_add_the_lines_the_doctor_does_not_send_for_it(make):
    edit((drive := make()) / "code.py", "kb.go()", "while True:\n    kb.go()")
    succeed("install", drive)
    [problem] = examine(drive)["problems"]
    assert "put `from kmk_mines import Mines` at the top" in problem["fix"]


def test_an_oled_among_the_modules_is_used(make):
    drive = make(DISPLAY + "kb.modules.append(screen)\n")
    assert verdict(succeed("install", drive)).startswith("To play, ")
    assert examine(drive)["outputs"] == ["oled", "console"]


def test_a_silent_other_half_is_reported_and_so_is_its_answer(kmk, make):
    desk = Desk(kmk, drive=make(IMPORT + SPLIT + APPEND), one_way=True)
    shifts(desk).do("wait 5000")
    assert "the other half does not answer" in desk.console
    desk.sim.wires["left"].fault = None
    desk.sim.far.boot()
    assert desk.do("wait 3000").console.count("does not answer") == 1
    healthy = shifts(Desk(kmk, drive=desk.sim.setup.drive.find("/"))).do("wait 6000")
    assert "does not answer" not in healthy.console


@pytest.mark.parametrize("mapping", ["", "kb.coord_mapping = range(40)\n"])
def test_a_split_that_did_not_start_is_named(any_kmk, make, mapping):
    drive = make(SPLIT.replace("board.RX", "board.GP0") + mapping, kmk=any_kmk)
    assert "Split did not start" in verdict(succeed("install", drive))
    if mapping:
        desk = plug_in(any_kmk, drive)
        assert "Split did not start" in desk.console
        assert desk.do("tap slot:0").received() == [[20], []]


@pytest.mark.parametrize(
    ("more", "files"),
    [
        ('kb.coord_mapping = eval("[" + ",".join("%03d" % n for n in range(40)) + "]")\n', {}),
        ('class A:\n    exec("n = [007]")\nassert A.n == [007] and "007" == "0" "07"\n', {}),
        ('assert "NEOPIXEL" in dir(board) and f"{board.D5}" == "board.D5"\n', {}),
        ("import time\nend = time.monotonic() + 0.05\nwhile time.monotonic() < end: pass\n", {}),
        ("import time\nassert time.localtime(time.time()).tm_year == 2000\n", {}),
        (
            "import analogio, rainbowio\nrainbowio.colorwheel(analogio.AnalogIn(board.A0).value)\n",
            {},
        ),
        ("import usb_midi\nusb_midi.ports[1].write(b'a')\n", {}),
        ("import sys\nsys.path.append('/Mine')\nimport extra\n", {"mine/extra.py": ""}),
        (
            "import usb_cdc\nusb_cdc.data.in_waiting\n",
            {"boot.py": "import usb_cdc\nusb_cdc.enable(data=True)"},
        ),
        ("import neopixel\n", {"lib/neopixel.mpy": b"C\6"}),
        (
            "from adafruit_display_shapes.rect import Rect\nRect(0, 0, 4, 4, outline=1)\n",
            {"lib/adafruit_display_shapes/rect.mpy": b"C\6"},
        ),
        ("import displayio\ndisplayio.OnDiskBitmap('/Logo.bmp')\n", {"logo.bmp": a_bitmap()}),
        (
            DISPLAY,
            {
                "lib/adafruit_bitmap_font/__init__.py": "",
                "lib/adafruit_bitmap_font/bitmap_font.mpy": b"C\6",
            },
        ),
    ],
)
def test_the_simulator_boots_what_a_chip_boots(make, more, files):
    assert "hold LSFT and RSFT" in verdict(succeed("install", make(more, files), "--dry-run"))


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("\neval('[007]')\n", "code.py, line 10: SyntaxError in the text that this line runs"),
        (
            "import displayio\ndisplayio.I2CDisplay\n",
            "CircuitPython 10 has no displayio.I2CDisplay",
        ),
    ],
)
def test_it_follows_the_drives_circuitpython(make, more, cause):
    [_, problem] = examine(drive := make(more, version="10.2.1"))["problems"]
    assert cause in problem["what"] and "put CircuitPython 9" in problem["fix"]
    write(drive, {"boot_out.txt": BOOT_LOG.format("9.0.0")})
    assert examine(drive)["grid"] is None and "does not boot" not in str(examine(drive))


def test_a_kmk_that_does_not_suit_the_circuitpython_is_named(real_kmk, make, tmp_path):
    assert "too new for CircuitPython 8" in examine(make(version="8.2.9"))["problems"][0]["what"]
    old = kmk_at("9271a9a0", real_kmk, tmp_path / "kmk").folder
    install = ("install", "--board", "corne", "--kmk", old)
    assert "too old for CircuitPython 10" in refuse(new_drive(tmp_path / "new", "10.2.1"), *install)


def test_a_kmk_of_2023_with_layers_is_sent_to_circuitpython_8(kmk_by_commit, make, tmp_path):
    """On tier 3, CircuitPython 9.2.8 ends such a keymap with a TypeError, with or without Mines."""
    old, layers = kmk_by_commit("642dbff3"), "from kmk.modules.layers import Layers\nLayers()\n"
    succeed("install", drive := make(layers, kmk=old))
    assert examine(drive)["playable"]
    edit(drive / "code.py", "KC.TRNS", "KC.MO(1)")
    for version in ("9.2.8", "10.2.1"):
        write(drive, {"boot_out.txt": BOOT_LOG.format(version)})
        assert "put CircuitPython 8.2" in examine(drive)["problems"][0]["fix"]
    install = ("install", "--board", "corne", "--kmk", old.folder)
    assert "put CircuitPython 8.2" in refuse(new_drive(tmp_path / "new"), *install)


@pytest.mark.parametrize(
    ("more", "files"),
    [
        ("import touchio\n", {}),
        ("from supervisor import set_next_code_file\n", {}),
        ("import microcontroller\nmicrocontroller.watchdog.feed()\n", {}),
        ("import busio\nbusio.UART(board.TX, board.RX, parity=None)\n", {}),
        ("import mine\n", {"lib/mine.mpy": b"C\6"}),
    ],
)
def test_a_gap_of_the_simulator_is_called_one_and_the_install_goes_on(make, more, files):
    output = succeed("install", drive := make(more, files))
    assert "simulator cannot run this keymap" in output and "could not check" in output
    assert APPEND in (drive / "code.py").read_text()
    [problem] = examine(drive)["problems"]
    assert "simulator cannot" in problem["what"] and "leave them as they are" in problem["fix"]


def test_a_crash_on_every_pass_is_named_and_does_not_boot_for_ever(real_kmk, make):
    drive = make("kb.after_hid_send = lambda: 1 / 0\n")
    assert plug_in(real_kmk, drive).sim.usb.restarts == 1
    assert "line 9: ZeroDivisionError" in str(examine(drive)["problems"])


def test_a_crash_for_want_of_what_the_simulator_lacks_is_its_own(make):
    sensor = """from kmk.modules.layers import Layers
class Sensor(Layers):
    def during_bootup(self, keyboard):
        import touchio
kb.modules.append(Sensor())
kb.after_hid_send = lambda: 1 / len(kb.modules)
"""
    problem = examine(make(sensor))["problems"][-1]["what"]
    assert "simulator cannot run" in problem and "touchio" in problem


@pytest.mark.parametrize(
    "sabotage",
    ["assert not kb.modules", "kb.keymap[0][0] = KC.NO if kb.modules else KC.Q"],
)
def test_a_change_that_would_stop_the_typing_is_not_made(make, sabotage):
    drive = make(f"go = kb.go\ndef fussy():\n    {sabotage}\n    go()\nkb.go = fussy\n")
    before = contents(drive)
    status, output = command("install", drive)
    assert (status, contents(drive)) == (2, before)
    assert "Nothing was written" in output


def test_without_a_rehearsal_none_of_the_drives_code_runs(make):
    drive = make("1 / 0\n")
    told = succeed("install", drive, "--no-rehearsal")
    assert "both Shifts" in told and "ZeroDivisionError" not in told
    assert "ZeroDivisionError" in succeed("install", drive)


def test_what_boot_py_switches_off_is_noticed(make):
    boot = "import board\nfrom kmk.bootcfg import bootcfg\nbootcfg(board.GP0, autoreload=False{})"
    succeed("install", drive := make(files={"boot.py": boot.format("")}))
    assert "Autoreload is off" in succeed("doctor", drive)
    report = examine(write(drive, {"boot.py": boot.format(", cdc_console=False")}))
    assert (report["playable"], report["outputs"]) == (False, [])
    assert "switches the serial console off" in report["problems"][0]["what"]


@pytest.mark.parametrize(
    "files",
    [
        {"code.py": ONE_PIECE + "x = " + "[" * 5000 + "]" * 5000},
        {"code.py": ONE_PIECE + "x = 1" + " + 1" * 50_000},
        {"code.py": ONE_PIECE + "kb" + ".a" * 900 + ".go()"},
        {".kmk-mines.json": "[" * 100_000},
    ],
    ids=["brackets", "sum", "attributes", "record"],
)
def test_absurd_nesting_gets_a_message(make, files):
    drive = make(files=files)
    output = "".join(command(name, drive).output for name in ("install", "doctor", "uninstall"))
    assert "nested too deeply" in output or "was damaged" in output


def test_kc_mines_never_stops_the_oldest_kmk(real_kmk, make, tmp_path):
    drive = make(kmk=(oldest := kmk_at("88c3616b", real_kmk, tmp_path / "kmk")))
    succeed("install", drive)
    edit(drive / "code.py", "KC.LSFT", "KC.MINES")
    assert "take that out of code.py first" in refuse(drive, "uninstall")
    write(drive, {payload.PLACEHOLDER: payload.placeholder()})
    assert plug_in(oldest, drive).do("tap A").received() == [[4], []]


def test_the_files_that_macos_adds_to_ours_are_removed(make, monkeypatch):
    drive, rename = make(files={"._notes.txt": "theirs"}), shutil.os.replace

    def rename_as_macos(source, target):
        rename(source, target)
        for path in (target, target.parent):
            if path != drive and drive in path.parents:
                path.with_name(f"._{path.name}").write_bytes(bytes(4096))

    with monkeypatch.context() as macos:
        macos.setattr("os.replace", rename_as_macos)
        succeed("install", drive)
    assert [path.name for path in drive.rglob("._*")] == ["._notes.txt"]
    write(drive, {"lib/kmk_mines/._module.py": "", "lib/._kmk_mines": ""})
    succeed("install", drive)
    assert [path.name for path in drive.rglob("._*")] == ["._notes.txt"]


def test_a_full_drive_names_them(make, monkeypatch):
    drive = make(files={"kmk/._keys.py": bytes(4096), "._code.py": bytes(4096)})
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1024))
    assert "2 hidden ._ files of 8 KB in all, such as ._code.py" in refuse(drive, "install")


def test_a_drive_is_found_among_macos_volumes(make, tmp_path, monkeypatch):
    drive = make()
    monkeypatch.setattr("kmk_mines_desktop.drive.mounts._MACOS_MOUNTS", tmp_path)
    assert f"Drive: {drive}" in succeed("install", "--no-rehearsal")

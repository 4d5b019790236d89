"""What other people's keyboards have, on real CircuitPython."""

import pytest

from kmk_mines_desktop.circuitpy.folders import read_folder
from kmk_mines_desktop.paths import SHIPPED
from tests.drive.drives import edit, new_drive, succeed, write

from .keyboard import (
    BOOT_MS,
    LOADING_MS,
    QUICK,
    EmulatedKeyboard,
    each_firmware,
    fit_a_pico,
    needs_emulator,
    version,
)
from .rig import firmware_images

pytestmark = needs_emulator

PAUSE_KEY = """import supervisor, time
    from kmk.keys import make_key

    pause = 0.4 if supervisor.runtime.usb_connected else 0
    keyboard.keymap[0][0] = make_key(names=("STALL",), on_press=lambda *_: time.sleep(pause))
    keyboard.go()"""


@each_firmware
def test_two_mines_on_a_pio_split_type_and_play(firmware):
    code = (SHIPPED / "code.py").read_text()
    code = code.replace("append(Mines())", "extend([Mines(start='key'), Mines()])")
    with EmulatedKeyboard(
        firmware, "split42", settings=QUICK, files={"code.py": code.encode()}
    ) as keyboard:
        keyboard.rig.run_until("two Mines()", BOOT_MS)
        keyboard.rig.run(1000 + LOADING_MS)
        keyboard.hold("new", 1200, then=300)
        assert keyboard.rows() == ["#" * 12] * 3
        keyboard.typed()
        keyboard.hold("hide", 60, then=200)
        keyboard.tap("1,0")
        keyboard.tap("6,0")
        assert keyboard.typed() == [[20], [28]]


@pytest.mark.parametrize("firmware", firmware_images(version_8=True), ids=version)
def test_circuitpython_8_with_a_kmk_of_2023_plays_from_two_thumbs(
    firmware, kmk_by_commit, tmp_path
):
    settings = 'MINES_IDLE_SECONDS = 1\nMINES_START = "thumbs"\n'
    drive = write(new_drive(tmp_path, version(firmware)), {"settings.toml": settings})
    kmk = kmk_by_commit("642dbff3").folder
    assert "for CircuitPython 8" in succeed("install", drive, "--board", "split42", "--kmk", kmk)
    edit(drive / "code.py", "keyboard.go()", PAUSE_KEY)
    drives = dict.fromkeys(("left", "right"), fit_a_pico(read_folder(drive)))
    with EmulatedKeyboard(firmware, "split42", drives=drives) as keyboard:
        keyboard.rig.run_until("before CircuitPython 9.2.4", BOOT_MS)
        keyboard.run_until(lambda: keyboard.legend("6,0") == "Y", BOOT_MS)
        keyboard.rig.run(2000)
        keyboard.switch("hide", True)
        keyboard.hold("new", 1200)
        keyboard.switch("hide", False)
        keyboard.run_until(lambda: keyboard.rows() == ["#" * 12] * 3, LOADING_MS)
        keyboard.rig.run(1000)
        keyboard.typed()
        keyboard.hold("9,1", 80, then=1200)
        assert keyboard.rows()[1][9] == "."
        keyboard.hold("level", 4200, then=200)  # Through the menu, and out.
        assert (keyboard.typed(), keyboard.legend("1,0")) == ([], "Q")

        # The link has no ring here, so the pause loses the release of Y.
        keyboard.switch("6,0", True)
        keyboard.rig.run(60)
        keyboard.tap("0,0")
        keyboard.tap("7,0")
        keyboard.switch("6,0", False)
        keyboard.rig.run(400)
        assert keyboard.usb.reports.keyboard()[-1] == []
        assert keyboard.typed()[0] == [28]
        assert "Traceback" not in keyboard.usb.console

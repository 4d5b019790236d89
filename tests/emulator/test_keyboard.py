"""The shipped files on real CircuitPython, seen only through pins and USB."""

from kmk_mines_desktop.paths import SHIPPED
from tests.desk import HYPER_START
from tests.fairness.referee import certainly_safe
from tests.glass import mines_faces
from tests.oled_glass import read_board

from .keyboard import (
    BOOT_MS,
    LOADING_MS,
    QUICK,
    SCAN_MS,
    EmulatedKeyboard,
    each_firmware,
    needs_emulator,
)

pytestmark = needs_emulator


@each_firmware
def test_the_split72_types_plays_hides_and_types_again(firmware):
    with EmulatedKeyboard(firmware, settings=QUICK) as keyboard:
        keyboard.run_until(
            lambda: (keyboard.legend("1,1"), keyboard.legend("8,1")) == ("Q", "Y"), BOOT_MS
        )
        keyboard.rig.run(200)
        keyboard.tap("1,1")
        keyboard.tap("8,1")
        assert keyboard.typed() == [[20], [28]]

        keyboard.rig.run(1000 + LOADING_MS)
        keyboard.hold("7,1", 1200, then=300)
        assert keyboard.rows() == ["#" * 14] * 4
        assert keyboard.typed() == HYPER_START[:-1]
        keyboard.hold("13,0", 450)
        assert keyboard.rows()[0][13] == "F"
        assert keyboard.led("0,0") == keyboard.led("12,0") != (0, 0, 0)
        keyboard.hold("13,0", 450)
        keyboard.hold("3,1", 80, then=700)
        keyboard.hold("counter", 450, then=400)
        assert "".join(keyboard.rows()).count("?") == 1
        while "".join(rows := keyboard.rows()).replace("?", "#").count("#") > 9:
            for cell in sorted(certainly_safe(rows, 9)):
                keyboard.hold(f"{cell % 14},{cell // 14}", 2 * SCAN_MS, then=SCAN_MS)
            keyboard.rig.run(500)
        keyboard.run_until(lambda: keyboard.face("new") == "Next", 500)

        keyboard.hold("hide", 60, then=200)
        assert (keyboard.legend("1,1"), keyboard.legend("8,1")) == ("Q", "Y")
        assert keyboard.led("0,0") == keyboard.led("12,0") == (0, 0, 0)
        assert keyboard.typed() == []
        keyboard.tap("1,1")
        keyboard.tap("8,1")
        assert keyboard.typed() == [[20], [28]]
        assert "Traceback" not in keyboard.usb.console


@each_firmware
def test_holds_on_a_board_that_has_just_come_back_are_flags(firmware):
    with EmulatedKeyboard(firmware, settings=QUICK) as keyboard:
        keyboard.rig.run_until("to play", BOOT_MS)
        keyboard.usb.set_terminal(False)
        keyboard.rig.run(LOADING_MS)
        keyboard.hold("7,1", 1200, then=300)
        keyboard.hold("3,1", 80, then=700)
        closed = [at for at, face in enumerate("".join(keyboard.rows())) if face == "#"]
        keyboard.hold("hide", 60, then=3000)
        keyboard.hold("7,1", 1300, then=0)
        for cell in closed[:3]:
            keyboard.hold(f"{cell % 14},{cell // 14}", 380, then=SCAN_MS)
        assert "".join(keyboard.rows()).count("F") == 3


STALL = """import digitalio, microcontroller
    asked, scan = digitalio.DigitalInOut(microcontroller.pin.GPIO29), keyboard.before_matrix_scan

    def stall():
        while asked.value:
            pass
        scan()

    keyboard.before_matrix_scan = stall
    keyboard.go()"""


@each_firmware
def test_a_press_within_a_stall_means_what_it_meant_or_nothing(firmware):
    files = {"code.py": (SHIPPED / "code.py").read_text().replace("keyboard.go()", STALL).encode()}
    with EmulatedKeyboard(firmware, "split42", settings=QUICK, files=files) as keyboard:
        keyboard.run_until(lambda: keyboard.legend("6,0") == "Y", BOOT_MS)
        keyboard.rig.run(2500)
        keyboard.hold("new", 1200, then=300)
        keyboard.usb.drive(29, 1)
        for key in ("0,0", "11,0"):  # The link does not carry the time of the second.
            keyboard.hold(key, 400)
        keyboard.usb.drive(29, 0)
        keyboard.rig.run(300)
        assert keyboard.rows()[0] == "F" + "#" * 11


@each_firmware
def test_fast_typing_on_the_far_half_as_the_keyboard_goes_idle_loses_no_key(firmware):
    letters = {"8,1": 28, "9,1": 24, "10,1": 12, "11,1": 18, "12,1": 19, "8,2": 11}
    with EmulatedKeyboard(firmware, settings=QUICK) as keyboard:
        keyboard.run_until(
            lambda: (keyboard.legend("1,1"), keyboard.legend("8,1")) == ("Q", "Y"), BOOT_MS
        )
        keyboard.rig.run(200)
        for late_ms in (20, 150, 400):
            keyboard.tap("1,1")
            keyboard.typed()
            keyboard.rig.run(1000 - 3 * SCAN_MS + late_ms)
            for name in letters:
                keyboard.hold(name, SCAN_MS + 2, then=0)
            keyboard.rig.run(4 * SCAN_MS)
            assert keyboard.usb.reports.keyboard()[-1] == []
            assert list(dict.fromkeys(sum(keyboard.typed(), []))) == list(letters.values())


@each_firmware
def test_the_corne_plays_on_leds_and_its_oled(firmware):
    with EmulatedKeyboard(firmware, "corne", usb="right", settings=QUICK) as keyboard:
        keyboard.rig.run_until("to play", BOOT_MS)
        keyboard.usb.set_terminal(False)
        keyboard.rig.run(1000 + LOADING_MS)
        keyboard.hold("new", 1200, then=500)
        keyboard.hold("5,1", 80, then=1200)
        glass = keyboard.oled.picture().rotate(90, expand=True)
        rows = read_board(glass, (5, 7), [(1, 0), (1, 25)], 12, 3)
        assert rows[1][5] == "."
        colours = {face.text: face.led for face in mines_faces() if not face.shining}
        for y, row in enumerate(rows):
            for x, face in enumerate(row):
                assert list(map(bool, keyboard.led(f"{x},{y}"))) == list(map(bool, colours[face]))
        keyboard.hold("hide", 60, then=200)
        keyboard.tap("1,0")
        assert (keyboard.typed(), keyboard.oled.lit) == ([*HYPER_START[:-1], [20]], False)


@each_firmware
def test_the_split42_plays_with_usb_on_the_right_and_eden_behind_it(firmware):
    settings = QUICK | {"MINES_IDLE_STYLE": "eden"}
    with EmulatedKeyboard(firmware, "split42", usb="right", settings=settings) as keyboard:
        keyboard.run_until(lambda: keyboard.legend("1,0") == "Q", BOOT_MS)
        keyboard.run_until(lambda: keyboard.legend("1,0") == keyboard.legend("10,0") == "~", 8000)
        keyboard.rig.run(2000)
        keyboard.hold("new", 1200, then=400)
        keyboard.hold("5,1", 80, then=700)
        assert keyboard.rows()[1][5] == "."
        assert keyboard.rows()[1][6] != "#"

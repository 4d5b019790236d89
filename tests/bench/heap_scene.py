"""The heap, read after a collection by a timer of the keymap's own."""

from kmk_mines_desktop.paths import SHIPPED
from tests.emulator.keyboard import EmulatedKeyboard
from tests.emulator.own_keyboard import OwnKeyboard

from .drives import HYPER, PLAIN_HYPER, installed, without_mines
from .gauge import Gauge
from .tour import SWITCH_MS, Tour, assert_it_typed_only_starts
from .trace import probe_pins

SETTINGS = {"MINES_IDLE_SECONDS": 1, "MINES_SAVE": "yes"}
BOOT_MS = 5000
UNTIL_IDLE_MS = 2800  # After Hide.
WITH_THE_OLED = b"append(Mines(oled=split72_oled))"


def measure_typing_heap(firmware):
    """Bytes that Mines takes on the plain split's USB half, at each of four moments."""
    pin, taken = probe_pins("plain").quiet, {}
    with installed("plain.py", SETTINGS) as drive:
        keymap = (drive / "code.py").read_bytes()
        gauge = Gauge(pin)
        with OwnKeyboard(
            firmware, drive, gauge.files(without_mines(keymap)), alone=True
        ) as keyboard:
            keyboard.run(BOOT_MS)
            keyboard.hold(3, 60)
            base = gauge.read(keyboard.rig)[0].free
        for has_a_fault in (False, True):
            gauge = Gauge(pin)
            files = gauge.files(keymap) | ({"lib/kmk_mines/menu.mpy": b""} if has_a_fault else {})
            with OwnKeyboard(firmware, drive, files) as keyboard:
                for moment in _play_the_plain_split(keyboard, has_a_fault):
                    taken[moment] = base - gauge.read(keyboard.rig)[0].free
    return taken


def _play_the_plain_split(keyboard, has_a_fault):
    keyboard.usb.set_terminal(has_a_fault)
    keyboard.run(BOOT_MS)
    keyboard.hold(3, 60, then=1500)
    yield "terminal" if has_a_fault else "idle"
    keyboard.usb.set_terminal(True)
    keyboard.typed()
    keyboard.hold(PLAIN_HYPER, 1200, then=SWITCH_MS)
    if has_a_fault:
        keyboard.hold("level", 400, then=SWITCH_MS)
        assert "Mines is off" in keyboard.usb.console
        yield "fault"
    else:
        Tour(keyboard).go_round()
        keyboard.hold("hide", 60, then=UNTIL_IDLE_MS)
        assert_it_typed_only_starts(keyboard)
        yield "game"


def play_rounds(firmware, rounds, board="split72", every_output=False):
    """For each round of start, every screen and Hide: each half's heap on each screen."""
    keymap, gauge = (SHIPPED / "code.py").read_bytes(), Gauge(probe_pins(board).quiet)
    if every_output:
        keymap = b"from boards.status_oled import split72_oled\n" + keymap
        keymap = keymap.replace(b"append(Mines())", WITH_THE_OLED)
    with EmulatedKeyboard(firmware, board, "left", SETTINGS, gauge.files(keymap)) as keyboard:
        keyboard.usb.set_terminal(every_output)
        keyboard.run(BOOT_MS + 1500)
        results = [_play_a_round(keyboard, HYPER[board], gauge, turn) for turn in range(rounds)]
        assert not every_output or keyboard.oled.in_use and b"\x1b[2J" in keyboard.usb.serial
        return results


def play_plain_rounds(firmware, rounds):
    """The same in a terminal, where each half drops all but its resident part at Hide."""
    gauge = Gauge(probe_pins("plain").quiet)
    with installed("plain.py", SETTINGS) as drive:
        keyboard = OwnKeyboard(firmware, drive, gauge.files((drive / "code.py").read_bytes()))
    with keyboard:
        keyboard.run(BOOT_MS + 1500)
        return [_play_a_round(keyboard, PLAIN_HYPER, gauge, turn) for turn in range(rounds)]


def _play_a_round(keyboard, hyper, gauge, turn):
    heaps = {}

    def look(screen):
        heaps[screen] = gauge.read(keyboard.rig)

    keyboard.hold(hyper, 1200, then=SWITCH_MS)
    Tour(keyboard).go_round(turn, look)
    keyboard.hold("hide", 60, then=UNTIL_IDLE_MS)
    assert_it_typed_only_starts(keyboard)
    look("idle")
    return heaps

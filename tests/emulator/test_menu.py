"""The menu and the save on real CircuitPython."""

from array import array

from kmk_mines.shared import save
from kmk_mines.shared.catalogue import MENU
from kmk_mines.shared.panel import ITEMS
from kmk_mines_desktop.sheets.encode import columns
from kmk_mines_desktop.sheets.lettering import lettering
from kmk_mines_desktop.sheets.pages import pages
from tests.flash import Flash
from tests.glass import ink
from tests.oled_glass import read_caption

from .keyboard import BOOT_MS, QUICK, EmulatedKeyboard, each_firmware, needs_emulator

pytestmark = needs_emulator

UNTIL_IDLE_MS = 2000
SWITCH_MS = 600
NVM_SECTOR = 0xFF


def start(keyboard, hyper):
    keyboard.rig.run_until("to play", BOOT_MS)
    keyboard.usb.set_terminal(False)
    keyboard.rig.run(UNTIL_IDLE_MS)
    keyboard.hold(hyper, 1200, then=300)


def tap(keyboard, *keys):
    for key in keys:
        keyboard.hold(key, 50, then=250)


@each_firmware
def test_stats_and_a_language_survive_a_restart_that_follows_an_erase(firmware):
    full = Flash(b"\x55" * 2048 + b"\xff" * 2048)
    for losses in range(save.SIZE // 26):  # No room for another record.
        save.Region(full, 2048).write(array("H", [0, losses] + [0] * 7))
    with EmulatedKeyboard(firmware, settings=QUICK, nvm=bytes(full)) as keyboard:
        start(keyboard, "7,1")
        for cell in range(56):
            if keyboard.face("level") != "Boom":
                keyboard.hold(f"{cell % 14},{cell // 14}", 30, then=30)
        keyboard.rig.run(1600)
        keyboard.hold("level", 400, then=SWITCH_MS)
        tap(keyboard, "6,0", "7,2", "hide")
        nvm, operations = keyboard.usb.nvm, keyboard.usb.flash_operations
    assert nvm[:2048] == full[:2048]
    assert [o.kind for o in operations if o.offset >> 12 == NVM_SECTOR].count("erase") == 1
    with EmulatedKeyboard(firmware, settings=QUICK, nvm=nvm) as keyboard:
        start(keyboard, "7,1")
        keyboard.hold("level", 400, then=SWITCH_MS)
        tap(keyboard, "8,0")
        german = pages(language="de-DE")[MENU.first_page + 5].faces
        for key, face in ("5,2", ITEMS + 4), ("7,2", ITEMS + 14):
            assert columns(keyboard.display(key).picture()) == columns(german[face].picture)
        picture = keyboard.display("5,3").picture()
        right = picture.getbbox()[2]
        assert ink(picture.crop((right - 13, 0, right, 40))) == ink(lettering("8", 28))  # Of 78.
        keyboard.hold("level", 60, then=SWITCH_MS)
        assert keyboard.rows() == ["#" * 14] * 4
        assert keyboard.usb.nvm == nvm


@each_firmware
def test_the_corne_asks_on_its_upright_oled_and_saves(firmware):
    with EmulatedKeyboard(firmware, "corne", settings=QUICK) as keyboard:
        start(keyboard, "new")
        keyboard.hold("level", 400, then=SWITCH_MS)
        keyboard.rig.run(300)  # At 100 kHz the OLED takes longer than keycaps.
        assert read_caption(keyboard.oled.picture().rotate(180), 46, 2) == "Save stats and choices?"
        tap(keyboard, "6,1", "5,0", "4,1")
        keyboard.rig.run(1200)
        assert read_caption(keyboard.oled.picture().rotate(180), 46, 2) == "Langue Français"
        assert save.Region(keyboard.usb.nvm, 2048).read()

"""The two state machines on one wire. The rig fails any run in which two pins fight."""

import re
from random import Random

import pytest

from kmk_mines_desktop.paths import SHIPPED
from tests.desk import HYPER_START

from .keyboard import (
    BOOT_MS,
    LOADING_MS,
    QUICK,
    EmulatedKeyboard,
    drive_files,
    each_firmware,
    needs_emulator,
    one_firmware,
)
from .links import LINKS, stock_link

pytestmark = needs_emulator

BOOTED_MS = 7000
DARK = (0, 0, 0)
FAR_KEYS = {"6,0": 28, "7,0": 24, "8,0": 12, "9,0": 18, "10,0": 19}  # Y U I O P
# The first key of the top row stalls the USB half and the last reloads the other. The far half
# also stalls by itself, and both collect garbage at odd moments.
TROUBLE = """import gc, random, supervisor, time
    from kmk.keys import make_key

    has_usb = supervisor.runtime.usb_connected
    top = keyboard.keymap[0]
    top[0] = make_key(names=("NEAR",), on_press=lambda *_: time.sleep(0.3))
    top[11] = make_key(names=("FAR",), on_release=lambda *_: has_usb or supervisor.reload())
    top[12] = make_key(names=("USB",), on_release=lambda *_: supervisor.reload())
    keyboard.modules[0].before_matrix_scan = lambda _: random.random() < 0.01 and gc.collect()
    keyboard.go()"""
TROUBLED_CODE = {
    "code.py": (SHIPPED / "code.py").read_text().replace("keyboard.go()", TROUBLE).encode()
}


def start(keyboard):
    keyboard.rig.run_until("to play", BOOT_MS)
    keyboard.rig.run(1000 + LOADING_MS)
    keyboard.hold("new", 1200, then=500)
    assert keyboard.typed() == HYPER_START[:-1]


def type_fast(keyboard, count):
    """On the far half, with each key still down when the next one is pressed."""
    chance, names = Random(count), list(FAR_KEYS)
    for turn in range(count):
        keyboard.switch(names[turn % 5], True)
        keyboard.rig.run(chance.uniform(21, 30))
        keyboard.switch(names[(turn - 1) % 5], False)
        keyboard.rig.run(chance.uniform(21, 30))
    keyboard.hold(names[(count - 1) % 5], 1, then=100)
    keyboard.run_until(lambda: keyboard.usb.reports[-1].ms < keyboard.rig.now_ms - 400, 3000)
    reports = keyboard.usb.reports.keyboard()
    keyboard.usb.reports.clear()
    pressed = [
        key for old, new in zip([[], *reports], reports, strict=False) for key in {*new} - {*old}
    ]
    assert (pressed, reports[-1]) == ([FAR_KEYS[names[turn % 5]] for turn in range(count)], [])


@each_firmware
@pytest.mark.parametrize("link", LINKS)
def test_a_stock_link_plays_both_ways_and_types_through_stalls_and_reloads(firmware, link):
    files, wires = stock_link(link)
    files |= TROUBLED_CODE
    with EmulatedKeyboard(firmware, "corne", settings=QUICK, files=files, link=wires) as keyboard:
        start(keyboard)
        assert keyboard.led("11,0") == keyboard.led("0,0") != DARK
        keyboard.hold("11,0", 450, then=300)  # A flag, and no reload.
        assert keyboard.led("11,0") != keyboard.led("10,0") != DARK
        keyboard.hold("hide", 60, then=0)
        assert keyboard.typed() == []
        keyboard.rig.run(60)
        type_fast(keyboard, 20)
        keyboard.tap("0,0")
        type_fast(keyboard, 12)
        for reload in ("11,0", "0,1"):
            keyboard.hold(reload, 60, then=2500)
            type_fast(keyboard, 8)
        start(keyboard)
        assert keyboard.led("11,0") == keyboard.led("0,0") != DARK
        assert not re.search("Traceback|going on without|one-way", keyboard.usb.console)


@one_firmware
@pytest.mark.parametrize(("rise_us", "works"), [(12, True), (20, False)])
def test_a_slow_line_works_up_to_the_stated_rise_and_is_then_given_up(firmware, rise_us, works):
    with EmulatedKeyboard(firmware, "corne", settings=QUICK, rise_us=rise_us) as keyboard:
        start(keyboard)
        assert (keyboard.led("11,0") != DARK) == works
        assert ("answers arrive damaged" in keyboard.usb.console) != works
        keyboard.hold("hide", 60, then=100)
        type_fast(keyboard, 10)


@one_firmware
@pytest.mark.parametrize("plain", ["left", "right"])
def test_beside_stock_kmk_it_only_types(firmware, plain):
    code = (SHIPPED / "code.py").read_text().replace("keyboard.modules.append(Mines())", "")
    drives = dict.fromkeys(("left", "right"), drive_files("corne", QUICK) | stock_link("pio")[0])
    drives[plain] = drives[plain] | {"code.py": code.encode()}
    with EmulatedKeyboard(firmware, "corne", drives=drives) as keyboard:
        keyboard.usb.set_terminal(False)  # Or KMK would stop to print each key.
        keyboard.rig.run(BOOTED_MS)
        type_fast(keyboard, 30)

"""A lesson of `setup` on two emulated halves."""

import re
from functools import partial

from kmk_mines_desktop.setup.page import SetupPage
from kmk_mines_desktop.setup.saving import MountedDrive
from tests.drive.drives import write
from tests.watch.watcher import Watcher

from .chip_port import ChipPort
from .keyboard import BOOT_MS, EmulatedKeyboard, drive_files, each_firmware, needs_emulator

pytestmark = needs_emulator

# The firmware writes that file, and the rig cannot mount the drive.
TELL_THE_BOOT_LOG = b"""import binascii
print("boot log", binascii.hexlify(open("/boot_out.txt", "rb").read()).decode())
"""


@each_firmware
def test_keys_are_told_and_not_typed_and_leds_light_on_either_half(firmware, tmp_path):
    files = {"code.py": TELL_THE_BOOT_LOG + drive_files("split72", {})["code.py"]}
    with EmulatedKeyboard(firmware, files=files) as keyboard:
        keyboard.run_until(lambda: keyboard.legend("8,1") == "Y", BOOT_MS)
        boot_log = bytes.fromhex(re.search(r"boot log (\w+)", keyboard.usb.console)[1])
        assert b"UID:" in boot_log
        drive = MountedDrive(write(tmp_path, files | {"boot_out.txt": boot_log}))
        keyboard.usb.set_terminal(False)
        keyboard.rig.run(300)
        port = ChipPort(keyboard.rig, keyboard.usb, lambda n, on: keyboard.switch(f"{n},1", on))
        setup = Watcher(port, partial(SetupPage, drive=drive))
        setup.attach().press("start").until(lambda: setup.screen == "setup").wait(600)
        assert list(setup.tap(1, 8).legends.values()) == ["Q", "Y"]

        def lights_after(near, far):
            for _ in range(25):
                keyboard.rig.run(20)
                setup.connection.poll(f"learn {near} {far}")
            return {name: keyboard.led(name) for name in ("2,1", "9,1", "3,1")}

        for key, word in (("2,1", "{} 0"), ("9,1", "0 {}")):
            lights = lights_after(*word.format("0" * keyboard.keys[key].led + "7").split())
            assert [name for name, light in lights.items() if any(light)] == [key]
        (red, _, no_blue), (no_red, _, blue), _ = lights_after("6" * 126, "2" * 126).values()
        assert red > 0 < blue and no_red == no_blue == 0
        assert keyboard.typed() == []
        setup.press("stop").wait(1000).tap(1, 8)
        assert (keyboard.typed(), keyboard.led("9,1")) == ([[20], [28]], (0, 0, 0))
        setup.connection.wish("play")
        for _ in range(100):
            keyboard.rig.run(20)
            setup.connection.poll("seen")
        assert keyboard.rows() == ["#" * 14] * 4
        assert "Traceback" not in keyboard.usb.console

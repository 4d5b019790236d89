"""A lesson of `setup` on two emulated halves."""

from functools import partial

from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.setup.page import SetupPage
from tests.watch.watcher import Watcher

from .chip_port import ChipPort
from .keyboard import EmulatedKeyboard, each_firmware, needs_emulator
from .test_keyboard import BOOT_MS, typed

pytestmark = needs_emulator


@each_firmware
def test_keys_are_told_and_not_typed_and_an_led_lights_on_either_half(firmware, tmp_path):
    with EmulatedKeyboard(firmware) as keyboard:
        keyboard.run_until(lambda: keyboard.legend("8,1") == "Y", BOOT_MS)
        keyboard.usb.set_terminal(False)
        keyboard.rig.run(300)
        port = ChipPort(keyboard.rig, keyboard.usb, lambda n, on: keyboard.switch(f"{n},1", on))
        setup = Watcher(port, partial(SetupPage, volume=Volume(tmp_path)))
        setup.attach().press("start").until(lambda: setup.screen == "setup").wait(600)
        assert list(setup.tap(1, 8).legends.values()) == ["Q", "Y"]
        for key, word in (("2,1", "learn {} 0"), ("9,1", "learn 0 {}")):
            for _ in range(30):
                keyboard.rig.run(20)
                setup.connection.poll(word.format(keyboard.keys[key].led + 1))
            assert [name for name in ("2,1", "9,1", "3,1") if any(keyboard.led(name))] == [key]
        assert typed(keyboard) == []
        setup.press("stop").wait(1000).tap(1, 8)
        assert (typed(keyboard), keyboard.led("9,1")) == ([[20], [28]], (0, 0, 0))
        setup.connection.wish("play")
        for _ in range(100):
            keyboard.rig.run(20)
            setup.connection.poll("seen")
        assert keyboard.rows() == ["#" * 14] * 4
        assert "Traceback" not in keyboard.usb.console

"""A whole keyboard on the rig, from the very files that a user copies to each half."""

import re
import tempfile
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import pytest

from kmk_mines_desktop.circuitpy.folders import read_folder
from kmk_mines_desktop.sim.hardware import BOARDS, load_hardware
from kmk_mines_desktop.sim.kmk_source import HOW_TO_GET, find_kmk
from kmk_mines_desktop.sim.parts.keycaps import KeycapChain
from kmk_mines_desktop.sim.parts.oled import ADDRESS, Oled
from tests.drive.drives import new_drive, succeed
from tests.glass import read_face, read_legend

from .led_chain import LedChain
from .rig import ChipSpec, Rig, firmware_images, missing

SCAN_MS = 20  # keypad looks at the matrix this often.
BOOT_MS = 15_000  # At the most.
LOADING_MS = 1500
QUICK = {"MINES_IDLE_SECONDS": 1}


def lack():
    return missing() or (None if find_kmk().is_real else f"the emulator needs KMK: {HOW_TO_GET}")


def version(firmware):
    return firmware.stem.rsplit("-", 1)[-1]


needs_emulator = [pytest.mark.emulator, pytest.mark.skipif(bool(lack()), reason=lack() or "")]
each_firmware = pytest.mark.parametrize("firmware", firmware_images(), ids=version)
# By name 10 comes before 9, and it leaves the least heap.
one_firmware = pytest.mark.parametrize("firmware", firmware_images()[:1], ids=version)


def drive_files(board, settings, source=False):
    """What `install --board` writes, with these settings. Any other board has no keycaps."""
    values = {"MINES_BOARD": board} | settings
    lines = [
        f"{k} = {v if isinstance(v, int) else chr(34) + v + chr(34)}" for k, v in values.items()
    ]
    shipped = board if board in BOARDS else "corne"
    return _installed(shipped, source) | {"settings.toml": "\n".join(lines).encode() + b"\n"}


@cache
def _installed(board, source):
    with tempfile.TemporaryDirectory() as folder:
        drive = new_drive(Path(folder))
        succeed("install", drive, "--board", board, "--no-rehearsal", *["--source"] * source)
        return fit_a_pico(read_folder(drive)) if source else read_folder(drive)


def fit_a_pico(files):
    """Its drive has no room for our sources beside all of KMK's. A PolyKybd's is far larger."""
    unused = re.compile(r"kmk/(quickpin|extensions)/(?!__init__)")
    return {name: file for name, file in files.items() if not unused.match(name)}


def gpio(name):
    return int(name.removeprefix("GP"))


class EmulatedKeyboard:
    """Keys are named by their role on the PCB: "3,1", "hide" and so on."""

    def __init__(
        self,
        firmware,
        board="split72",
        usb="left",
        settings=None,
        files=None,
        watch=(),
        drives=None,
        nvm=b"",
        **cable,
    ):
        """`files` go on top of the shipped ones. `drives` gives each side all its files instead."""
        self.hardware = hardware = load_hardware(board)
        self.keys = {key.role: key for key in hardware.keys}
        sides = [usb, "right" if usb == "left" else "left"]
        self.chains = {side: KeycapChain(hardware.keycaps) for side in sides if hardware.keycaps}
        self.leds = {side: LedChain() for side in sides if hardware.led_pin}
        self.oled = Oled() if hardware.oled else None
        self.pixel_times = {side: [] for side in sides}  # When each keycap picture was sent.
        drives = drives or dict.fromkeys(sides, drive_files(board, settings or {}) | (files or {}))
        specs = [self._spec(drives[side], side, side == usb, watch) for side in sides]
        specs[0] = replace(specs[0], nvm=nvm)
        self.rig = Rig(firmware, specs, **{"link": tuple(map(gpio, hardware.link_pins))} | cable)
        self.chips = dict(zip(sides, self.rig.chips, strict=True))
        self.usb, self.run = self.chips[usb], self.rig.run
        for side, chain in self.chains.items():
            listeners = {gpio(pin): listener for pin, listener in chain.listeners.items()}
            self.chips[side].on_pin(partial(_pass_level, listeners))
            self.chips[side].on_spi(partial(self._pass_bytes, side))
        for side, leds in self.leds.items():
            self.chips[side].on_pin(partial(leds.take_edge, gpio(hardware.led_pin)))
        self.usb.on_i2c(lambda ms, address, data: self.oled.take_i2c(data))

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.rig.close()

    def switch(self, name, closed):
        key, hardware = self.keys[name], self.hardware
        pins = hardware.row_pins[key.row], hardware.column_pins[key.column]
        self.chips[key.side].switch(*map(gpio, pins), closed)

    def hold(self, name, ms, then=3 * SCAN_MS):
        self.switch(name, True)
        self.rig.run(ms)
        self.switch(name, False)
        self.rig.run(then)

    def tap(self, name):
        self.hold(name, 3 * SCAN_MS)

    def typed(self):
        return self.usb.reports.take_typed()

    def run_until(self, condition, max_ms):
        end = self.rig.now_ms + max_ms
        while not condition():
            assert self.rig.now_ms < end, f"gave up waiting. The console:\n{self.usb.console}"
            self.rig.run(SCAN_MS)

    def display(self, name):
        key = self.keys[name]
        return self.chains[key.side].displays[key.display]

    def legend(self, name):
        return read_legend(self.display(name))

    def face(self, name):
        return read_face(self.display(name))

    def rows(self):
        cells = [tuple(map(int, role.split(","))) for role in self.keys if "," in role]
        columns, rows = (max(axis) + 1 for axis in zip(*cells, strict=True))
        return ["".join(self.face(f"{x},{y}") or " " for x in range(columns)) for y in range(rows)]

    def led(self, name):
        key = self.keys[name]
        return self.leds[key.side].colour(key.led)

    def _spec(self, drive, side, has_usb, watch):
        hardware, mount = self.hardware, self.hardware.oled
        pins = [*(self.chains[side].listeners if self.chains else ()), hardware.led_pin]
        return ChipSpec(
            files=drive,
            label="KEYBOARD" + side[0].upper(),
            usb=has_usb,
            watch_pins=[*(gpio(pin) for pin in pins if pin), *watch],
            i2c_addresses=[ADDRESS] if mount else [],
            i2c_pins=(gpio(mount.sda), gpio(mount.scl)) if mount else (0, 1),
            diodes=hardware.diodes,
        )

    def _pass_bytes(self, side, ms, data):
        chain = self.chains[side]
        before = chain.writes
        chain.take_spi(data)
        if chain.writes != before:
            self.pixel_times[side].append(ms)


def _pass_level(listeners, ms, pin, level):
    if pin in listeners:
        listeners[pin](bool(level))

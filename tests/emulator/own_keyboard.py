"""Anybody's drive on the rig, under its own `go()`. The simulator tells how its keys are wired."""

import pyte

from kmk_mines_desktop.circuitpy.folders import read_folder
from kmk_mines_desktop.sim import probe
from kmk_mines_desktop.sim.drive import Drive
from kmk_mines_desktop.sim.kmk_source import find_kmk
from kmk_mines_desktop.sim.parts.oled import ADDRESS
from kmk_mines_desktop.sim.simulator import Setup, Simulator
from tests.fairness.referee import certainly_safe

from .chip_port import ChipPort
from .keyboard import SCAN_MS, gpio
from .rig import ChipSpec, Rig


class OwnKeyboard:
    """Keys are slots, or named as in a script: "3,1", "hide" and so on. USB is on the left."""

    hardware = None

    def __init__(self, firmware, drive, files=None, alone=False, watch=(), has_oled=False):
        """`files` go on top of the drive's, on the chips only. `alone` leaves the far half out."""
        sim = Simulator(Setup(Drive.from_folder(drive, find_kmk(None, drive))), lambda text: None)
        self.facts = probe.read_facts(sim.usb)
        self.keys = {name: slot for slot, name in probe.names_by_slot(self.facts.grid).items()}
        self._switches = [_switch_of(sim, slot) for slot in range(len(sim.keys))]
        specs = [
            ChipSpec(
                read_folder(drive) | (files or {}),
                "KEYBOARD" + side[0].upper(),
                usb=side == "left",
                watch_pins=watch,
                i2c_addresses=[ADDRESS] * has_oled,
            )
            for side in list(sim.halves)[: 1 if alone else 2]
        ]
        self.rig = Rig(firmware, specs, _cable_of(sim.usb.split) if len(specs) == 2 else None)
        self.usb = self.rig.chips[0]
        self.run = self.rig.run  # A `Watcher`'s wait may take its place.
        self.port = ChipPort(self.rig, self.usb, self.switch)
        if alone and sim.usb.split:
            self.usb.drive(gpio(sim.usb.split.data_pin.name), 1)  # A silent other half.

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.rig.close()

    def switch(self, name, closed):
        chip, *pins = self._switches[self.keys.get(name, name)]
        self.rig.chips[chip].switch(*pins, closed)

    def hold(self, name, ms, then=3 * SCAN_MS):
        for closed, wait in ((True, ms), (False, then)):
            self.switch(name, closed)
            self.run(wait)

    def hold_the_start_keys(self, then=600):
        first, *_, last = self.facts.start_slots
        self.switch(first, True)
        self.run(60)
        self.hold(last, 1500, then=0)
        self.switch(first, False)
        self.run(then)

    def lines(self):
        """What the terminal shows, from the picture's first line on."""
        screen = pyte.Screen(120, 40)
        picture = self.usb.serial.rpartition(b"\x1b[2J")[2]
        pyte.ByteStream(screen).feed(picture if b"\x1b[2J" in self.usb.serial else b"")
        return screen.display[1:]

    def rows(self):
        return [line.replace(" ", "") for line in self.lines()[: self.facts.grid.rows]]

    def win(self):
        """In the terminal, by logic."""
        grid = self.facts.grid
        mines = (grid.size + 3) // 6
        self.hold("3,1", 80, then=800)
        for _ in range(grid.size):
            if "[Next]" in "".join(self.lines()):
                return
            assert all(len(row) == grid.columns for row in self.rows()), self.usb.console[-900:]
            for cell in sorted(certainly_safe(self.rows(), mines)):
                self.hold(grid.slots[cell], 2 * SCAN_MS, then=SCAN_MS)
            self.run(400)
        raise AssertionError("no win:\n" + "\n".join(self.lines()[:12]))

    def typed(self):
        return self.usb.reports.take_typed()


def _switch_of(sim, slot):
    """Its chip and its two pins, or None for a key that is in no matrix."""
    half, number = sim.halves[sim.keys[slot].side], sim.usb.keyboard.coord_mapping[slot]
    for scanner in half.keyboard.matrix:
        for pins, local in getattr(getattr(scanner, "keypad", None), "_numbers", {}).items():
            if local + scanner.offset == number:
                return int(half is not sim.usb), *map(gpio, pins)
    return None


def _cable_of(split):
    pins = [gpio(pin.name) for pin in (split.data_pin, split.data_pin2) if pin]
    return tuple(sorted(pins)) if split._use_pio else "uart"

"""The whole keyboard: one or two halves, the wire between them, and the computer."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from random import Random

from kmk_mines_desktop.circuitpy.label import for_side
from kmk_mines_desktop.sim.chip import Chip
from kmk_mines_desktop.sim.clock import Clock
from kmk_mines_desktop.sim.drive import Drive
from kmk_mines_desktop.sim.geometry import MountedOled, keys_by_slot, made_up_leds, mounted_oleds
from kmk_mines_desktop.sim.half import Half
from kmk_mines_desktop.sim.parts.ssd1306 import Ssd1306
from kmk_mines_desktop.sim.parts.usb import Host
from kmk_mines_desktop.sim.parts.wire import Wire
from kmk_mines_desktop.sim.probe import View, find_loop, look
from kmk_mines_desktop.sim.settings_file import SettingsFile

NVM_BYTES = 4096
_SIDES = ("left", "right")
_BOOT_PASSES = 100  # Enough to load, draw the legends and exchange greetings.


def blank_nvm() -> bytearray:
    return bytearray(b"\xff" * NVM_BYTES)


@dataclass
class Setup:
    drive: Drive
    usb: str = "left"
    one_way: bool = False
    seed: int | None = None
    settings: dict[str, str] = field(default_factory=dict)
    nvm: bytearray = field(default_factory=blank_nvm)  # The USB half's.
    has_oled: bool = True
    host: Host = field(default_factory=Host)


class Simulator:
    def __init__(self, setup: Setup, console: Callable[[bytes], None]) -> None:
        self.setup = setup
        self.ms = 0
        self.host = setup.host
        self.far_console = bytearray()  # No cable leads there, so only tests read it.
        self.wires = {side: Wire() for side in _SIDES}  # By the side that sends.
        self._clock = Clock()
        self._console = console
        self._chances = {side: Random() for side in _SIDES}
        self._nvms = {side: setup.nvm if side == setup.usb else blank_nvm() for side in _SIDES}
        if setup.seed is not None:
            for chance in self._chances.values():
                chance.seed(setup.seed)
        if setup.one_way:
            self.wires[setup.usb].cut()
        self.usb = Half(setup.usb, partial(self._make_chip, setup.usb), setup.has_oled)
        self.halves = {setup.usb: self.usb}
        if self.usb.split:
            far = _other(setup.usb)
            self.halves[far] = Half(far, partial(self._make_chip, far), setup.has_oled)
        self._settle()
        self.keys = keys_by_slot(self.halves, self.usb)
        self._made_up_leds = made_up_leds(self.usb, self.keys)

    @property
    def far(self) -> Half | None:
        return self.halves.get(_other(self.setup.usb))

    def switch(self, slot: int, closed: bool) -> None:
        self.halves[self.keys[slot].side].switch(self.usb.keyboard.coord_mapping[slot], closed)

    def wait(self, ms: int) -> None:
        self._print(b"")
        steps = [half.step for half in self.halves.values()]
        for _ in range(ms):
            self._clock.ms += 1
            for step in steps:
                step()
        self.ms += ms

    def jump(self, ms: int) -> None:
        """Let time pass with no pass of the loop."""
        self._clock.ms += ms
        self.ms += ms

    def restart(self) -> None:
        other_reports = self.host.other_reports
        self.host.unplug()
        for wire in self.wires.values():
            wire.in_flight.clear()
        for half in self.halves.values():
            half.boot()
        self._settle(other_reports)

    def look(self) -> View:
        return look(self.usb, self.halves.values())

    def keycap(self, slot: int) -> Ssd1306 | None:
        key = self.keys[slot]
        chain = self.halves[key.side].keycaps
        return chain.displays[key.display] if chain and key.display is not None else None

    def led(self, slot: int) -> tuple[int, int, int] | None:
        key = self.keys[slot]
        half, led = self.halves[key.side], key.led
        if slot in self._made_up_leds and getattr(find_loop(half), "lesson", None):
            led = self._made_up_leds[slot]
        return None if led is None else half.led(led)

    def oleds(self) -> list[MountedOled]:
        return mounted_oleds(self.halves, self.keys)

    def _settle(self, other_reports: int = 0) -> None:
        """Finish booting while the chips' own clocks stand still, so that a run starts at 0."""
        for _ in range(_BOOT_PASSES):
            self._clock.ms += 1
            for half in self.halves.values():
                half.chip.uptime_offset_ms -= 1
                half.step()
                half.forget_blocked_time()
        self.host.other_reports = other_reports  # KMK has probed the mouse too.

    def _make_chip(self, side: str) -> Chip:
        setup, has_usb = self.setup, side == self.setup.usb
        setup.drive.look_again()
        overrides = setup.settings | {"MINES_SIDE": side}
        return Chip(
            clock=self._clock,
            drive=setup.drive,
            settings=SettingsFile(
                setup.drive.read("/settings.toml"), overrides, setup.drive.version
            ),
            label=for_side(setup.drive.label, side),
            nvm=self._nvms[side],
            random=self._chances[side],
            host=self.host if has_usb else None,
            wire_out=self.wires[side],
            wire_in=self.wires[_other(side)],
            console=self._print if has_usb else self.far_console.extend,
        )

    def _print(self, data: bytes) -> None:
        host = self.host
        host.unread += data
        if host.terminal_open and host.terminal_reads and host.unread:
            self._console(bytes(host.unread))
            host.take_text(bytes(host.unread))
        if host.terminal_reads or not host.terminal_open:
            host.unread.clear()


def _other(side: str) -> str:
    return "right" if side == "left" else "left"

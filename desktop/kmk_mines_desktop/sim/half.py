"""One half: boots the drive on a chip, then steps KMK's loop one pass at a time."""

from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.sim.chip import Chip, Pin, Restart
from kmk_mines_desktop.sim.firmware import traceback
from kmk_mines_desktop.sim.firmware.keypad import Event
from kmk_mines_desktop.sim.hardware import BOARDS, Hardware, load_hardware
from kmk_mines_desktop.sim.importer import Importer
from kmk_mines_desktop.sim.libraries import refresh_displays
from kmk_mines_desktop.sim.parts.keycaps import KeycapChain
from kmk_mines_desktop.sim.parts.oled import ADDRESS, Oled

_USB_POWER_PIN = "GP24"
_KMK_SIDES = {"left": 1, "right": 2}
_WIRED, _BLUETOOTH = 1, 4  # KMK's SplitType


class _Started(BaseException):
    """The keymap has called `go`, which would never return."""


class _KeySet(set[Any]):
    """KMK changes its set of keys while iterating, which only CircuitPython allows.

    The order decides which of seven keys a report drops, so it must not depend on addresses.
    """

    def __iter__(self) -> Iterator[Any]:
        return iter(sorted(super().__iter__(), key=lambda key: getattr(key, "code", 0)))


class Half:
    keyboard: Any  # KMK's own object.

    def __init__(self, side: str, make_chip: Callable[[], Chip], has_oled: bool) -> None:
        self.side = side
        self.restarts = 0  # Those that the code asked for, or crashed into.
        self.expects_usb_on = side  # As the keymap has it.
        self._make_chip = make_chip
        self._has_oled = has_oled
        self._closed: set[int] = set()
        self.boot()

    def boot(self) -> None:
        self.chip = Chip.active = chip = self._make_chip()
        self.hardware: Hardware | None = None
        self.keycaps: KeycapChain | None = None
        self.oled = Oled() if self._has_oled else None
        if self.oled:
            chip.i2c_devices[ADDRESS] = self.oled.take_i2c
        chip.wire_in.listen(None)
        chip.levels[_USB_POWER_PIN] = chip.host is not None
        try:
            self._run_keymap()
        except (Exception, Restart, SystemExit) as error:
            raise UserError(f"the keymap does not boot: {_describe(error)}") from error
        self.keyboard.keys_pressed = _KeySet(self.keyboard.keys_pressed)
        self.forget_blocked_time()
        for number in sorted(self._closed):
            self._report(number, True)

    @property
    def split(self) -> Any:
        return next((m for m in self.keyboard.modules if hasattr(m, "split_offset")), None)

    def step(self) -> None:
        """One millisecond has passed."""
        Chip.active = chip = self.chip
        if chip.ahead_us:
            chip.ahead_us = max(0, chip.ahead_us - 1000)
            if chip.ahead_us:
                return
        if chip.wire_in.in_flight:
            chip.wire_in.deliver(chip.now_us)
        try:
            self.keyboard._main_loop()
            if self.oled and self.oled.in_use:
                refresh_displays(chip.modules)
        except (Exception, Restart) as error:
            if isinstance(error, Exception):
                traceback.print_exception(error)
            self.restarts += 1
            if chip.host:
                chip.host.unplug()
            self.boot()

    def led(self, index: int) -> tuple[int, int, int]:
        """The colour of a WS2812, which takes green first."""
        chains = self.chip.led_chains
        pin = self.hardware.led_pin if self.hardware else next(iter(chains), None)
        green, red, blue = chains.get(pin or "", b"")[3 * index : 3 * index + 3].ljust(3, b"\0")
        return red, green, blue

    def forget_blocked_time(self) -> None:
        self.chip.uptime_offset_ms += self.chip.ahead_us // 1000
        self.chip.ahead_us = 0

    def switch(self, number: int, closed: bool) -> None:
        """Close or open the switch with this KMK key number."""
        if closed != (number in self._closed):
            self._closed ^= {number}
            self._report(number, closed)

    def _report(self, number: int, pressed: bool) -> None:
        for scanner in self.keyboard.matrix:
            local = number - scanner.offset
            if not 0 <= local < scanner.key_count:
                continue
            if hasattr(scanner, "keypad"):
                scanner.keypad.events.append(Event(local, pressed))
            else:
                _inject(scanner, Event(number, pressed))
            return

    def _run_keymap(self) -> None:
        try:
            Importer(self.chip, _prepare_kmk).run_entry_file()
        except _Started as started:
            [self.keyboard] = started.args
        else:
            raise RuntimeError(f"{self.chip.drive.entry_file[1:]} never calls keyboard.go()")
        self._attach_hardware()
        if split := self.split:  # Each half of a real keyboard has its own copy of these.
            self.expects_usb_on = "left" if split.split_target_left else "right"
            split.split_side = _KMK_SIDES[self.side]
            split.split_target_left = (self.side == "left") == (self.chip.host is not None)
            if split.split_type == _BLUETOOTH:  # The module treats it as one wire, and so do we.
                split.split_type, split.data_pin, split.data_pin2 = _WIRED, Pin("BLE"), None
        self.keyboard._init()  # The arguments of `go` only choose between USB and Bluetooth.

    def _attach_hardware(self) -> None:
        name = getattr(self.keyboard, "mines_board", None)
        if name in BOARDS:
            self.hardware = load_hardware(name)
            if self.oled and self.hardware.oled and not self.oled.in_use:
                self.oled.height = self.hardware.oled.height
            if wiring := self.hardware.keycaps:
                self.keycaps = KeycapChain(wiring)
                self.chip.pin_listeners.update(self.keycaps.listeners)
                self.chip.spi_listeners[wiring.clock] = self.keycaps.take_spi


def _prepare_kmk(module: ModuleType) -> None:
    def go(keyboard: object, *arguments: object, **options: object) -> None:
        raise _Started(keyboard)

    if module.__name__ == "kmk.kmk_keyboard":
        module.KMKKeyboard.go = go
    elif module.__name__ == "kmk.utils":
        # KMK would take our terminal as a wish for a line about every key.
        vars(module)["_debug_enabled"] = False


def _inject(scanner: Any, event: Event) -> None:
    """A scanner that reads pins itself gets the event in place of its next scan."""
    if not hasattr(scanner, "injected"):
        scanner.injected, scan = [], scanner.scan_for_changes
        scanner.scan_for_changes = lambda: scanner.injected.pop(0) if scanner.injected else scan()
    scanner.injected.append(event)


def _describe(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        return f"{str(error.filename)[1:]}, line {error.lineno}: SyntaxError: {error.msg}"
    _, *frames, cause = traceback.format_exception(error)
    own = [frame for frame in frames if 'File "kmk/' not in frame] or frames
    place = own[-1].strip().removeprefix("File ").replace('"', "").split(", in ")[0] if own else ""
    return f"{place}: {cause.strip()}" if place else cause.strip()

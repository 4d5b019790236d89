"""One half: boots the drive on a chip, then steps KMK's loop one pass at a time."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from types import FrameType, ModuleType
from typing import Any

from kmk_mines_desktop.circuitpy.versions import BOOT_FILES, BOOT_LOG, boot_failure_in
from kmk_mines_desktop.sim.blame import BootError, Logged, blame
from kmk_mines_desktop.sim.chip import TICKS_PERIOD, Chip, Hang, Pin, Restart
from kmk_mines_desktop.sim.firmware import traceback
from kmk_mines_desktop.sim.firmware.keypad import Event
from kmk_mines_desktop.sim.hardware import BOARDS, Hardware, load_hardware
from kmk_mines_desktop.sim.importer import Importer
from kmk_mines_desktop.sim.libraries import refresh_displays
from kmk_mines_desktop.sim.parts.keycaps import KeycapChain
from kmk_mines_desktop.sim.parts.oled import ADDRESS, Oled
from kmk_mines_desktop.sim.parts.usb import CONSOLE_BUFFER
from kmk_mines_desktop.sim.parts.wire import BLUETOOTH_PIN

_USB_POWER_PINS = ("GP24", "VBUS_SENSE")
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
        self.crash: BootError | None = None  # The latest.
        self.boot_file_fault: BootError | None = None
        self.expects_usb_on = side  # As the keymap has it.
        self._make_chip = make_chip
        self._has_oled = has_oled
        self._closed: set[int] = set()
        self._crashed_at: int | None = None
        self.boot()

    def boot(self) -> None:
        self.boot_chip, self.boot_file_fault = self.run_boot_file()
        self.chip = Chip.active = chip = self._make_chip()
        chip.options = self.boot_chip.options
        self.hung: BootError | None = None
        self.dropped: dict[str, BootError] = {}  # The modules and extensions that did not boot.
        self.hardware: Hardware | None = None
        self.keycaps: KeycapChain | None = None
        self.oled = Oled() if self._has_oled else None
        if self.oled:
            chip.i2c_devices[ADDRESS] = self.oled.take_i2c
        chip.wire_in.listen(None)
        chip.wire_out.is_held = False
        chip.levels |= dict.fromkeys(_USB_POWER_PINS, chip.host is not None)
        try:
            self._run_keymap()
        except (Exception, Hang, Restart, SystemExit) as error:
            raise blame(error, chip) from error
        for name in ("keys_pressed", "axes"):
            if isinstance(getattr(self.keyboard, name, None), set):
                setattr(self.keyboard, name, _KeySet(getattr(self.keyboard, name)))
        self.forget_blocked_time()
        for number in sorted(self._closed):
            self._report(number, True)

    @property
    def split(self) -> Any:
        return next((m for m in self.keyboard.modules if hasattr(m, "split_offset")), None)

    def step(self) -> None:
        """One millisecond has passed."""
        Chip.active = chip = self.chip
        chip.clock_reads = chip.loop_turns = 0
        if self.hung or chip.host and len(chip.host.unread) > CONSOLE_BUFFER:
            return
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
        except Hang as hang:
            self.hung = blame(hang, chip)
            chip.print(f"The {self.side} half has stopped at {self.hung.cause}")
        except (Exception, Restart) as error:
            if isinstance(error, Exception):
                traceback.print_exception(error)
                self.crash = blame(error, chip)
                if self._crashed_at == chip.clock.ms - 1:  # Booting on every pass takes minutes.
                    self.hung = self.crash
                    return
                self._crashed_at = chip.clock.ms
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

    def pins_of(self, number: int) -> tuple[str, ...]:
        """Of the switch with this key number, if this half's `keypad` scans it."""
        for scanner in self.keyboard.matrix:
            pins = getattr(getattr(scanner, "keypad", None), "pins_by_number", ())
            if 0 <= number - scanner.offset < len(pins):
                return tuple(pins[number - scanner.offset])
        return ()

    def _report(self, number: int, pressed: bool) -> None:
        # A switch moves by the shared clock, however far ahead a blocked chip is.
        time = (self.chip.ticks_ms() - self.chip.ahead_us // 1000) % TICKS_PERIOD
        for scanner in self.keyboard.matrix:
            local = number - scanner.offset
            if not 0 <= local < scanner.key_count:
                continue
            if hasattr(scanner, "keypad"):
                scanner.keypad.events.append(Event(local, pressed, time))
            else:
                _inject(scanner, Event(number, pressed, time))
            return

    def run_boot_file(self, with_a_key_held: bool = False) -> tuple[Chip, BootError | None]:
        """On a chip of its own, since only its options outlast it. A fault only ends it early."""
        Chip.active = chip = self._make_chip()
        chip.console = lambda data: None
        chip.has_a_key_held = with_a_key_held
        for name in [name for name in BOOT_FILES if chip.drive.find(name)][:1]:
            earlier_trace = sys.gettrace()
            if failure := boot_failure_in(chip.drive.read(BOOT_LOG)):
                sys.settrace(partial(_fail_as_the_chip_did, "/" + name, *failure))
            try:
                Importer(chip, self._prepare_kmk).run("/" + name)
            except (Exception, Hang, Restart, SystemExit, _Started) as error:
                return chip, blame(error, chip)
            finally:
                sys.settrace(earlier_trace)
        return chip, None

    def _run_keymap(self) -> None:
        try:
            Importer(self.chip, self._prepare_kmk).run(self.chip.drive.entry_file)
        except _Started as started:
            [self.keyboard] = started.args
        else:
            raise RuntimeError(f"{self.chip.drive.entry_file[1:]} never calls keyboard.go()")
        self._attach_hardware()
        # Each half of a real keyboard has its own copy of these. A shipped one works them out.
        if (split := self.split) and not self.hardware:
            self.expects_usb_on = "left" if split.split_target_left else "right"
            split.split_side = _KMK_SIDES[self.side]
            split.split_target_left = (self.side == "left") == (self.chip.host is not None)
            if split.split_type == _BLUETOOTH:  # The module treats it as one wire, and so do we.
                split.split_type = _WIRED
                split.data_pin, split.data_pin2 = Pin(BLUETOOTH_PIN), None
        self.keyboard._init()  # The arguments of `go` only choose between USB and Bluetooth.

    def _attach_hardware(self) -> None:
        name = getattr(self.keyboard, "mines_board", None)
        if name in BOARDS:
            self.hardware = load_hardware(name)
            self.chip.wire_in.pins = self.hardware.link_pins
            if self.oled and self.hardware.oled and not self.oled.in_use:
                self.oled.height = self.hardware.oled.height
            if wiring := self.hardware.keycaps:
                self.keycaps = KeycapChain(wiring)
                self.chip.pin_listeners.update(self.keycaps.listeners)
                self.chip.spi_listeners[wiring.clock] = self.keycaps.take_spi

    def _prepare_kmk(self, module: ModuleType) -> None:
        def go(keyboard: object, *arguments: object, **options: object) -> None:
            raise _Started(keyboard)

        def note_a_fault(part: object, hook: str, error: Exception) -> None:
            if hook == "during_bootup":
                self.dropped[type(part).__name__] = blame(error, self.chip)
            debug_error(part, hook, error)

        if module.__name__.lower() == "kmk.kmk_keyboard":
            module.KMKKeyboard.go = go
            debug_error: Any = vars(module).get("debug_error")
            vars(module)["debug_error"] = note_a_fault
        elif module.__name__ == "kmk.utils":
            # KMK would take our terminal as a wish for a line about every key.
            vars(module)["_debug_enabled"] = False


def _fail_as_the_chip_did(
    file: str, line: int, cause: str, frame: FrameType, event: str, value: object
) -> Any:
    """A trace function. What boot_out.txt says has really happened outranks the simulator."""
    if (frame.f_code.co_filename, frame.f_lineno, event) == (file, line, "line"):
        raise Logged(cause)
    return partial(_fail_as_the_chip_did, file, line, cause)


def _inject(scanner: Any, event: Event) -> None:
    """A scanner that reads pins itself gets the event in place of its next scan."""
    if not hasattr(scanner, "injected"):
        scanner.injected, scan = [], scanner.scan_for_changes
        scanner.scan_for_changes = lambda: scanner.injected.pop(0) if scanner.injected else scan()
    scanner.injected.append(event)

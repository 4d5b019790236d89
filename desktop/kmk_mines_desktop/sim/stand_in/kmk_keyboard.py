"""The loop, the keymap lookup and the keyboard report. Names with an underscore are KMK's."""

from __future__ import annotations

import supervisor
import usb_hid

from .keys import KC, Key, KeyboardKey, ModifierKey
from .scanners import DiodeOrientation, Matrix

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from keypad import Event
    from microcontroller import Pin

_REPORT_BYTES = 8
_FIRST_KEY_BYTE = 2
_TICKS_PERIOD = 1 << 29


class KMKKeyboard:
    row_pins: Sequence[Pin] = ()
    col_pins: Sequence[Pin] = ()
    coord_mapping: Sequence[int] = ()
    keymap: Sequence[Sequence[Key | None]] = ()
    diode_orientation = DiodeOrientation.COL2ROW
    data_pin: Pin | None = None

    def __init__(self) -> None:
        self.modules: list[Any] = []
        self.extensions: list[Any] = []
        self.active_layers = [0]
        self.keys_pressed: set[Key] = set()
        self.hid_pending = False
        self.matrix_update: Event | None = None
        self.secondary_matrix_update: Event | None = None
        self.matrix_update_queue: list[Event] = []
        self._key_at_press: dict[int, Key] = {}
        self._borrowed: ModifierKey | None = None  # Part of a shifted key: ends at the next key.
        self._report = bytes(_REPORT_BYTES)
        self._timeouts: list[tuple[int, int, Callable[[], None]]] = []  # Since, for how long, what.

    def go(self) -> None:
        self._init()
        while True:
            self._main_loop()

    def set_held(self, key: Key, held: bool, modifier: ModifierKey | None = None) -> None:
        if held:
            if modifier and key in self.keys_pressed:
                self._interrupt(key)
            if self._borrowed:
                self.set_quietly(self._borrowed, False)
            self._borrowed = modifier
            if key in self.keys_pressed:
                self._interrupt(key)
        elif modifier is self._borrowed:
            self._borrowed = None
        for part in (key, modifier) if modifier else (key,):
            self.set_quietly(part, held)

    def set_quietly(self, key: Key, held: bool) -> None:
        (self.keys_pressed.add if held else self.keys_pressed.discard)(key)
        self.hid_pending = True

    def process_key(self, key: Key, is_pressed: bool, int_coord: int | None = None) -> None:
        key.act(self, is_pressed, int_coord)

    def set_timeout(self, after_ms: int, callback: Callable[[], None]) -> None:
        self._timeouts.append((supervisor.ticks_ms(), after_ms, callback))

    def _interrupt(self, key: Key) -> None:
        """A second press of a held key must reach the computer as a new one."""
        self.set_quietly(key, False)
        self._send_hid()

    def _init(self) -> None:
        self.matrix = (Matrix(self.row_pins, self.col_pins, self.diode_orientation),)
        self._call("during_bootup")
        self.coord_mapping = self.coord_mapping or tuple(range(self.matrix[0].key_count))

    def _main_loop(self) -> None:
        self._call("before_matrix_scan")
        self._process_resume_buffer()
        self.matrix_update = self.matrix[0].scan()
        self._call("after_matrix_scan")
        self.matrix_update_queue += filter(None, (self.secondary_matrix_update, self.matrix_update))
        self.secondary_matrix_update = self.matrix_update = None
        if self.matrix_update_queue:
            self._handle_matrix_report(self.matrix_update_queue.pop(0))
        self._call("before_hid_send")
        for timeout in self._timeouts[:]:
            since, after_ms, callback = timeout
            if (supervisor.ticks_ms() - since) % _TICKS_PERIOD >= after_ms:
                self._timeouts.remove(timeout)
                callback()
        if self.hid_pending:
            self._send_hid()
        self._call("after_hid_send")

    def _call(self, hook: str) -> None:
        for module in self.modules + self.extensions:
            if method := getattr(module, hook, None):
                method(self)

    def _process_resume_buffer(self) -> None:
        """Only modules that the stand-in lacks put keys off until later."""

    def _handle_matrix_report(self, event: Event) -> None:
        number, pressed = event.key_number, event.pressed
        key = (None if pressed else self._key_at_press.pop(number, None)) or self._find_key_in_map(
            number
        )
        for module in self.modules:
            if key and hasattr(module, "process_key"):
                key = module.process_key(self, key, pressed, number)
        if key:
            if pressed:
                self._key_at_press[number] = key
            self.process_key(key, pressed, number)

    def _find_key_in_map(self, number: int) -> Key | None:
        if number not in self.coord_mapping:
            return None
        slot = self.coord_mapping.index(number)
        layers = [self.keymap[layer] for layer in self.active_layers if layer < len(self.keymap)]
        keys = [layer[slot] for layer in layers if slot < len(layer)]
        return next((key for key in keys if key and key is not KC.TRNS), None)

    def _send_hid(self) -> None:
        self.hid_pending = False
        report = bytearray(_REPORT_BYTES)
        usages = set()
        for key in self.keys_pressed:
            if isinstance(key, ModifierKey):
                report[0] |= key.code
            elif isinstance(key, KeyboardKey):
                usages.add(key.code)
        for place, usage in zip(
            range(_FIRST_KEY_BYTE, _REPORT_BYTES), sorted(usages), strict=False
        ):
            report[place] = usage
        if report != self._report and supervisor.runtime.usb_connected:
            self._report = bytes(report)
            usb_hid.devices[0].send_report(report)

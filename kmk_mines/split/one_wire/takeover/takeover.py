"""Puts our state machine in the place of KMK's UART, or says why not."""

from __future__ import annotations

import sys

from kmk.transports.pio_uart import PIO_UART
from micropython import const

from kmk_mines.resident.units import load
from kmk_mines.split.one_wire.signals import NO_MACHINE
from kmk_mines.split.one_wire.takeover.machines import KEY_BAUDS, open_the_answerer, open_the_caller

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from kmk_mines.boot.place import Place
    from kmk_mines.protocols import Split, Transport
    from kmk_mines.resident.guard import Guard

_KMK_CYCLES = const(8)  # In a bit.


def take_over(place: Place, guard: Guard) -> Transport | None:
    try:
        if sys.platform != "RP2040" or not place.can_have_a_ring:
            raise ValueError("both ways need an RP2040, and CircuitPython 9.2.4 or later")
        baud = _find_the_baud(place.split._uart)
        link = _answer(place.split, guard, baud) if place.has_usb else _call(place, guard, baud)
    except (ImportError, RuntimeError, ValueError) as error:
        guard.notes.append(("link", f"the link is one-way: {error}"))
        return None
    place.two_way = True
    return link


def _answer(split: Split, guard: Guard, baud: int) -> Transport:
    unit = load("split.one_wire.answerer")
    # KMK's own receiver can read our machine too, and takes over if ours should fail.
    uart = PIO_UART(tx=None, rx=None)
    unread = bytearray(split._uart.in_waiting)
    if unread:
        split._uart.readinto(unread)
    uart.rx_pio, program = _swap(split, baud, open_the_answerer)
    split._uart = uart
    return unit.Answerer(split, guard, program, unread)


def _call(place: Place, guard: Guard, baud: int) -> Transport:
    caller = load("split.one_wire.caller").Caller(place.split, guard, bool(place.first_number))
    try:
        caller.take_the_wire(*_swap(place.split, baud, open_the_caller))
    except Exception:
        caller.give_up(NO_MACHINE)
        raise
    return caller


def _swap(split: Split, baud: int, open_ours: Callable[..., Any]) -> Any:
    uart, pin = split._uart, split.data_pin
    (_machine_of(uart) or uart).deinit()
    try:
        return open_ours(pin, baud)
    except Exception:
        tx, rx = (None, pin) if split._is_target else (pin, None)
        split._uart = type(uart)(tx=tx, rx=rx, baudrate=baud)
        raise


def _find_the_baud(uart: Any) -> int:
    machine = _machine_of(uart)
    actual = machine.frequency // _KMK_CYCLES if machine else uart.baudrate
    for baud in KEY_BAUDS:
        if abs(actual - baud) < baud // 50:
            return baud
    raise ValueError(f"it cannot share a link of {actual} baud")


def _machine_of(uart: Any) -> Any:
    return getattr(uart, "rx_pio", None) or getattr(uart, "tx_pio", None)

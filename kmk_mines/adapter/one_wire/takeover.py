"""Puts our state machine in the place of KMK's UART, or says why not. Unloaded afterwards."""

from __future__ import annotations

import sys

from micropython import const

from kmk_mines.adapter.one_wire import NO_MACHINE, ONE_WAY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from kmk_mines.adapter.place import Place
    from kmk_mines.protocols import Loading, Minder, Split, Transport

_KMK_CYCLES = const(8)  # In a bit.
_KEYS_RING = const(128)


def take_over(place: Place, guard: Minder) -> Loading[Transport | None]:
    split = place.split
    try:
        if sys.platform != "RP2040" or not place.can_have_a_ring:
            raise ValueError("both ways need an RP2040, and CircuitPython 9.2.4 or later")
        from kmk_mines.adapter.one_wire import machines

        yield machines
        baud = _find_the_baud(split._uart, machines.KEY_BAUDS)
        if place.has_usb:
            link = _answer(split, guard, baud, machines.open_the_answerer)
        else:
            link = _call(place, guard, baud, machines.open_the_caller)
    except (ImportError, RuntimeError, ValueError) as error:
        guard.notes.append(("link", ONE_WAY + str(error)))
        return None
    place.two_way = True
    return link


def _answer(split: Split, guard: Minder, baud: int, open_ours: Callable[..., Any]) -> Transport:
    from kmk.transports.pio_uart import PIO_UART

    from kmk_mines.adapter.one_wire.answerer import Answerer
    from kmk_mines.adapter.ring import Ring

    # KMK's own receiver can read our machine too, and takes over if ours should fail.
    uart = PIO_UART(tx=None, rx=None)
    unread = bytearray(split._uart.in_waiting)
    if unread:
        split._uart.readinto(unread)
    uart.rx_pio, program = _swap(split, baud, open_ours)
    split._uart = uart
    ring = Ring(uart.rx_pio, _KEYS_RING)
    try:
        return Answerer(split, guard, ring, program, unread)
    except Exception:
        ring.close()
        raise


def _call(place: Place, guard: Minder, baud: int, open_ours: Callable[..., Any]) -> Transport:
    from kmk_mines.adapter.one_wire.caller import Caller

    caller = Caller(place.split, guard, bool(place.first_number))
    try:
        caller.take_the_wire(*_swap(place.split, baud, open_ours))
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


def _find_the_baud(uart: Any, known: tuple[int, ...]) -> int:
    machine = _machine_of(uart)
    actual = machine.frequency // _KMK_CYCLES if machine else uart.baudrate
    for baud in known:
        if abs(actual - baud) < baud // 50:
            return baud
    raise ValueError(f"it cannot share a link of {actual} baud")


def _machine_of(uart: Any) -> Any:
    return getattr(uart, "rx_pio", None) or getattr(uart, "tx_pio", None)

"""The chips, the cable between them, and their shared clock."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, Literal

from .chip import Chip, ChipSpec
from .emulator import Emulator, RigError
from .requirements import boot_rom, missing

# The wires, each as its pin or as the pin of each chip. Or "uart", to join the hardware UARTs.
Link = tuple[int | tuple[int, int], ...] | Literal["uart"] | None

MS_NANOS = 1_000_000
SLICE_NANOS = 100 * MS_NANOS  # bounds the events that wait in the emulator
CONSOLE_TAIL_LINES = 20
RISE_US = 6  # of a wire that nobody drives: 150 pF on two of the weakest pull-ups


class RigTimeoutError(RigError):
    """The awaited text did not appear."""


class Rig:
    """Powers the chips at time 0. Use it in a `with` block, which ends the child process.

    `fast_core=False` leaves every instruction to rp2040js: the same run, several times slower.
    """

    def __init__(
        self,
        firmware: Path,
        chips: Sequence[ChipSpec],
        link: Link = None,
        *,
        fast_core: bool = True,
        rise_us: float = RISE_US,
    ) -> None:
        if not isinstance(link, tuple) and link not in ("uart", None):
            raise ValueError(f'link is a tuple of pins, "uart" or None, not {link!r}')
        if len(chips) not in ((2,) if link else (1, 2)):
            raise ValueError("a rig has one or two chips, and a link needs two")
        if lack := missing():
            raise RigError(lack)

        self.chips = [Chip(spec, partial(self._request, chip=i)) for i, spec in enumerate(chips)]
        self._nanos = 0
        self._console_read = [0] * len(chips)
        self._emulator = Emulator()
        try:
            self._request(
                "start",
                rom=boot_rom(),
                firmware=str(firmware),
                fastCore=fast_core,
                specs=[spec.to_json() for spec in chips],
                link=link,
                riseNanos=rise_us * 1000,
            )
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Rig:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._emulator.close()

    @property
    def now_ms(self) -> float:
        return self._nanos / MS_NANOS

    def run(self, ms: float) -> None:
        end = self._nanos + round(ms * MS_NANOS)
        while self._nanos < end:
            self._run_slice(end)

    def run_until(self, text: str, max_ms: float, chip: int = 0) -> str:
        """Runs until `text` is on a chip's console, later than what the previous call found.

        Returns the console from that previous find to the end of this one.
        """
        end = self._nanos + round(max_ms * MS_NANOS)
        start = self._console_read[chip]
        while (found := self.chips[chip].console.find(text, start)) < 0:
            if self._nanos >= end:
                raise RigTimeoutError(f"no {text!r} within {max_ms} ms{self._console_tails()}")
            self._run_slice(end, listen_to=chip)
        self._console_read[chip] = found + len(text)
        return self.chips[chip].console[start : found + len(text)]

    def _run_slice(self, end: int, listen_to: int | None = None) -> None:
        self._request("run", until=min(end, self._nanos + SLICE_NANOS), listenTo=listen_to)

    def _request(self, command: str, **arguments: object) -> Any:
        reply = self._emulator.ask(command, **arguments)
        self._nanos = reply["nanos"]
        events = [(i, event) for i, events in enumerate(reply["events"]) for event in events]
        for index, event in sorted(events, key=lambda pair: pair[1][0]):
            self.chips[index].handle(*event)
        if "error" in reply:
            raise RigError(f"at {self.now_ms:.1f} ms, {reply['error']}{self._console_tails()}")
        return reply.get("result")

    def _console_tails(self) -> str:
        return "".join(
            f"\nThe console of chip {index} ends:\n"
            + "\n".join(chip.console.splitlines()[-CONSOLE_TAIL_LINES:])
            for index, chip in enumerate(self.chips)
            if chip.spec.usb
        )

"""The computer at the other end of the USB cable."""

_FIRST_MODIFIER = 224
STATUS_QUERY, STATUS_ANSWER = b"\x1b[5n", b"\x1b[0n"
CONSOLE_BUFFER = 256  # Bytes. A write that does not fit blocks until the terminal reads.


class Host:
    def __init__(self) -> None:
        self.reports: list[list[int]] = []  # Each keyboard report, as its sorted usage ids.
        self.other_reports = 0
        self.keys_down: list[int] = []
        self.terminal_open = self.terminal_reads = True
        self.terminal_answers = True  # Not every program that opens the port is a terminal.
        self.unread = bytearray()  # What the keyboard has written since the terminal last read.
        self.typed = bytearray()  # Into the terminal, until the keyboard reads it.
        self._has_typed = False
        self.is_ready = True  # Whether it has set the keyboard up, which can take seconds.

    def take_keyboard_report(self, report: bytes) -> None:
        modifiers = [_FIRST_MODIFIER + bit for bit in range(8) if report[0] >> bit & 1]
        self.keys_down = sorted(modifiers + [usage for usage in report[2:] if usage])
        self._has_typed = self._has_typed or bool(self.keys_down)
        if self._has_typed:  # Before that, KMK probes the computer with empty reports.
            self.reports.append(self.keys_down)

    def take_text(self, data: bytes) -> None:
        if self.terminal_answers and STATUS_QUERY in data:
            self.typed += STATUS_ANSWER

    def unplug(self) -> None:
        """A computer lets go of the keys of a keyboard that vanishes."""
        self._has_typed = False
        self.keys_down = []

    def collect(self) -> tuple[list[list[int]], int]:
        """The keyboard reports and the count of others since the last call."""
        collected = self.reports, self.other_reports
        self.reports, self.other_reports = [], 0
        return collected

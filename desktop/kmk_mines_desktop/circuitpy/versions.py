"""What differs between versions of CircuitPython, and which one a drive runs."""

import re

Version = tuple[int, int, int]

BOOT_LOG = "boot_out.txt"
USUAL: Version = (9, 2, 8)  # For a drive that does not say.
OLDEST: Version = (8, 2, 0)
# CircuitPython runs the first that it finds. It also takes the slips that editors make.
ENTRY_FILES = (
    *("code.txt", "code.py", "main.py", "main.txt"),
    *("code.txt.py", "code.py.txt", "code.txt.txt", "code.py.py"),
    *("main.txt.py", "main.py.txt", "main.txt.txt", "main.py.py"),
)
BOOT_FILES = ("boot.py", "boot.txt")


def version_in(boot_log: bytes) -> Version | None:
    found = re.search(rb"CircuitPython (\d{1,4})\.(\d{1,4})(?:\.(\d{1,4}))?", boot_log)
    return (int(found[1]), int(found[2]), int(found[3] or 0)) if found else None


def boot_failure_in(boot_log: bytes) -> tuple[int, str] | None:
    """The line at which boot.py failed on the chip, and the error."""
    found = re.search(rb'File "boot\.\w+", line (\d{1,6}).*?^(\w+.*?)\s*$', boot_log, re.S | re.M)
    return (int(found[1]), found[2].decode(errors="replace")) if found else None


def dotted(version: Version) -> str:
    return ".".join(map(str, version))


def mpy_header(version: Version) -> bytes:
    return b"C\x05" if version < (9,) else b"C\x06"


def chip_in(boot_log: bytes) -> str:
    named = re.search(rb"; .* with (\w+)", boot_log)
    return named[1].decode().upper() if named else "RP2040"

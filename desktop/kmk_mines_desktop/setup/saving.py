"""The command's destination for a taught layout: a mounted drive."""

import re
from collections.abc import Callable
from pathlib import Path

from kmk_mines_desktop.circuitpy.source_text import code_of
from kmk_mines_desktop.drive import keymap
from kmk_mines_desktop.drive.payload import LAYOUT_FILE
from kmk_mines_desktop.drive.plan import Plan, Write
from kmk_mines_desktop.drive.record import read_record
from kmk_mines_desktop.drive.volume import Volume, require_a_drive
from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.setup.destination import checksum_of

_OWN_ARGUMENT = re.compile(r"Mines\s*\((?:[^)]*?[\s,])?(layout|leds)\s*=(?!\s*MINES_LAYOUT\b)")


class MountedDrive:
    """Each call reads it anew, since a lesson takes minutes."""

    def __init__(self, root: Path) -> None:
        self.name = str(root.absolute())
        self._root = root

    def require_writable(self) -> None:
        """Before the owner has spent any time on it."""
        require_a_drive(volume := Volume(self._root))
        _plan(volume, b"").check()

    def is_the_keyboards(self, checksum: int) -> bool:
        try:
            return checksum_of(Volume(self._root).read) == checksum
        except OSError:
            return False

    def save(
        self, text: str, on_saved: Callable[[list[str]], None], on_failed: Callable[[str], None]
    ) -> None:
        try:
            notes = _save(Volume(self._root), text.encode())
        except (UserError, OSError) as error:
            on_failed(str(error))
        else:
            on_saved(notes)


def _save(volume: Volume, content: bytes) -> list[str]:
    """Return what to tell the owner."""
    require_a_drive(volume)
    plan = _plan(volume, content)
    plan.check()
    for _ in plan.carry_out():
        continue
    notes = [f"Saved as {volume.place(LAYOUT_FILE)}.", *plan.notes]
    for name, source in volume.keymap_files().items():
        if keymap.calls_mines(source) and (own := _OWN_ARGUMENT.search(code_of(source))):
            notes.append(f"{own[1]}= in {name} wins over it: take that out of Mines().")
    return notes


def _plan(volume: Volume, content: bytes) -> Plan:
    """The file is the owner's work, so the record does not claim it and `uninstall` leaves it."""
    plan, earlier, record = Plan(volume), volume.read(LAYOUT_FILE), read_record(volume)
    if earlier not in (None, content) and not (record and record.owns(LAYOUT_FILE, earlier)):
        backup = volume.unused_name(f"{LAYOUT_FILE}.bak", earlier or b"")
        plan.add("Back up", Write(backup, earlier or b""))
        plan.notes.append(f"The earlier one is now {backup}.")
    plan.add("Write", Write(LAYOUT_FILE, content))
    return plan

"""Puts what was taught on the drive."""

import re

from kmk_mines_desktop.circuitpy.source_text import code_of
from kmk_mines_desktop.drive import keymap
from kmk_mines_desktop.drive.advice import EJECT
from kmk_mines_desktop.drive.payload import LAYOUT_FILE
from kmk_mines_desktop.drive.plan import Plan, Write
from kmk_mines_desktop.drive.record import read_record
from kmk_mines_desktop.drive.volume import Volume, require_a_drive

_OWN_ARGUMENT = re.compile(r"Mines\s*\((?:[^)]*?[\s,])?(layout|leds)\s*=(?!\s*MINES_LAYOUT\b)")


def require_a_writable_drive(volume: Volume) -> None:
    """Before the owner has spent any time on it."""
    require_a_drive(volume)
    _plan(volume, b"").check()


def save(volume: Volume, content: bytes, other_half_needs_it: bool) -> str:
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
    if other_half_needs_it:
        notes.append("The other half needs the file too: copy it to that half's drive.")
    return " ".join([*notes, EJECT])


def _plan(volume: Volume, content: bytes) -> Plan:
    """The file is the owner's work, so the record does not claim it and `uninstall` leaves it."""
    plan, earlier, record = Plan(volume), volume.read(LAYOUT_FILE), read_record(volume)
    if earlier not in (None, content) and not (record and record.owns(LAYOUT_FILE, earlier)):
        backup = volume.unused_name(f"{LAYOUT_FILE}.bak", earlier or b"")
        plan.add("Back up", Write(backup, earlier or b""))
        plan.notes.append(f"The earlier one is now {backup}.")
    plan.add("Write", Write(LAYOUT_FILE, content))
    return plan

"""Plans `kmk-mines install`. The keymap changes last, when all that it will import is there."""

from dataclasses import dataclass
from pathlib import Path

from kmk_mines_desktop.circuitpy.source_text import code_of
from kmk_mines_desktop.drive import firmware, keymap, lines, payload
from kmk_mines_desktop.drive.builds import build_for
from kmk_mines_desktop.drive.copier import Copier
from kmk_mines_desktop.drive.payload import LAYOUT_FILE
from kmk_mines_desktop.drive.plan import Plan, Write
from kmk_mines_desktop.drive.shipped_board import plan_board, runs_a_shipped_board
from kmk_mines_desktop.drive.volume import Volume, require_a_drive
from kmk_mines_desktop.errors import UserError


@dataclass(frozen=True)
class Request:
    board: str | None = None
    layout: str | None = None
    side: str | None = None
    kmk: Path | None = None
    source: bool = False
    has_mines: bool = False  # A rehearsal has seen it run, whatever the keymap looks like.
    worked_out: bytes = b""  # A mines_layout.py, from a rehearsal.
    replaces_the_layout: bool = False  # Even one that may have been edited, as it no longer fits.


def plan_install(volume: Volume, request: Request) -> Plan:
    if problem := firmware.circuitpython_problem(volume):
        raise UserError(": ".join(problem))
    folder = firmware.kmk_folder(volume)
    if folder and (problem := firmware.kmk_problem(volume.files_in(folder))):
        raise UserError(". Next step: ".join(problem))
    copier = Copier(volume, build_for(volume, request.board, request.source))
    if request.board or runs_a_shipped_board(volume):
        if request.layout:
            raise UserError("a shipped board has its own layout: leave --layout out")
        plan_board(copier, request.board, request.side, request.kmk)
        entry = volume.entry_files[0] if runs_a_shipped_board(volume) else None
        if entry and not copier.record.owns(entry, volume.read(entry)):
            _add_the_lines(copier, entry, request)
    else:
        _plan_own_keymap(copier, request)
    return copier.finish()


def _plan_own_keymap(copier: Copier, request: Request) -> None:
    volume, notes = copier.volume, copier.plan.notes
    require_a_drive(volume)
    entry = _keymap_entry(volume)
    if request.side:
        notes.append("--side has no effect: this keymap's Split decides the side.")
    if request.kmk:
        notes.append("Without --board, --kmk serves only the rehearsal: KMK is left as it is.")
    if not firmware.kmk_folder(volume):
        notes.append("The drive has no kmk folder, so KMK's age is unchecked. Is it built in?")
    copier.copy_module()
    if request.layout:
        title = f"Copy the {request.layout} layout to {LAYOUT_FILE}"
        copier.offer(title, {LAYOUT_FILE: payload.layout_file(request.layout)})
    elif request.worked_out:
        title = f"Write the grid to {LAYOUT_FILE}"
        earlier = volume.read(LAYOUT_FILE)
        if earlier and request.replaces_the_layout and not copier.record.owns(LAYOUT_FILE, earlier):
            backup = volume.unused_name(f"{LAYOUT_FILE}.bak", earlier)
            copier.plan.add(
                f"Keep the layout that no longer fits as {backup}", Write(backup, earlier)
            )
            copier.record.claim(LAYOUT_FILE, earlier)
        copier.offer(title, {LAYOUT_FILE: request.worked_out})
    elif volume.read(LAYOUT_FILE) == b"":  # A browser was stopped. It turns Mines off.
        copier.plan.add(f"Remove the empty {LAYOUT_FILE}", copier.remove(LAYOUT_FILE))
    _add_the_lines(copier, entry, request)


def _keymap_entry(volume: Volume) -> str:
    entries = volume.entry_files
    if entries and keymap.may_be_a_keymap(volume.read(entries[0]) or b""):
        return entries[0]
    if len(entries) > 1:
        raise UserError(
            f"CircuitPython runs {entries[0]}, which is no keymap, in place of {entries[1]}: "
            f"rename {entries[0]} first"
        )
    if fix := lines.how_to_restore(volume):
        raise UserError(f"{volume.root} has no keymap: {fix}")
    raise UserError(
        f"{volume.root} has no keymap. Set KMK up first, or for a shipped keyboard add --board"
    )


def _add_the_lines(copier: Copier, entry: str, request: Request) -> None:
    volume, with_layout = copier.volume, bool(request.layout)
    source = volume.read(entry) or b""
    callers = [name for name, text in volume.keymap_files().items() if keymap.calls_mines(text)]
    callers += [entry] * request.has_mines
    try:
        if not callers:
            changed = keymap.add_lines(source, with_layout)
        elif with_layout and b"mines_layout" not in source:
            changed = _add_the_layout(source, callers[0])
        else:
            return
    except keymap.Unsure as reason:
        imports, append = keymap.our_lines(with_layout=with_layout)
        place = "in place of its line for Mines" if callers else "just before keyboard.go()"
        copier.plan.notes.append(
            f"{entry} is unchanged, because {reason}. Put this at the top of your keymap:\n\n"
            + "".join(f"    {line}\n" for line in imports)
            + f"\nand this {place}:\n\n    {append}\n"
        )
        return
    copier.back_up(entry, source)
    copier.plan.add(f"Add the lines to {entry}", Write(entry, changed))


def _add_the_layout(source: bytes, caller: str) -> bytes:
    if "Mines()" not in code_of(source):
        raise keymap.Unsure(f"{caller} already sets Mines up in its own way")
    return keymap.add_lines(keymap.remove_lines(source), True)

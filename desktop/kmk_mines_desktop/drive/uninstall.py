"""Plans `kmk-mines uninstall`. The keymap changes first, so that it never imports what is gone."""

import re

from kmk_mines_desktop.builder.module import (
    MODULE_HOME,
    Build,
)
from kmk_mines_desktop.circuitpy.source_text import code_of
from kmk_mines_desktop.drive import firmware, keymap, payload
from kmk_mines_desktop.drive.board_settings import SETTINGS_FILE, without_our_lines
from kmk_mines_desktop.drive.copier import Copier
from kmk_mines_desktop.drive.plan import Plan, Prune, Remove, Step, Write
from kmk_mines_desktop.drive.record import RECORD_FILE
from kmk_mines_desktop.drive.shipped_board import runs_a_shipped_board
from kmk_mines_desktop.drive.volume import Volume, require_a_drive
from kmk_mines_desktop.errors import UserError


def plan_uninstall(volume: Volume) -> Plan:
    copier = Copier(volume, Build())
    if not volume.find(RECORD_FILE):
        require_a_drive(volume)
    if _is_wholly_ours(copier):
        _remove_the_firmware(copier)
        _remove_the_rest(copier)
    elif user := _remove_the_lines(copier):
        copier.plan.notes.append(
            f"The game is off. The module and its files stay, because {user} still imports it."
        )
    else:
        _remove_the_rest(copier)
    return copier.plan


def _is_wholly_ours(copier: Copier) -> bool:
    """Whether `install --board` made this keyboard, and its keymap has not been edited since."""
    volume, record = copier.volume, copier.record
    if not record.board:
        return False
    if not runs_a_shipped_board(volume):  # A cut came before code.py went in, or after it went.
        return not any(map(keymap.may_be_a_keymap, volume.keymap_files().values()))
    names = [name for name in record.files if name.startswith(("boards/", "layouts/"))]
    return all(record.owns(name, volume.read(name)) for name in volume.entry_files[:1] + names)


def _remove_the_firmware(copier: Copier) -> None:
    volume, record, plan = copier.volume, copier.record, copier.plan
    if record.owns("code.py", volume.read("code.py")):
        earlier = volume.read(record.replaced.get("code.py", ""))
        step = Remove("code.py") if earlier is None else Write("code.py", earlier)
        plan.add("Put code.py back as it was", step)
    plan.notes.append("The drive has no keymap again, so this half does not type.")


def _remove_the_lines(copier: Copier) -> str | None:
    """Return a file of the user's that needs the module even so."""
    volume, plan = copier.volume, copier.plan
    files = volume.keymap_files()
    for name, source in files.items():
        if (
            keymap.calls_mines(source)
            or name in volume.entry_files
            and keymap.imports_mines(source)
        ):
            try:
                files[name] = keymap.remove_lines(source)
            except keymap.Unsure as reason:
                raise UserError(f"in {name}, {reason}: take Mines out of it by hand") from None
            if not _holds_only_our_lines(source, files[name]):
                backup = volume.unused_name(f"{name}.with-mines", source)
                plan.add(f"Keep your own lines for Mines in {backup}", Write(backup, source))
            plan.add(f"Take the lines out of {name}", Write(name, files[name]))
        if "KC.MINES" in code_of(files[name]):
            if firmware.rejects_unknown_keys(volume):
                raise UserError(f"this KMK would stop at KC.MINES: take that out of {name} first")
            plan.notes.append(f"KC.MINES in {name} now does nothing.")
    if runs_a_shipped_board(volume):
        return "the layouts folder"
    still_imported = any(b"mines_layout" in source for source in files.values())
    for name, source in files.items():
        if keymap.imports_mines(source) and (name != payload.LAYOUT_FILE or still_imported):
            return name
    return None


def _holds_only_our_lines(before: bytes, after: bytes) -> bool:
    taken = set(before.splitlines()) - set(after.splitlines())
    imports, _ = keymap.our_lines(with_layout=True)
    endings = [*imports, *(keymap.our_lines("", layout)[1] for layout in (False, True))]
    return all(line.decode(errors="replace").endswith(tuple(endings)) for line in taken)


def _is_a_needed_backup(copier: Copier, name: str) -> bool:
    volume = copier.volume
    original = re.fullmatch(r"(.+)\.bak\d*", name)
    if not original or not keymap.is_whole(volume.read(name) or b""):
        return False
    return not keymap.is_whole(volume.read(original[1]) or b"")


def _remove_the_rest(copier: Copier) -> None:
    volume, record, plan = copier.volume, copier.record, copier.plan
    copier.keep_foreign_files()
    module = [*reversed(copier.module_folders()), *filter(volume.find, [payload.PLACEHOLDER])]
    plan.add("Remove the module", *map(Remove, module))
    # A keymap of the user's own may have come to rely on the KMK and libraries that we brought.
    keeps = () if _is_wholly_ours(copier) else ("kmk/", "lib/")
    names = [name for name in record.files if not name.startswith((MODULE_HOME, *keeps))]
    ours = [name for name in names if record.owns(name, volume.read(name)) and name != "code.py"]
    needed = [name for name in ours if _is_a_needed_backup(copier, name)]
    plan.notes += [f"The keymap is missing or damaged, so its backup {n} stays." for n in needed]
    steps: list[Step] = [Remove(name) for name in ours if name not in needed]
    settings = volume.read(SETTINGS_FILE) or b""
    own_settings = without_our_lines(settings, record.settings)
    if SETTINGS_FILE not in ours and own_settings != settings:
        steps.append(Write(SETTINGS_FILE, own_settings))
    steps += [Prune(name) for name in sorted(record.folders, reverse=True) if volume.find(name)]
    steps += map(Remove, filter(volume.find, [RECORD_FILE]))
    plan.add("Remove the other files that install made", *steps)

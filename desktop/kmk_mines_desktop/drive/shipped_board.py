"""Plans `install --board`: everything that one of the shipped keyboards needs."""

import re
from pathlib import Path

from kmk_mines_desktop.builder.compiler import MAJOR_VERSIONS, compile_files
from kmk_mines_desktop.circuitpy.folders import inside
from kmk_mines_desktop.circuitpy.source_text import code_of
from kmk_mines_desktop.drive import firmware, payload
from kmk_mines_desktop.drive.board_settings import plan_settings
from kmk_mines_desktop.drive.copier import Copier
from kmk_mines_desktop.drive.volume import Volume, require_a_drive
from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.paths import SHIPPED
from kmk_mines_desktop.sim.kmk_source import find_kmk

_ON_A_NEW_DRIVE = {"code.py", "lib", "sd", "settings.toml", "kmk", "system volume information"}
_GREETING = re.compile(r"""\s*(print\((["'])hello,? world!?\2\))?\s*""", re.IGNORECASE)


def runs_a_shipped_board(volume: Volume) -> bool:
    return any(
        b"build_keyboard" in (volume.read(name) or b"") for name in volume.entry_files[:1]
    ) and (volume.find("boards/polykybd.py") is not None)


def plan_board(copier: Copier, board: str | None, side: str | None, kmk: Path | None) -> None:
    volume, record = copier.volume, copier.record
    is_new = not runs_a_shipped_board(volume)
    if is_new:
        _require_no_keymap(volume, bool(record.board))
    record.board = board or record.board
    copier.copy_module()  # First, since an upgrade makes room.
    _copy_kmk(copier, kmk)
    copier.offer_code("Copy Adafruit's libraries", payload.library_files())
    copier.offer("Copy boards and layouts", payload.board_files(), stale_in="boards")
    plan_settings(copier, board, side)
    _write_entry(copier, is_new)


def _require_no_keymap(volume: Volume, was_begun: bool) -> None:
    names = {path.name.lower() for path in volume.root.iterdir() if path.name[0] != "."}
    if names - _ON_A_NEW_DRIVE and not was_begun:
        require_a_drive(volume)
    for name in volume.entry_files:
        if name.lower() != "code.py" or not _GREETING.fullmatch(code_of(volume.read(name) or b"")):
            raise UserError(
                f"{name} is your own code, and --board never replaces that. To add Mines to a "
                f"keymap, leave --board out; to start afresh, move {name} off the drive first"
            )


def _sources_for(kmk: dict[str, bytes], volume: Volume, given: Path | None) -> dict[str, bytes]:
    """To replace a compiled KMK. One that still runs is replaced only by its own sources."""
    if not any(name.endswith(".mpy") for name in kmk):
        return {}
    still_runs = not volume.circuitpython or volume.circuitpython[0] in MAJOR_VERSIONS
    if still_runs and not (given or find_kmk().is_real):
        return {}
    sources = inside("kmk", firmware.read_kmk(given))
    is_the_same = kmk.items() <= (sources | compile_files(sources)).items()
    return sources if is_the_same or not still_runs else {}


def _copy_kmk(copier: Copier, given: Path | None) -> None:
    volume = copier.volume
    if folder := firmware.kmk_folder(volume):
        files = inside(folder, volume.files_in(folder))
        are_ours = all(copier.record.owns(name, content) for name, content in files.items())
        if are_ours and copier.compiles_other_code:
            sources = {name: file for name, file in files.items() if name.endswith(".py")}
            copier.offer_code("Compile KMK", sources)
        elif are_ours and (sources := _sources_for(files, volume, given)):
            copier.offer_code("Copy KMK's sources to kmk", sources)
            return
        if given:
            copier.plan.notes.append("Kept the KMK that was on the drive.")
        return
    files = firmware.read_kmk(given)
    if problem := firmware.kmk_problem(files):
        raise UserError(f"{problem[0]}. Download a newer one from {firmware.KMK_HOME}")
    keymap = "".join(map(code_of, payload.board_files().values()))
    if problem := firmware.mismatch(files, volume.circuitpython, keymap):
        raise UserError(": ".join(problem))
    # The file by which KMK is recognised goes last, so that a cut-off copy is taken up again.
    in_order = sorted(files.items(), key=lambda item: item[0] == "kmk_keyboard.py")
    copier.offer_code("Copy KMK to kmk", inside("kmk", dict(in_order)))


def _write_entry(copier: Copier, is_new: bool) -> None:
    shipped, greeting = (SHIPPED / "code.py").read_bytes(), copier.volume.read("code.py")
    if is_new:
        if greeting is not None:
            copier.record.replaced["code.py"] = copier.back_up("code.py", greeting)
        copier.plan.add("Write code.py", copier.write("code.py", shipped))
    elif copier.volume.find("code.py"):
        copier.offer("Upgrade code.py", {"code.py": shipped})

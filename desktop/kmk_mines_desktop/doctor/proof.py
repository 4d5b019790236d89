"""`kmk-mines install` tries its change on a copy of the drive first, and ends with the result."""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kmk_mines_desktop.circuitpy.label import label_of
from kmk_mines_desktop.doctor.diagnosis import GIVE_A_KMK, diagnose
from kmk_mines_desktop.doctor.files import check_files
from kmk_mines_desktop.doctor.findings import Findings
from kmk_mines_desktop.doctor.grids import is_stale, layout_to_write, why_too_small
from kmk_mines_desktop.doctor.rehearsal import Rehearsal, Rehearsing, trial_of
from kmk_mines_desktop.doctor.settings import check_settings
from kmk_mines_desktop.drive import advice
from kmk_mines_desktop.drive.install import Request, plan_install
from kmk_mines_desktop.drive.plan import Plan
from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.sim.kmk_source import find_kmk

_LARGEST_COPIED = 2 << 20  # Larger than any file that a keymap reads.


class Proof(NamedTuple):
    plan: Plan
    after: Rehearsal
    findings: Findings  # On the drive as it will be.

    @property
    def unchecked(self) -> str:
        """Why the rehearsal proves nothing, if it does not."""
        after = self.after
        if not (after.fault and (after.fault.is_gap or after.borrows_kmk)):
            return ""
        words = (
            f"The simulator cannot run this keymap ({after.fault.cause}). So it could not check "
            "that the keyboard types, nor find its grid and its start."
        )
        borrowed = f" It ran on {after.kmk}, which is not the drive's own. {GIVE_A_KMK}."
        return words if after.fault.is_gap else words + borrowed

    @property
    def borrowed_kmk(self) -> list[str]:
        return [f"The rehearsal ran on {self.after.kmk}."] * self.after.borrows_kmk

    def closing_notes(self, request: Request) -> list[str]:
        """They end with the verdict."""
        after = self.after
        if self.unchecked:
            read = advice.from_reading(self.plan.volume, request.board, request.side)
            return [self.unchecked, *read]
        notes = [] if request.board else self.borrowed_kmk
        if after.game and after.game.link != "none":
            notes.append(advice.other_half(request.side if request.board else None))
        return [*notes, self.findings.after_an_install()]


def plan_and_rehearse(volume: Volume, request: Request) -> Rehearsing[Proof]:
    """A change that would stop the typing is refused."""
    kmk = _kmk_to_run(volume, request)
    before = (yield trial_of(volume, kmk, only_typing=True)) if volume.entry_files else None
    if before and before.mines_is_in:
        request = replace(request, has_mines=True)
    proof, better = yield from _try(volume, request, before, kmk)
    if too_small := why_too_small(proof.after):
        raise UserError(f"{too_small}. Nothing was written")
    if better != request:
        proof, _ = yield from _try(volume, better, before, kmk)
    return proof


def _try(
    volume: Volume, request: Request, before: Rehearsal | None, kmk: Path | None
) -> Rehearsing[tuple[Proof, Request]]:
    """Carries the plan out on a copy. The request that it returns has the layout that it found."""
    plan = plan_install(volume, request)
    with tempfile.TemporaryDirectory() as folder:
        copy = Volume(
            Path(shutil.copytree(volume.root, Path(folder, label_of(volume.root)), ignore=_unread))
        )
        for _ in Plan(copy, plan.jobs).carry_out():
            continue
        findings = Findings({})
        check_files(copy, findings)
        check_settings(copy, findings)
        after = yield trial_of(copy, kmk)
        after.borrows_kmk = before.borrows_kmk if before and not request.board else not kmk
        _require_typing(before, after, bool(request.board))
        diagnose(copy, after, findings)
        layout = layout_to_write(copy, after, request.has_mines)
        better = replace(request, worked_out=layout, replaces_the_layout=is_stale(copy, after))
        return Proof(plan, after, findings), better


def _kmk_to_run(volume: Volume, request: Request) -> Path | None:
    """The copy may have KMK only in compiled form."""
    given = request.kmk if request.kmk and request.kmk.is_dir() else None
    own = find_kmk(None, volume.root).folder
    is_on_the_drive = own.is_relative_to(volume.root.resolve())
    return own if is_on_the_drive and (request.board or not given) else given


def _unread(folder: str, names: list[str]) -> list[str]:
    """What a computer keeps on a drive may be large, or closed to us."""
    paths = [Path(folder, name) for name in names]
    return [
        path.name
        for path in paths
        if not path.exists()
        or path.is_file()
        and path.stat().st_size > _LARGEST_COPIED
        or path.is_dir()
        and (path.name[0] in ".$" or path.name == "System Volume Information")
    ]


def _require_typing(before: Rehearsal | None, after: Rehearsal, is_all_ours: bool) -> None:
    cause = f" ({after.fault.cause})" if after.fault else ""
    if before and not before.fault and (after.fault or not after.types_as(before)):
        raise UserError(
            f"in the simulator this keymap types now, and would not after the install{cause}. "
            "Nothing was written. Please report it, with the keymap"
        )
    if is_all_ours and after.fault and not after.fault.is_gap and not after.borrows_kmk:
        raise UserError(f"the keyboard would not type{cause}. Nothing was written")

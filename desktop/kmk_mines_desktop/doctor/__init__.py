"""`kmk-mines doctor`: says what a drive has, and what is wrong with it. It never writes."""

from pathlib import Path

from kmk_mines_desktop.doctor.diagnosis import diagnose
from kmk_mines_desktop.doctor.files import check_files
from kmk_mines_desktop.doctor.findings import Findings
from kmk_mines_desktop.doctor.newer_kmk import advise_on
from kmk_mines_desktop.doctor.rehearsal import Rehearsing, trial_of
from kmk_mines_desktop.doctor.settings import check_settings
from kmk_mines_desktop.drive.volume import Volume, require_a_drive
from kmk_mines_desktop.sim.kmk_source import find_kmk


def examine(volume: Volume, kmk: Path | None = None) -> Rehearsing[Findings]:
    require_a_drive(volume)
    findings = Findings({"Drive": str(volume.root)})
    can_boot = check_files(volume, findings, kmk)
    check_settings(volume, findings)
    if can_boot:
        rehearsal = yield trial_of(volume, kmk)
        diagnose(volume, rehearsal, findings)
        if kmk:
            advise_on(find_kmk(kmk), volume, rehearsal, findings)
    return findings

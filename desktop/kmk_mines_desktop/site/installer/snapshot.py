"""The copy of a drive that the page has read, and the changes that go back to the page."""

import base64
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kmk_mines_desktop.drive.plan import Plan, Prune, Write
from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.drive.without_renames import without_renames

HOME = Path("/drives")


def unpack(snapshot: dict[str, Any]) -> Volume:
    """In place of the one before. Windows gives the root of a drive no name but a backslash."""
    name = snapshot["name"] if re.fullmatch(r"\w[\w .-]*", snapshot["name"]) else "CIRCUITPY"
    shutil.rmtree(HOME, ignore_errors=True)
    root = HOME / name
    for folder in ["", *snapshot["folders"]]:
        (root / folder).mkdir(parents=True, exist_ok=True)
    for file, content in snapshot["files"].items():
        (root / file).write_bytes(base64.b64decode(content))
    return Volume(root)


def changes_for(plan: Plan) -> Iterator[dict[str, str | None]]:
    """Each file to write or to remove, as the drive spells it. This changes the copy too."""
    plan, volume = without_renames(plan), plan.volume
    plan.check()
    for job, step in zip(plan.carry_out(), plan.steps, strict=True):
        if isinstance(step, Prune) and (volume.files_in(step.name) or not volume.find(step.name)):
            continue
        yield {
            "title": job.title,
            "path": volume.place(step.name).relative_to(volume.root).as_posix(),
            "content": base64.b64encode(step.content).decode() if isinstance(step, Write) else None,
        }

"""What a plan will change, in words."""

import difflib
from collections.abc import Iterator

from kmk_mines_desktop.drive.payload import PLACEHOLDER
from kmk_mines_desktop.drive.plan import Job, Move, Prune, Write
from kmk_mines_desktop.drive.record import RECORD_FILE
from kmk_mines_desktop.drive.volume import Volume


def preview(volume: Volume, job: Job) -> Iterator[str]:
    """A line for each file. A change to one of the owner's comes with its lines."""
    for step in job.steps:
        if step.name in (PLACEHOLDER, RECORD_FILE):
            continue
        old = volume.read(step.name)
        if isinstance(step, Write):
            yield f"{'add' if old is None else 'change'} {step.name}"
            if old is not None and "/" not in step.name:
                yield from (f"  {line}" for line in _difference(old, step.content))
        elif isinstance(step, Move):
            yield f"move {step.name} to {step.target}"
        else:
            yield f"remove {step.name}{' if it is empty' * isinstance(step, Prune)}"


def _difference(old: bytes, new: bytes) -> list[str]:
    before, after = (content.decode("utf-8-sig", "replace").splitlines() for content in (old, new))
    return list(difflib.unified_diff(before, after, n=1, lineterm=""))[2:]

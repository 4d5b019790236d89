"""Shows a plan, or carries it out and shows the progress."""

import hashlib
import platform
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path

import click
from filelock import FileLock, Timeout

from kmk_mines_desktop.drive.advice import EJECT
from kmk_mines_desktop.drive.plan import Plan
from kmk_mines_desktop.drive.preview import preview
from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.own_command import say

_RISKY_MACOS = ("14.0", "14.1", "14.2", "14.3")
_RISKY_DRIVE_BYTES = 8 << 20


@contextmanager
def alone_on(volume: Volume) -> Iterator[None]:
    """From reading to writing. Two commands at once would each write their own record."""
    name = hashlib.sha256(bytes(volume.root.resolve())).hexdigest()[:16]
    lock = FileLock(Path(tempfile.gettempdir(), f"kmk-mines-{name}.lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        say(f"Waiting for another kmk-mines to finish with {volume.root}.")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def run_plan(plan: Plan, dry_run: bool, if_empty: str) -> None:
    plan.check()
    click.echo(f"Drive: {plan.volume.root}")
    if dry_run:
        for job in plan.jobs:
            click.echo(job.title)
            for line in preview(plan.volume, job):
                click.echo(f"  {line}")
    elif plan.jobs:
        _warn_of_macos_14(plan.volume)
        for job, steps in groupby(plan.carry_out()):
            with click.progressbar(steps, len(job.steps), job.title, show_pos=True) as bar:
                for _ in bar:
                    pass
    if not plan.jobs:
        click.echo(if_empty)
    else:
        click.echo("Nothing was changed: this was a dry run." if dry_run else "Done.")
    for note in plan.notes + [EJECT] * bool(plan.jobs and not dry_run):
        say(f"\n{note}")


def _warn_of_macos_14(volume: Volume) -> None:
    version = ".".join(platform.mac_ver()[0].split(".")[:2])
    if version in _RISKY_MACOS and shutil.disk_usage(volume.root).total <= _RISKY_DRIVE_BYTES:
        say(
            f"macOS {version} can corrupt a drive this small. Upgrade to 14.4 or later, or remount "
            "it as https://github.com/adafruit/circuitpython/issues/8449 shows."
        )
        click.confirm("Nothing is written yet. Have you remounted it", abort=True)

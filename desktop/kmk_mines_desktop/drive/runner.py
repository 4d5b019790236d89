"""Shows a plan, or carries it out and shows the progress."""

import difflib
from itertools import groupby

import click

from kmk_mines_desktop.drive.advice import EJECT
from kmk_mines_desktop.drive.payload import PLACEHOLDER
from kmk_mines_desktop.drive.plan import Move, Plan, Prune, Step, Write
from kmk_mines_desktop.drive.record import RECORD_FILE


def run_plan(plan: Plan, dry_run: bool, if_empty: str) -> None:
    plan.check()
    click.echo(f"Drive: {plan.volume.root}")
    if dry_run:
        for job in plan.jobs:
            click.echo(job.title)
            _list_steps(plan, [s for s in job.steps if s.name not in (PLACEHOLDER, RECORD_FILE)])
    else:
        for job, steps in groupby(plan.carry_out()):
            with click.progressbar(steps, len(job.steps), job.title, show_pos=True) as bar:
                for _ in bar:
                    pass
    if not plan.jobs:
        click.echo(if_empty)
    else:
        click.echo("Nothing was changed: this was a dry run." if dry_run else "Done.")
    for note in plan.notes + [EJECT] * bool(plan.jobs and not dry_run):
        click.echo(f"\n{note}")


def _list_steps(plan: Plan, steps: list[Step]) -> None:
    for step in steps:
        old = plan.volume.read(step.name)
        if isinstance(step, Write):
            click.echo(f"  {'add' if old is None else 'change'} {step.name}")
            if old is not None and "/" not in step.name:
                _show_difference(old, step.content)
        elif isinstance(step, Move):
            click.echo(f"  move {step.name} to {step.target}")
        else:
            click.echo(f"  remove {step.name}{' if it is empty' * isinstance(step, Prune)}")


def _show_difference(old: bytes, new: bytes) -> None:
    before, after = (content.decode("utf-8-sig", "replace").splitlines() for content in (old, new))
    for line in list(difflib.unified_diff(before, after, n=1, lineterm=""))[2:]:
        click.echo(f"    {line}")

"""The three things that install.html does with a drive. Each gives what the page then shows."""

from typing import Any

from kmk_mines_desktop.builder.module import MODULE_HOME
from kmk_mines_desktop.doctor import examine
from kmk_mines_desktop.doctor.proof import plan_and_rehearse
from kmk_mines_desktop.doctor.rehearsal import Rehearsing
from kmk_mines_desktop.drive.install import Request, plan_install
from kmk_mines_desktop.drive.plan import Plan, Write
from kmk_mines_desktop.drive.preview import preview
from kmk_mines_desktop.drive.record import RECORD_FILE, read_record
from kmk_mines_desktop.drive.room import SMALL_CLUSTER, how_to_make_room
from kmk_mines_desktop.drive.shipped_board import runs_a_shipped_board
from kmk_mines_desktop.drive.uninstall import plan_uninstall
from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.drive.without_renames import without_renames
from kmk_mines_desktop.errors import Problem, UserError
from kmk_mines_desktop.site.installer import picture
from kmk_mines_desktop.site.installer.snapshot import changes_for
from kmk_mines_desktop.site.installer.words import as_a_sentence, for_the_page

View = dict[str, Any]


def has_mines(volume: Volume) -> bool:
    return any(map(volume.find, (MODULE_HOME, "kmk_mines", RECORD_FILE)))


def install(volume: Volume) -> Rehearsing[View]:
    _require_an_own_keymap(volume)
    request = Request()
    without_renames(plan_install(volume, request)).check()  # Before the owner has waited.
    proof = yield from plan_and_rehearse(volume, request)
    findings, game = proof.findings, proof.after.game
    if proof.unchecked:
        *notes, verdict = proof.closing_notes(request)[1:]
        problems = []
    else:
        notes, verdict = [*proof.borrowed_kmk, *findings.notes], findings.verdict()
        problems = [problem for problem in findings.problems if problem not in findings.obstacles]
    return {
        "keys": picture.draw(proof.after),
        "warning": for_the_page(proof.unchecked),
        "verdict": for_the_page(verdict),
        "has_an_obstacle": bool(findings.obstacles) and not proof.unchecked,
        "is_split": game and game.link != "none",
        "problems": _in_words(problems),
        "notes": [for_the_page(note) for note in proof.plan.notes + notes],
    } | _changes(proof.plan)


def uninstall(volume: Volume) -> Rehearsing[View]:
    yield from ()  # It runs none of the keymap.
    _require_an_own_keymap(volume)
    plan = plan_uninstall(volume)
    return {"notes": [for_the_page(note) for note in plan.notes]} | _changes(plan)


def doctor(volume: Volume) -> Rehearsing[View]:
    findings = yield from examine(volume)
    return {
        "facts": {name: for_the_page(fact) for name, fact in findings.facts.items()},
        "verdict": for_the_page(findings.verdict()),
        "problems": _in_words(findings.problems),
        "notes": [for_the_page(note) for note in findings.notes],
    }


def _require_an_own_keymap(volume: Volume) -> None:
    """Such a drive's KMK is ours too, and the page could not put it back."""
    if runs_a_shipped_board(volume) or (record := read_record(volume)) and record.board:
        raise UserError(
            "this is one of the shipped keyboards, which `kmk-mines install --board` sets up. "
            "Upgrade it and uninstall it with that command"
        )


def _changes(plan: Plan) -> View:
    volume = plan.volume
    jobs = [{"title": job.title, "lines": [*preview(volume, job)]} for job in plan.jobs]
    size = sum(len(step.content) for step in plan.steps if isinstance(step, Write))
    room = how_to_make_room(volume, size, SMALL_CLUSTER)
    return {
        "jobs": [job for job in jobs if job["lines"]],
        "if_full": f"This writes {-(-size // 1024)} KB in all. {room}.",
        "changes": [*changes_for(plan)],
    }


def _in_words(problems: list[Problem]) -> list[list[str]]:
    return [[as_a_sentence(what), as_a_sentence(fix)] for what, fix in problems]

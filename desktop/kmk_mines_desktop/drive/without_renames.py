"""Fits a plan to a browser, which cannot rename, and in which a new file first exists empty.

An empty placeholder in the root would stop a keymap at its import of Mines. But a file that
exists is replaced in one go, so the module's own `__init__.py` becomes the placeholder.
"""

from kmk_mines_desktop.builder.module import MODULE_HOME, module_files
from kmk_mines_desktop.drive.payload import MODULE_ENTRY, PLACEHOLDER, placeholder
from kmk_mines_desktop.drive.plan import Job, Move, Plan, Step, Write
from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.errors import UserError


def without_renames(plan: Plan) -> Plan:
    """It leaves the drive as `plan` would."""
    jobs = [Job(job.title, _steps(plan.volume, job.steps)) for job in plan.jobs]
    return Plan(plan.volume, jobs, plan.notes)


def _steps(volume: Volume, steps: list[Step]) -> list[Step]:
    for step in steps:
        if isinstance(step, Move):
            raise UserError(
                f"a browser cannot move the folder {step.name} safely. In your file manager, "
                f"move it to {step.target}, in place of any that is there"
            )
    if steps[0] != Write(PLACEHOLDER, placeholder()) or volume.find(PLACEHOLDER):
        return steps
    if volume.find(f"{MODULE_HOME}/__init__.mpy") and not volume.find(MODULE_ENTRY):
        raise UserError(
            f"a browser cannot replace this build of {MODULE_HOME} while the keymap uses it. "
            "Uninstall it first, or use the kmk-mines command"
        )
    return [
        Write(MODULE_ENTRY, placeholder()),
        *(step for step in steps if step.name not in (PLACEHOLDER, MODULE_ENTRY)),
        Write(MODULE_ENTRY, module_files()[MODULE_ENTRY]),
    ]

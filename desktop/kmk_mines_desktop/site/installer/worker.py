"""The program behind install.html. It answers each message with a trial to run, or a result."""

import json
from collections.abc import Callable
from typing import Any

from kmk_mines_desktop.doctor.rehearsal import Rehearsal, Rehearsing, Trial
from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.site.installer import sandbox, snapshot, tasks
from kmk_mines_desktop.site.installer.words import as_a_sentence

_TASKS = {"install": tasks.install, "uninstall": tasks.uninstall, "doctor": tasks.doctor}


class Worker:
    _work: Rehearsing[tasks.View]
    _trial: Trial  # The one that the page is running.

    def __init__(self, post_text: Callable[[str], None]) -> None:
        self._post_text = post_text

    def receive(self, text: str) -> None:
        match json.loads(text):
            case {"hello": True}:
                self._answer({})
            case {"task": task, "snapshot": drive}:
                self._work = _carry_out(task, snapshot.unpack(drive))
                self._go_on(None)
            case {"rehearsed": packed}:
                self._go_on(sandbox.unpack_rehearsal(self._trial, packed))
            case {"given_up": cause}:
                self._go_on(self._trial.given_up(cause))

    def _go_on(self, rehearsal: Rehearsal | None) -> None:
        try:
            self._trial = self._work.send(rehearsal) if rehearsal else next(self._work)
        except StopIteration as end:
            self._answer(end.value)
        else:
            self._answer({"trial": sandbox.pack_trial(self._trial)})

    def _answer(self, answer: dict[str, Any]) -> None:
        self._post_text(json.dumps({"answer": answer}))


def _carry_out(task: str, volume: Volume) -> Rehearsing[tasks.View]:
    about = {"name": volume.root.name, "has_mines": tasks.has_mines(volume)}
    try:
        return about | (yield from _TASKS[task](volume))
    except UserError as error:
        return about | {"refusal": as_a_sentence(str(error))}

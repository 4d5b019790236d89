"""Seeded sessions of clumsy play. `python -m tests.rules.sessions` records them afresh."""

import json
from pathlib import Path
from random import Random

from kmk_mines_desktop.paths import STAND_IN
from kmk_mines_desktop.show.report import take_report
from kmk_mines_desktop.sim.kmk_source import KmkSource
from tests.desk import Desk

FOLDER = Path(__file__).with_name("transcripts")
SESSIONS = {
    "split72": {"board": "split72"},
    "split42_mined_out": {"board": "split42", "game": "mined_out", "usb": "right"},
    "split72_mined_out": {"board": "split72", "game": "mined_out", "language": "fr-FR"},
    "corne_classic": {"board": "corne", "deal": "classic", "oled": True},
}
_STEPS = 70


def play(kmk, name):
    """One line for each step: its script, and then what `show` prints."""
    chance, desk = Random(name), Desk(kmk, **SESSIONS[name])
    for _ in range(_STEPS):
        script = _next_step(chance, desk.sim.look())
        report = take_report(desk.do(f"{script}; wait 450").sim)
        yield f"{script} -> {json.dumps(report, ensure_ascii=False, separators=(',', ':'))}"


def _next_step(chance, view):
    if not view.rows:
        return chance.choice(["tap A", "wait 2200; hold HYPR 1100", "wait 2200; hold HYPR 1100"])
    cells = {f"{x},{y}": face for y, row in enumerate(view.rows) for x, face in enumerate(row)}
    if view.labels:
        labelled = [
            cell for cell in view.labels if "IDDQD" not in view.labels.values() or cell[-1] == "0"
        ]
        return chance.choice([f"tap {chance.choice(labelled)}"] * 6 + ["tap level"])
    if "X" in cells.values() or view.controls["new"] == "Next":
        return chance.choice(["tap new", "tap new; tap new", "tap hide", "tap menu"])
    if hinted := [cell for cell, face in cells.items() if face == "?"]:
        return f"tap {hinted[0]}"
    if view.screen == "mined_out":
        trail = [
            tuple(map(int, c.split(","))) for c, face in cells.items() if face in "@ABCD.:1234"
        ]
        x, y = chance.choice(trail)
        near = [c for c in (f"{x + 1},{y}", f"{x},{y + 1}", f"{x},{y - 1}") if c in cells]
        moves = [f"tap {chance.choice(near)}; wait 600"] * 10
    else:
        moves = [f"tap {chance.choice(list(cells))}"] * 4 + ["hold counter 400"] * 4
    others = [f"hold {chance.choice(list(cells))} 400", "hold level 400", "tap hide"]
    return chance.choice(moves + others)


if __name__ == "__main__":
    for session in SESSIONS:
        lines = "\n".join(play(KmkSource(STAND_IN), session))
        (FOLDER / f"{session}.txt").write_text(lines + "\n", encoding="utf-8")

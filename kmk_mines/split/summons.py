"""On the half without USB: loads what the other half calls it to, a game or a lesson."""

from __future__ import annotations

from kmk_mines.resident.units import load
from kmk_mines.shared.registers import GREETING, LESSON, VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from kmk_mines.resident.loop import Loop


def obey(loop: Loop, registers: bytearray) -> None:
    for at in range(0, len(registers), 2):
        if registers[at] != GREETING or loop.lesson:
            continue
        if registers[at + 1] == LESSON:  # Even if Mines is off: it may lack a grid.
            loop.lesson = load("lesson").Lesson(loop)
        elif registers[at + 1] == VERSION and not (loop.stage or loop.guard.is_off):
            loop.stage = load("stage.stage").Stage(loop, is_summoned=True)

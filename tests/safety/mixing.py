"""The campaign of compiled files that are missing, unreadable, or of two builds.

Desktop Python cannot run them, so it runs the linked code that they are made from.
"""

import ast
from functools import cache
from random import Random

from kmk_mines_desktop.builder.linked import linked_code, module_sources, names, units
from kmk_mines_desktop.builder.linker import code_files
from kmk_mines_desktop.builder.short_names import renamed
from tests.desk import Desk, changed_keymap
from tests.drive.drives import write

# CircuitPython's answers to an empty file, and to some that are damaged further in.
UNREADABLE = (b"raise ValueError('incompatible .mpy file')", b"raise MemoryError", b"", None)
_WAYS = 6
SEEDS = _WAYS * len(units())  # Each file, in each way.
# By slot, since the cells have no names once the module is off: Hyper, two cells, the menu, Hide.
_TOUR = (
    "tap slot:15; wait 1300; hold slot:21 1100; tap slot:15; hold slot:26 400; hold slot:70 400;"
    "wait 300; tap slot:4; tap slot:56; wait 2200"
)


@cache
def another_build():
    """The same code, with each short name in the place of the next."""
    shorts = sorted(set(names().values()))
    after = dict(zip(shorts, shorts[1:] + shorts[:1], strict=True))
    shifted = {name: after[short] for name, short in names().items()}
    return {
        file: ast.unparse(renamed(unit.tree, shifted)).encode()
        for file, unit in zip(linked_code(), units(), strict=True)
    }


def play_on(kmk, folder, changed):
    """`changed` goes on top of this build, and None is a missing file. Return if Mines ran."""
    drive = changed_keymap(folder)
    files = {n: f for n, f in module_sources().items() if n not in code_files(module_sources())}
    files |= linked_code() | changed
    write(drive / "lib/kmk_mines", {name: file for name, file in files.items() if file is not None})
    desk = Desk(kmk, drive=drive).do(_TOUR)
    desk.received()
    assert desk.sim.host.keys_down == []
    assert desk.do("tap A; tap P").received() == [[4], [], [19], []], desk.console
    assert [half.restarts for half in desk.sim.halves.values()] == [0, 0]
    return b"[Hide]" in desk.serial and "Mines is off" not in desk.console


def mix_the_files(kmk, folder, seed):
    chance, other = Random(seed), another_build()
    files = sorted(other)
    one = files[seed // _WAYS % len(files)]
    changed = [
        *({one: damage} for damage in chance.sample(UNREADABLE, 3)),
        {one: other[one]},
        {name: other[name] for name in files[: files.index(one) + 1]},  # A copy was cut off.
        {name: other[name] for name in chance.sample(files, chance.choice([2, 5, 20]))},
    ][seed % _WAYS]
    return {"played" if play_on(kmk, folder, changed) else "only typed": 1}

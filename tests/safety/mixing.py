"""The campaign of compiled files that are missing, unreadable, or of two builds.

Desktop Python cannot run them, so it runs the shrunk sources that they are made from.
"""

from functools import cache
from random import Random

from kmk_mines_desktop.drive import payload
from kmk_mines_desktop.drive.shrink import shrink
from tests.desk import Desk, changed_keymap
from tests.drive.drives import write

# CircuitPython's answers to an empty file, and to some that are damaged further in.
UNREADABLE = (b"raise ValueError('incompatible .mpy file')", b"raise MemoryError", b"", None)
_WAYS = 5
SEEDS = _WAYS * len(payload.code_to_compile())  # Each file, in each way.
# By slot, since the cells have no names once the module is off: Hyper, two cells, the menu, Hide.
_TOUR = (
    "tap slot:15; wait 1300; hold slot:21 1100; tap slot:15; hold slot:26 400; hold slot:70 400;"
    "wait 300; tap slot:4; tap slot:56; wait 2200"
)


@cache
def builds():
    """This one, and one with a few more names in each file, so that the short ones all shift."""
    sources = payload.code_to_compile()
    later = {name: code + b"AA = AB = _aa = 0\n" for name, code in sources.items()}
    return shrink(sources), shrink(later)


def play_on(kmk, folder, changed):
    """`changed` goes on top of this build, and None is a missing file. Return if Mines ran."""
    drive = changed_keymap(folder)
    files = payload.module_sources() | builds()[0] | changed
    write(drive / "lib/kmk_mines", {name: file for name, file in files.items() if file is not None})
    desk = Desk(kmk, drive=drive).do(_TOUR)
    desk.received()
    assert desk.sim.host.keys_down == []
    assert desk.do("tap A; tap P").received() == [[4], [], [19], []], desk.console
    assert [half.restarts for half in desk.sim.halves.values()] == [0, 0]
    return "Mines is off" not in desk.console


def mix_the_files(kmk, folder, seed):
    chance, later = Random(seed), builds()[1]
    names = sorted(later)
    one, other = names[seed // _WAYS % len(names)], chance.choice([later, payload.module_sources()])
    changed = [
        {one: chance.choice(UNREADABLE)},
        {one: later[one]},
        {one: payload.module_sources()[one]},  # A source hides its compiled file.
        {name: other[name] for name in names[: names.index(one) + 1]},  # A copy was cut off.
        {name: other[name] for name in chance.sample(names, chance.choice([2, 5, 40]))},
    ][seed % _WAYS]
    return {"played" if play_on(kmk, folder, changed) else "only typed": 1}

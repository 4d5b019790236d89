from array import array
from pathlib import Path

from kmk_mines.shared import save
from tests.flash import Flash

SAMPLES = Path(__file__).parent


def stats(desk):
    desk.menu("Stats")
    seen = [desk.below(name) for name in ("Wins", "Losses", "Top level", "Best time")]
    desk.back()
    return seen


def restart(desk, **settings):
    desk.sim.setup.settings |= {f"MINES_{key.upper()}": value for key, value in settings.items()}
    return desk.do("restart").start()


def saved(*fields):
    flash = Flash()
    save.Region(flash, 2048).write(array("H", fields))
    return bytes(flash)

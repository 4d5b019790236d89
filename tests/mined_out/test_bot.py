"""Whole runs through `kmk-mines run`, by a bot that sees only what that prints."""

import pytest

from tests.bot import Bot
from tests.sweeps import first_of

from .walker import Walker

FIGURES = "@ABCD"


def settle(bot, *steps):
    """The view once the figure has arrived and every moment has passed."""
    view = bot.do(*steps)
    while view["rows"] != (view := bot.do("wait 70"))["rows"] or set("".join(view["rows"])) & set(
        "+^ "
    ):
        pass
    return view


def cross(bot):
    view = settle(bot, "wait 300")
    walker = Walker(view["rows"])
    (cell,) = walker.find(FIGURES)
    while True:
        walker.numbers[cell] = FIGURES.index(view["rows"][cell[1]][cell[0]])
        if walker.key in walker.numbers and walker.touches(walker.gate):
            return settle(bot, "tap {},{}".format(*walker.gate))
        cell = min(walker.steps(), key=lambda c: abs(c[0] - cell[0]) + abs(c[1] - cell[1]))
        view = settle(bot, "hold {},{} 5".format(*cell))


RUNS = [(board, stars) for stars in (3, 2, 1) for board in ("split72", "corne")]


@pytest.mark.parametrize(("board", "stars"), first_of(RUNS, 2))
def test_a_bot_finishes_a_run(board, stars):
    x, y = (4 + stars, 2) if board == "split72" else (3 + stars, 1)
    bot = Bot("--board", board, "--seed", stars, "--set", "MINES_GAME=mined_out")
    assert bot.start()["screen"] == "mined_out"
    bot.do(f"tap {x},{y}")
    for _ in range(4):
        assert cross(bot)["controls"]["new"] == "Next"
        bot.do("tap new")
    controls = cross(bot)["controls"]
    assert (controls["counter"], controls["new"]) == ("Won!", "New")
    assert bot.do("tap new", "wait 100")["labels"][f"{x},{y + 1}"] == controls["level"]
    assert bot.reports == []

"""Runs of Mined Out on a known field."""

from tests.desk import Desk

from .fields import lay

FIELD = [
    "..*$*.......",
    "@s.*.....k.G",
    ".$......*...",
]
ALONG = ["0,2", *(f"{x},2" for x in range(1, 8)), "7,1", "8,1"]  # To the key's left.
STARS = {1: "4,1", 2: "5,1", 3: "6,1"}


def title(kmk, **settings):
    """Every field will be FIELD."""
    desk = Desk(kmk, "split42", **{"game": "mined_out", "save": "no"} | settings)

    def stack(grid, count, randrange, board):
        lay(grid, board, FIELD)
        yield

    desk.patch("screens.mined_out.dealer", deal=stack)
    return desk.start()


def run(kmk, stars=1, **settings):
    return title(kmk, **settings).do(f"tap {STARS[stars]}")


def walk(desk, *cells):
    return desk.do(";".join(f"tap {cell}" for cell in cells) + "; wait 1500")


def high_scores(desk):
    return [desk.labels[f"{x},2"] for x in (4, 5, 6)]

from random import Random

import pytest

from .fields import deal
from .survey import COUNTS, survey
from .walker import faults


@pytest.mark.parametrize("grid", COUNTS, ids=str)
def test_fields_are_fair_and_each_star_asks_for_more_thought(grid):
    results = [survey(grid, stars, 200) for stars in (1, 2, 3)]
    assert [result["faulty"] for result in results] == [0, 0, 0]
    assert results[0]["deductions"] < results[1]["deductions"] < results[2]["deductions"]
    assert all(result["walled"] > 0.35 for result in results)


@pytest.mark.parametrize("rows", [3, 4, 5])
def test_every_other_grid_too(rows):
    chance = Random(rows)
    for columns in range(8, 17):
        for stars in (1, 2, 3) * 6:
            count = int(columns * rows * (4 + 2 * stars) / 56 + 0.5)
            assert faults(deal(columns, rows, stars, chance), count) == []


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ("..s.*... @.$.*.kG ..$.*...", "the gate by logic"),
        ("..s..*k* @.$...*G ..$.....", "safe ends"),
        ("..s.*k*. @.$..*.G ..$.....", "the key by logic"),
        ("..s.*.*. @.$k.*.G ..$.....", "no key by zeros"),
        ("..s***k. @.$..... ..$....G", "no gate by zeros"),
    ],
)
def test_the_judge_catches(rows, fault):
    assert fault in faults(rows.split(), 3)

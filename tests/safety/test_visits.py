from collections import Counter

from .visits import come_and_go


def test_the_keyboard_is_given_back_however_a_program_leaves(real_kmk, tmp_path):
    counts = sum((come_and_go(real_kmk, tmp_path, seed, 4) for seed in range(4)), Counter())
    assert counts["closed by watch ms"] and counts["closed by setup ms"]
    assert all(counts[way] for way in ("ended", "suspended", "page closed", "cut off mid-word"))

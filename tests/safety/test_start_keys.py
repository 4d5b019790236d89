from collections import Counter

from .start_keys import try_the_start_keys


def test_each_try_is_either_a_game_or_typing(real_kmk, tmp_path):
    counts = sum((try_the_start_keys(real_kmk, tmp_path, seed, 4) for seed in (0, 1, 7)), Counter())
    assert counts["started"] and counts["typed"]


def test_so_it_is_on_an_older_kmk(older_kmk, tmp_path):
    assert try_the_start_keys(older_kmk, tmp_path, 2, 2)["events"]

import pytest

from .mixing import SEEDS, UNREADABLE, mix_the_files, play_on


def test_one_whole_build_plays(stand_in, tmp_path):
    assert play_on(stand_in, tmp_path, {})


# A keymap imports it before there is a guard.
@pytest.mark.parametrize("damage", UNREADABLE)
def test_it_types_without_the_resident_unit(stand_in, tmp_path, damage):
    assert not play_on(stand_in, tmp_path, {"resident.py": damage})


@pytest.mark.parametrize("seed", range(0, SEEDS, 23))
def test_it_types_on_a_mix_of_builds(real_kmk, tmp_path, seed):
    assert mix_the_files(real_kmk, tmp_path, seed)

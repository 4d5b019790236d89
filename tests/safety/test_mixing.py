import pytest

from .mixing import SEEDS, UNREADABLE, mix_the_files, play_on


def test_one_whole_build_plays(stand_in, tmp_path):
    assert play_on(stand_in, tmp_path, {})


# A keymap imports these before there is a guard.
@pytest.mark.parametrize("name", ["module.py", "guard.py", "core/__init__.py", "layout.py"])
@pytest.mark.parametrize("damage", UNREADABLE)
def test_it_types_without_the_first_files(stand_in, tmp_path, name, damage):
    assert not play_on(stand_in, tmp_path, {name: damage})


@pytest.mark.parametrize("seed", range(0, SEEDS, 47))
def test_it_types_on_a_mix_of_builds(real_kmk, tmp_path, seed):
    assert mix_the_files(real_kmk, tmp_path, seed)

import pytest

from .sessions import FOLDER, SESSIONS, play


@pytest.mark.parametrize("name", SESSIONS)
def test_a_session_goes_as_it_was_recorded(stand_in, name):
    recorded = (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    for step, (line, expected) in enumerate(zip(play(stand_in, name), recorded, strict=True)):
        assert line == expected, f"step {step}"

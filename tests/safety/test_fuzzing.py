import pytest

from .fuzzing import FUZZERS


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("fuzz", FUZZERS)
def test_bad_input_does_no_harm(kmk, tmp_path, fuzz, seed):
    assert fuzz(kmk, tmp_path, seed)

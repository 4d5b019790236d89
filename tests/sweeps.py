"""A long sweep gives `make test` a seeded sample of its cases, and `make campaigns` the rest."""

import zlib

import pytest


def sampled(cases, share):
    """About one in `share`, by the case's own text, so that a new case moves no other."""
    return [
        pytest.param(
            *(case if isinstance(case, tuple) else [case]),
            marks=[pytest.mark.long] if zlib.crc32(repr(case).encode()) % share else [],
        )
        for case in cases
    ]

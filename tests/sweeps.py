"""A long sweep gives `make test` a seeded sample of its cases, and `make campaigns` the rest."""

import zlib

import pytest


def first_of(cases, count=1):
    return [_case(case, index < count) for index, case in enumerate(cases)]


def sampled(cases, share):
    return [_case(case, is_sampled(case, share)) for case in cases]


def is_sampled(case, share):
    """About one in `share`, by the case's own text, so that a new case moves no other."""
    return zlib.crc32(repr(case).encode()) % share == 0


def _case(values, is_in_the_sample):
    values = values if isinstance(values, tuple) else [values]
    return pytest.param(*values, marks=[] if is_in_the_sample else [pytest.mark.long])

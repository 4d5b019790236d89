import gc
import os
from functools import cache

import pytest

from kmk_mines_desktop.builder.linked import module_sources
from kmk_mines_desktop.builder.linker import code_files
from kmk_mines_desktop.circuitpy.versions import USUAL
from kmk_mines_desktop.paths import STAND_IN
from kmk_mines_desktop.sim.kmk_source import HOW_TO_GET, KmkSource, find_kmk
from kmk_mines_desktop.sim.language import compile_file
from tests.older_kmk import COMMITS, kmk_at
from tests.releases import RELEASES, extract_a_release
from tests.sweeps import is_sampled


def pytest_report_header():
    return f"KMK: the stand-in, and {find_kmk() if find_kmk().is_real else 'no real KMK'}"


@pytest.hookimpl(tryfirst=True)  # Before `-m` chooses.
def pytest_collection_modifyitems(items):
    """Where a test runs on real KMK, its twin on the stand-in checks only the stand-in."""
    for item in items if find_kmk().is_real else ():
        is_a_twin = hasattr(item, "callspec") and item.callspec.params.get("kmk") == "stand_in"
        if is_a_twin and not is_sampled(item.nodeid, 10):
            item.add_marker(pytest.mark.long)


@pytest.fixture(scope="session", autouse=True)
def without_wasted_time():
    # Or each rehearsal's process compiles them.
    for name, source in code_files(module_sources()).items():
        compile_file(source, f"/kmk_mines/{name}", USUAL)
    gc.freeze()  # Every keyboard is cyclic garbage, so full collections are many.
    gc.set_threshold(20_000)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", os.fstat)  # No test can tell what has reached the disk.
        yield


@pytest.fixture(scope="session")
def real_kmk():
    if not find_kmk().is_real:
        pytest.skip(f"needs real KMK: {HOW_TO_GET.split(', or')[0]}, or set KMK_PATH")
    return find_kmk()


@pytest.fixture(scope="session")
def stand_in():
    return KmkSource(STAND_IN)


@pytest.fixture(scope="session")
def kmk_by_commit(real_kmk, tmp_path_factory):
    return cache(lambda commit: kmk_at(commit, real_kmk, tmp_path_factory.mktemp(commit)))


@pytest.fixture(scope="session")
def release_by_commit(tmp_path_factory):
    return cache(lambda commit: extract_a_release(commit, tmp_path_factory.mktemp(commit)))


@pytest.fixture(params=RELEASES)
def release(request, release_by_commit):
    return release_by_commit(request.param)


@pytest.fixture(params=COMMITS)
def older_kmk(request, kmk_by_commit):
    return kmk_by_commit(request.param)


@pytest.fixture(params=[*COMMITS, "newest"])
def any_kmk(request, real_kmk, kmk_by_commit):
    return real_kmk if request.param == "newest" else kmk_by_commit(request.param)


@pytest.fixture(params=["stand_in", "real_kmk"])
def kmk(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=["split72", "split42"])
def board(request):
    return request.param


@pytest.fixture(params=["left", "right"])
def usb(request):
    return request.param

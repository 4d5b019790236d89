"""The release, through the code of circup and of Adafruit's build tools. GitHub is a mock."""

import shutil
from importlib import import_module
from unittest.mock import patch

import pytest
from click.testing import CliRunner

from kmk_mines import __version__
from kmk_mines_desktop.builder.bundle import write_circup_bundle
from kmk_mines_desktop.builder.module import (
    Build,
    module_files,
)
from kmk_mines_desktop.circuitpy.folders import inside, read_folder
from kmk_mines_desktop.paths import MODULE, SHIPPED

from .drives import BOOT_LOG, edit, plug_in, succeed, write

REPOSITORY = "https://github.com/someone/kmk-mines"
CIRCUITPYTHON = "https://github.com/adafruit/circuitpython"


@pytest.fixture(scope="module")
def circup_commands(tmp_path_factory):
    """Importing circup makes folders in the user's home."""
    home = tmp_path_factory.mktemp("circup")
    write(home, {"bundle_config.json": "{}"})  # In place of Adafruit's bundles.
    with (
        patch("appdirs.user_data_dir", return_value=str(home)),
        patch("appdirs.user_log_dir", return_value=str(home)),
    ):
        return import_module("circup").main


@pytest.fixture(scope="module")
def zips(tmp_path_factory):
    return write_circup_bundle(tmp_path_factory.mktemp("dist"))


@pytest.fixture
def circup(circup_commands, zips, drive, requests_mock, monkeypatch):
    """With the bundle added. A request that the mock does not know is an error."""
    monkeypatch.setattr("update_checker.update_check", lambda *arguments: None)
    monkeypatch.chdir(drive.parent)
    for repository, tag in (REPOSITORY, __version__), (CIRCUITPYTHON, "9.0.0"):
        latest = {"Location": f"{repository}/releases/tag/{tag}"}
        requests_mock.head(f"{repository}/releases/latest", status_code=302, headers=latest)
    requests_mock.get(REPOSITORY)
    assets = f"{REPOSITORY}/releases/download/{__version__}"
    requests_mock.get(f"{assets}/kmk-mines-11.x-mpy-{__version__}.zip", status_code=404)
    for file in zips:
        size = {"Content-Length": str(file.stat().st_size)}
        requests_mock.get(f"{assets}/{file.name}", content=file.read_bytes(), headers=size)

    def run(*arguments):
        arguments = ["--path", str(drive), *arguments]
        result = CliRunner().invoke(circup_commands, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output

    assert "invalid" not in run("bundle-add", "someone/kmk-mines")
    return run


def module_on(drive):
    return inside("lib", read_folder(drive / "lib"))


@pytest.mark.parametrize(
    "version, flags, compiled",
    [("9.2.8", [], True), ("10.2.1", [], True), ("9.2.8", ["--py"], False), ("11.0.0", [], False)],
)
def test_circup_writes_what_install_would(circup, drive, version, flags, compiled):
    write(drive, {"boot_out.txt": BOOT_LOG.format(version)})
    circup("install", "kmk_mines", *flags)
    assert module_on(drive) == module_files(Build(compiled))
    assert f"kmk_mines=={__version__}" in circup("freeze")


def test_it_plays_and_install_takes_the_files_for_its_own(circup, drive, stand_in):
    circup("install", "kmk_mines")
    edit(drive / "main.py", "\tkeyboard.go", "\tkeyboard.modules.append(Mines())\n\tkeyboard.go")
    edit(drive / "main.py", "import board", "from kmk_mines import Mines\nimport board")
    assert plug_in(stand_in, drive).start().screen == "mines"
    succeed("install", drive, "--no-rehearsal")
    assert not (drive / "kmk_mines.kept").exists()
    assert "up to date" in circup("list")


def test_an_older_module_is_updated(circup, drive):
    succeed("install", drive, "--no-rehearsal")
    edit(drive / "lib/kmk_mines/__init__.py", __version__, "0.1.9")
    assert "0.1.9" in circup("list")
    circup("update", "--all")
    assert module_on(drive) == module_files(Build(compiled=True))


def test_upgrade_replaces_sources_with_compiled_files(circup, drive):
    write(drive, {"lib/kmk_mines/__init__.py": "", "lib/kmk_mines/module.py": ""})
    circup("install", "--upgrade", "kmk_mines")
    assert module_on(drive) == module_files(Build(compiled=True))


def test_the_build_tools_find_the_module_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *names, **options: tmp_path)
    build = import_module("circuitpython_build_tools.build")
    monkeypatch.setattr(build, "version_string", lambda *path, **options: "9.9.9")  # It asks git.
    clone = tmp_path / "clone"
    not_in_a_clone = shutil.ignore_patterns(".*", "__pycache__", "node_modules", "dist")
    shutil.copytree(SHIPPED, clone, ignore=not_in_a_clone)
    build.library(str(clone), tmp_path / "bundle/lib", ["adafruit_"])
    built = set(read_folder(tmp_path / "bundle/lib"))
    assert built == {f"kmk_mines/{name}" for name in read_folder(MODULE)}
    assert "kmk_mines/data/screens.sheet" in built

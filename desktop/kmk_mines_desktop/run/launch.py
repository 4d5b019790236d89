"""Turns the options that `play` and `run` share into a booted simulator."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import click

from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.run.nvm_file import NvmFile
from kmk_mines_desktop.sim.drive import Drive
from kmk_mines_desktop.sim.kmk_source import find_kmk
from kmk_mines_desktop.sim.simulator import Setup, Simulator


@dataclass(frozen=True)
class Options:
    board: str | None
    drive: Path | None
    kmk: Path | None
    usb: str
    one_way: bool
    seed: int | None
    settings: tuple[str, ...]
    nvm: Path | None


def launch(
    options: Options, console: Callable[[bytes], None], nvm: NvmFile | None = None
) -> tuple[Simulator, NvmFile]:
    """`nvm` stands in for the one that the options name."""
    if options.board and options.drive:
        raise UserError("give --board or --drive, not both")
    settings = dict(map(_parse_setting, options.settings))
    kmk = find_kmk(options.kmk, options.drive)
    drive = Drive.from_folder(options.drive, kmk) if options.drive else Drive.shipped(kmk)
    if drive.has_another_release:
        drive.use_our_module()
        _note("the drive's kmk_mines is not this program's, so this program's own copy stands in")
    board = {"MINES_BOARD": options.board} if options.board else {}
    nvm = nvm or NvmFile(options.nvm)
    setup = Setup(drive, options.usb, options.one_way, options.seed, settings | board, nvm.memory)
    simulator = Simulator(setup, console)
    _note(f"running on {kmk}")
    if drive.lacks_module:
        _note("the drive has no kmk_mines folder, so this program's own copy stands in")
    if not simulator.usb.chip.options.console:
        _note("boot.py switches the serial console off")
    for key in sorted(settings.keys() - simulator.usb.chip.settings.asked):
        _note(f"--set {key} has no effect: nothing on this keyboard reads it")
    return simulator, nvm


def _parse_setting(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals or not key.strip():
        raise UserError(f"--set needs KEY=VALUE, not '{text}'")
    return key.strip(), value.strip()


def _note(text: str) -> None:
    click.echo(f"kmk-mines: {text}", err=True)

"""The `kmk-mines` command."""

import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from kmk_mines_desktop.builder.linked import with_source_lines
from kmk_mines_desktop.doctor import examine
from kmk_mines_desktop.doctor.proof import plan_and_rehearse
from kmk_mines_desktop.doctor.worker import with_rehearsals
from kmk_mines_desktop.drive import advice
from kmk_mines_desktop.drive.install import Request, plan_install
from kmk_mines_desktop.drive.mounts import open_volume
from kmk_mines_desktop.drive.payload import LAYOUTS
from kmk_mines_desktop.drive.runner import alone_on, run_plan
from kmk_mines_desktop.drive.uninstall import plan_uninstall
from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.monitor.own_results import own_companion
from kmk_mines_desktop.own_command import as_typed, say
from kmk_mines_desktop.run.console_stream import ConsoleStream
from kmk_mines_desktop.run.launch import Options, launch
from kmk_mines_desktop.run.script import Player
from kmk_mines_desktop.run.script_file import read_lines
from kmk_mines_desktop.setup.page import SetupPage
from kmk_mines_desktop.setup.saving import MountedDrive
from kmk_mines_desktop.show.report import as_text, take_report
from kmk_mines_desktop.sim.hardware import BOARDS
from kmk_mines_desktop.watch.connection import Connection
from kmk_mines_desktop.watch.page import WatchPage
from kmk_mines_desktop.watch.port import PortFinder
from kmk_mines_desktop.watch.text import watch_in_text

_PROBLEMS_FOUND = 1
_WRONG_CALL = 2
_INTERRUPTED = 130
_PATH = click.Path(path_type=Path)
_BOARD = click.Choice(BOARDS, case_sensitive=False)
_SIDE = click.Choice(("left", "right"), case_sensitive=False)
_DRIVE = click.argument("drive", type=_PATH, required=False)
_DRY_RUN = click.option("--dry-run", is_flag=True, help="Show the changes, and make none.")
_DEVICE = click.option("--device", metavar="PATH", help="The keyboard's serial port.")
_PORT = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The page's. The default is 8765, or any free port if that is taken.",
)
_NO_BROWSER = click.option("--no-browser", is_flag=True, help="Only print the address.")
_SHARED_OPTIONS = (
    click.option("--board", type=_BOARD, help="A shipped keyboard. The default is split72."),
    click.option(
        "--drive", type=_PATH, metavar="DIR", help="Run this drive's code. It is only read."
    ),
    click.option("--kmk", type=_PATH, metavar="DIR", help="A checkout of KMK."),
    click.option("--usb", type=_SIDE, default="left", help="The half with the USB cable."),
    click.option("--one-way", is_flag=True, help="Nothing reaches the half without USB."),
    click.option("--seed", type=int, metavar="N", help="Deal the same boards every time."),
    click.option(
        "--set", "settings", multiple=True, metavar="KEY=VALUE", help="Override settings.toml."
    ),
    click.option("--nvm", type=_PATH, metavar="FILE", help="Keep the USB half's nvm in this file."),
)


def _shared_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_SHARED_OPTIONS):
        command = option(command)
    return command


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kmk-mines")
def commands() -> None:
    """Minesweeper on the keycaps of a KMK keyboard: install it, watch it, simulate it."""


@commands.command()
@_shared_options
@_PORT
@_NO_BROWSER
@click.option(
    "--serial", type=_PATH, metavar="PATH", help="Make this a link to its console, for `watch`."
)
def play(port: int | None, no_browser: bool, serial: Path | None, **options: Any) -> None:
    """Show a simulated keyboard in a browser. Without --nvm, its save is in your data folder."""
    from kmk_mines_desktop.web.live import LiveKeyboard
    from kmk_mines_desktop.web.own_save import OwnSave
    from kmk_mines_desktop.web.server import serve  # Slow to import, and `run` has no use for it.

    nvm = None if options["nvm"] else OwnSave()
    companion = None if serial else own_companion()  # Or `watch` would find each result taken.
    keyboard = partial(LiveKeyboard, Options(**options), serial, nvm, companion)
    serve("play", keyboard, port, not no_browser)


@commands.command()
@_DEVICE
@_PORT
@_NO_BROWSER
@click.option("--text", is_flag=True, help="Stay in the terminal.")
def watch(device: str | None, port: int | None, no_browser: bool, text: bool) -> None:
    """Play on your own keyboard, and see the game on this computer."""
    from kmk_mines_desktop.web.server import serve

    connection = _connect(device)
    if text:
        watch_in_text(connection, own_companion())
    else:
        serve("watch", lambda: WatchPage(connection, say, own_companion()), port, not no_browser)


@commands.command()
@_DRIVE
@_DEVICE
@_PORT
@_NO_BROWSER
def setup(drive: Path | None, device: str | None, port: int | None, no_browser: bool) -> None:
    """Teach Mines the rows and the LEDs by pressing keys. It writes mines_layout.py."""
    from kmk_mines_desktop.web.server import serve

    destination = MountedDrive(open_volume(drive).root)
    destination.require_writable()
    connection = _connect(device)
    serve("setup", lambda: SetupPage(connection, say, destination), port, not no_browser)


def _connect(device: str | None) -> Connection:
    finder = PortFinder(device)
    finder.ask_if_several()
    return Connection(finder.open)


@commands.command()
@click.argument("file")
@_shared_options
@click.option("--json", "as_json", is_flag=True, help="Print each `show` as one line of JSON.")
def run(file: str, as_json: bool, **options: Any) -> None:
    """Play a key script on a virtual clock. FILE may be - for standard input.

    \b
    Steps, one a line:
      down KEY, up KEY, tap KEY, hold KEY MS, turn KNOB CLICKS, wait MS, restart, show, png FILE
    KEY is a cell X,Y, or hide, counter, level, new, menu, slot:N, or a KMK name such as HYPR.
    """
    lines = read_lines(file)
    simulator, nvm = launch(Options(**options), ConsoleStream().write)

    def show() -> None:
        nvm.save()
        report = take_report(simulator)
        click.echo(json.dumps(report) if as_json else as_text(report))

    try:
        Player(simulator, show).play(lines, "standard input" if file == "-" else file)
    finally:
        nvm.save()


@commands.command()
@_DRIVE
@click.option("--board", type=_BOARD, help="Set up a shipped keyboard, on a drive with no keymap.")
@click.option(
    "--layout",
    type=click.Choice(LAYOUTS, case_sensitive=False),
    help="Use this grid, in place of the one that the module works out.",
)
@click.option("--side", type=_SIDE, help="With --board: which half this is.")
@click.option(
    "--kmk", type=_PATH, metavar="DIR", help="KMK, to copy with --board or else to rehearse on."
)
@click.option("--source", is_flag=True, help="Install .py files in place of compiled ones.")
@click.option("--no-rehearsal", is_flag=True, help="Run none of the drive's code.")
@_DRY_RUN
def install(drive: Path | None, dry_run: bool, no_rehearsal: bool, **options: Any) -> None:
    """Put Mines on a CIRCUITPY drive, or upgrade it. Without DRIVE, find the mounted one.

    It first tries the change in the simulator, which runs the drive's code on this computer.
    """
    volume, request = open_volume(drive), Request(**options)
    with alone_on(volume):
        plan = plan_install(volume, request)
        if no_rehearsal:
            plan.notes += advice.from_reading(volume, request.board, request.side)
        else:
            plan.check()
            say("Rehearsing: this runs the keymap on this computer. --no-rehearsal does not.")
            proof = with_rehearsals(plan_and_rehearse(volume, request))
            plan = proof.plan
            plan.notes += proof.closing_notes(request)
        run_plan(plan, dry_run, "Mines is up to date.")


@commands.command()
@_DRIVE
@_DRY_RUN
def uninstall(drive: Path | None, dry_run: bool) -> None:
    """Take Mines off a drive, and keep your own edits."""
    with alone_on(volume := open_volume(drive)):
        run_plan(plan_uninstall(volume), dry_run, "There is nothing to remove.")


@commands.command()
@_DRIVE
@click.option("--kmk", type=_PATH, metavar="DIR", help="Try the keymap on this KMK instead.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option(
    "--traceback", metavar="FILE", help="Only print this text from the console, with source lines."
)
def doctor(drive: Path | None, kmk: Path | None, as_json: bool, traceback: str | None) -> None:
    """Check a drive, and say how to fix it. This runs the drive's code on this computer."""
    if traceback:
        click.echo("".join(map(with_source_lines, read_lines(traceback))), nl=False)
        return
    findings = with_rehearsals(examine(open_volume(drive), kmk))
    click.echo(json.dumps(findings.as_json(as_typed)) if as_json else as_typed(str(findings)))
    if findings.problems:
        sys.exit(_PROBLEMS_FOUND)


def main() -> None:
    try:
        commands(prog_name="kmk-mines", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(_WRONG_CALL)
    except click.ClickException as error:
        _fail(error.format_message())
    except UserError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except RecursionError:
        _fail("a file or a folder on the drive is nested too deeply")
    except click.Abort:
        sys.exit(_INTERRUPTED)


def _fail(message: str) -> None:
    say(f"kmk-mines: error: {message}", err=True)
    sys.exit(_WRONG_CALL)

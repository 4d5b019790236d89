import traceback

from kmk_mines_desktop.sim.chip import running


def format_exception(error: BaseException, *legacy: object) -> list[str]:
    """Only the drive's own frames, as on a board."""
    drive = running().drive
    frames = [f for f in traceback.extract_tb(error.__traceback__) if drive.find(f.filename)]
    return [
        "Traceback (most recent call last):\n",
        *(f'  File "{f.filename[1:]}", line {f.lineno}, in {f.name}\n' for f in frames),
        *traceback.format_exception_only(error),
    ]


def print_exception(error: BaseException, *legacy: object) -> None:
    running().print(*format_exception(error), sep="", end="")

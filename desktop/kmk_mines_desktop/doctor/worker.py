"""Runs a keymap in a process that can change no file, and that ends when its command does."""

import faulthandler
import multiprocessing
import os
import sys
import threading
from multiprocessing.connection import wait
from typing import Any, TypeVar

from kmk_mines_desktop.doctor.rehearsal import Rehearsal, Rehearsing, Trial, rehearse

PATIENCE_SECONDS = 30
_Result = TypeVar("_Result")
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_REFUSED = (
    *("os.ch", "os.exec", "os.fork", "os.kill", "os.link", "os.mkdir", "os.posix_spawn"),
    *("os.remove", "os.rename", "os.rmdir", "os.setxattr", "os.spawn", "os.startfile"),
    *("os.symlink", "os.system", "os.truncate", "os.utime", "shutil.", "socket.", "subprocess."),
)


def with_rehearsals(work: Rehearsing[_Result]) -> _Result:
    try:
        trial = next(work)
        while True:
            trial = work.send(_run_apart(trial))
    except StopIteration as end:
        result: _Result = end.value
        return result
    finally:
        work.close()


def _run_apart(trial: Trial) -> Rehearsal:
    with multiprocessing.Pool(1, _confine, (PATIENCE_SECONDS,)) as pool:
        try:
            return pool.apply_async(rehearse, (trial,)).get(PATIENCE_SECONDS)
        except multiprocessing.TimeoutError:
            return trial.given_up(f"it is still busy booting after {PATIENCE_SECONDS} s")


def _confine(seconds: float) -> None:
    threading.Thread(target=_end_with_the_command, daemon=True).start()
    # That thread needs Python to run, and one huge calculation can keep it from doing so.
    faulthandler.dump_traceback_later(seconds + 5, file=os.open(os.devnull, os.O_WRONLY), exit=True)
    sys.dont_write_bytecode = True
    sys.addaudithook(_refuse_changes)


def _end_with_the_command() -> None:
    if command := multiprocessing.parent_process():
        wait([command.sentinel])
        os._exit(1)


def _refuse_changes(event: str, arguments: tuple[Any, ...]) -> None:
    if event.startswith(_REFUSED) or event == "open" and arguments[2] & _WRITING:
        raise PermissionError(f"a rehearsal changes nothing on this computer ({event})")

"""The campaign of faults: an error at every call that the module makes, on either half.

One keyboard goes through every screen. At each call that is new, the process forks. The copy
raises the error there, and must go on typing.
"""

import os
import sys
import traceback
import zlib
from collections import Counter

from kmk_mines_desktop.sim.chip import running
from tests.desk import Desk

# The built-in functions that allocate much or reach a device.
_BUILT_INS = {"read", "readinto", "seek", "decompress", "crc32", "append", "format", "split"}
_VITAL = {"resident/guard.py", "resident/gate.py", "shared/seal.py", "split/link/link.py"}
# Far keys have no other way, so these cannot fail for good. They allocate nothing.
_THE_WIRE = {("split/one_wire/caller.py", name) for name in ("_send", "write")}
_REACHED = {"shared/save.py", "resident/units.py", "screens/menu.py", "screens/mined_out/dealer.py"}


class _Injected(BaseException):
    """Ends the tour in a copy."""


def tour(layout):
    columns, rows = layout.columns, layout.rows
    layer_key = "slot:28" if rows > 3 else "counter"
    middle, y = columns // 2, rows - 2
    tab = [f"tap {middle - 4 + index},0" for index in range(8)]
    return [
        *("wait 100", "tap A", "tap P", "down LSFT", "tap A", "up LSFT", f"hold {layer_key} 100"),
        *("wait 1200", "tap HYPR", "wait 1500", "hold HYPR 1100", "hold 11,0 400", "tap 1,1"),
        *("wait 300", "hold counter 400", *(f"hold {x},2 2" for x in range(columns))),
        *("wait 1100", "tap new", "tap menu", tab[1], f"tap {middle},{y}", tab[3]),
        *(f"tap {middle},{y}", tab[4], tab[5], tab[0], f"tap {middle},{y}", "wait 100"),
        *(f"hold {middle + 1},{y} 300", f"tap {middle - 1},{y}", "wait 100", "hold 5,0 400"),
        *(f"hold {x},{y} 2" for x in range(4) for y in (*range(rows), 1, 0)),
        *("wait 700", "tap hide", "tap A", "wait 1500"),
    ]


def inject_everywhere(kmk, board, style, share=1):
    """Try one call in `share`, and ten times as many in the vital files.

    Return how many faults were tried, and those that stopped typing.
    """
    counts, failures, seen = Counter(), [], set()
    fault = None  # In a copy: the call, and its error.

    def watch(frame, event, function):
        nonlocal fault
        site = _site(frame, event, function)
        if fault and site == fault[0]:
            raise fault[1]
        if fault or not site or site in seen:
            return
        seen.add(site)
        if zlib.crc32(repr(site).encode()) % (-(-share // 10) if site[1] in _VITAL else share):
            return
        errors = RuntimeError("injected"), MemoryError("injected")
        for error in errors[:1] if site[1::2] in _THE_WIRE else errors:
            if not (child := os.fork()):
                fault = site, error
                sys.unraisablehook = (
                    id  # CPython closes a dropped generator, and the watch sees it.
                )
                raise error
            counts["faults"] += 1
            if os.waitpid(child, 0)[1]:
                failures.append(f"{error!r} at {site}")

    def wait(ms):
        for _ in range(ms):
            # Raising ends the watch. Only a MemoryError comes again, every time.
            sys.setprofile(None if fault and not isinstance(fault[1], MemoryError) else watch)
            pass_time(1)
            sys.setprofile(None)
        if fault and not checking:
            raise _Injected

    desk = Desk(kmk, board, oled=True, idle_style=style, save="yes")
    checking, pass_time, desk.sim.wait = False, desk.sim.wait, wait
    try:
        desk.do(";".join(tour(desk.grid)))
    except _Injected:
        checking = True
        _check_and_exit(desk)
    finally:
        if fault:
            traceback.print_exc()
            os._exit(1)
    assert "Traceback" not in desk.console
    mirror = {"split/receiver.py"} if desk.stage.mirror else set()
    assert {file for _, file, _, _ in seen} >= _VITAL | _REACHED | mirror
    return counts["faults"], failures


def _site(frame, event, function):
    """A call from the module: the half, the file, the line and what is called."""
    if event == "call":
        caller, name = frame.f_back, frame.f_code.co_name
        if (
            frame.f_code.co_filename.lstrip("/").startswith("kmk/")
            or "stand_in" in frame.f_code.co_filename
        ):
            return None  # KMK's own faults are KMK's.
    elif event == "c_call" and function.__name__ in _BUILT_INS:
        caller, name = frame, function.__name__
    else:
        return None
    file = caller.f_code.co_filename
    if "lib/kmk_mines/" not in file:
        return None
    return running().host is not None, file.partition("kmk_mines/")[2], caller.f_lineno, name


def _check_and_exit(desk):
    sim = desk.sim
    for slot in range(len(sim.keys)):
        sim.switch(slot, False)
    if desk.do("wait 100").loop and desk.gate.seal:
        desk.do(f"tap slot:{desk.grid.hide}")  # The game has survived.
    desk.do("wait 100").received()
    assert sim.host.keys_down == []
    assert desk.do("tap A; tap P").received() == [[4], [], [19], []]
    assert [half.restarts for half in sim.halves.values()] == [0, 0]
    os._exit(0)


def break_method(owner, name, error):
    def fail(*arguments):
        raise error

    setattr(owner, name, fail)

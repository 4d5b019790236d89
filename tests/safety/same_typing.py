"""The campaign in which no game starts: random keys, with and without Mines."""

from collections import Counter
from itertools import groupby
from random import Random

from tests.desk import Desk

from .busy_keymap import BUSY_SLOTS, FIRST_WRAP_MS, HYPER_KEY, MINES_KEY, busy_drive

_SLOTS = BUSY_SLOTS * 2 + [slot for slot in range(72) if slot not in (MINES_KEY, 51)]
_PAUSES_MS = (20, 60, 150, 320)
_ABSENCES_MS = (1100, 1100, 5000, 1_300_000, 3 * 86_400_000)
SHORT_ABSENCES_MS = (1100, 5000)  # Some older KMKs would catch up on every step of the mouse.
_MOST_CALLS_A_PASS = 10_000


class KmkHangs(BaseException):  # KMK would catch an Exception.
    """Older combos can hand a key back to themselves for ever, without Mines."""


def compare_typing(kmk, folder, seed, events, absences_ms=_ABSENCES_MS):
    """Return how many reports there were."""
    reports = [
        _type(kmk, folder, seed, events, with_mines, absences_ms) for with_mines in (False, True)
    ]
    assert reports[1] == reports[0], f"seed {seed}"
    return len(reports[0][0]) + reports[0][1]


def _type(kmk, folder, seed, events, with_mines, absences_ms):
    chance = Random(seed)
    drive = busy_drive(folder, chance, with_mines)
    style, usb = (
        chance.choice(["pulse", "jitter", "eden", "none"]),
        chance.choice(["left", "right"]),
    )
    desk = Desk(kmk, drive=drive, usb=usb, idle_style=style).allow_long_jumps()
    sim, down, hyper_since = desk.sim, [], 0
    for half in sim.halves.values():
        # Time on a bus would move a key across a hold-tap's deadline. The benchmark measures it.
        half.chip.block_until = lambda time_us: None
        half.chip.uptime_offset_ms -= half.chip.uptime_ms
        if not with_mines:
            _watch_for_a_hang(sim, half.keyboard)
    sim.jump(FIRST_WRAP_MS - chance.randrange(3000))
    for _ in range(events):
        if HYPER_KEY in down and sim.ms - hyper_since > 500:  # Or a game might start.
            slot = HYPER_KEY
        elif len(down) > chance.randrange(4):
            slot = chance.choice(down)
        else:
            slot = HYPER_KEY if chance.random() < 0.05 else chance.choice(_SLOTS)
        (down.remove if slot in down else down.append)(slot)
        hyper_since = sim.ms if slot == HYPER_KEY else hyper_since
        sim.switch(slot, slot in down)
        sim.wait(chance.choice((1, 1, 2, 3)))
        if not down and chance.random() < 0.1:
            # Where KMK has left the mouse moving, it would catch up on every step of it.
            moving = any(getattr(module, "_movement", 0) for module in sim.usb.keyboard.modules)
            sim.jump(min(chance.choice(absences_ms), 1100 if moving else 1 << 29))
            sim.wait(chance.choice((3, 40, 130)))
        elif chance.random() < 0.3:
            sim.jump(chance.choice(_PAUSES_MS))
    assert "Traceback" not in desk.console
    assert not with_mines or desk.leader, "it never went idle"
    reports, others = desk.do("wait 20").sim.host.collect()
    # KMK keeps its keys in a set, and sends them again if their order changes, which is chance.
    return [keys for keys, _ in groupby(reports)], others


def _watch_for_a_hang(sim, keyboard):
    process, calls = keyboard.pre_process_key, Counter()

    def count_and_process(*arguments):
        calls[sim.ms] += 1
        if calls[sim.ms] > _MOST_CALLS_A_PASS:
            raise KmkHangs
        process(*arguments)

    keyboard.pre_process_key = count_and_process

"""The campaign in which no game starts: the same reports at the same times as plain KMK."""

from collections import Counter
from random import Random

from kmk_mines_desktop.sim.knobs import find_knobs
from tests.desk import Desk

from .busy_keymap import BUSY_SLOTS, FIRST_WRAP_MS, HIDE, HYPER_KEY, MINES_KEY, NEW, busy_drive

_SLOTS = BUSY_SLOTS * 2 + [slot for slot in range(72) if slot not in (MINES_KEY, 51)]
_SHIFT_SLOTS = (2, 42, 55)
_START_SLOTS = (HYPER_KEY, HIDE, NEW)
# Each way to start: its setting, and a keymap with hold-taps and combos on all of its keys.
_ON_THE_START_KEYS = f"""
base[{HIDE}], base[{NEW}] = KC.HT(KC.ESC, KC.LSFT), KC.HT(KC.ENT, KC.RSFT, prefer_hold=False)
combos.combos.append(Chord((base[{HYPER_KEY}], KC.U), KC.N1))
combos.combos.append(Chord((base[{HIDE}], base[{NEW}]), KC.N2))
"""
_WITHOUT_HYPER = f"base[{HYPER_KEY}] = base[{MINES_KEY}] = keyboard.keymap[1][51] = KC.Y\n"
_IN_THE_LAYOUT = f"keyboard.mines_layout.start = {HIDE}, {NEW}\n"
_STARTS = (
    ("hyper", ""),
    ("hyper", _ON_THE_START_KEYS),
    ("hyper", _WITHOUT_HYPER + _ON_THE_START_KEYS),
    ("hyper", _WITHOUT_HYPER + _IN_THE_LAYOUT + _ON_THE_START_KEYS),
    ("thumbs", _ON_THE_START_KEYS),
)
_PAUSES_MS = (20, 60, 150, 320)
_ABSENCES_MS = (1100, 1100, 5000, 1_300_000, 3 * 86_400_000)
SHORT_ABSENCES_MS = (1100, 5000)  # Some older KMKs would catch up on every step of the mouse.
_BOOT_MS = 20  # It takes longer with Mines, which the benchmark measures.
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
    start, keymap = _STARTS[seed % len(_STARTS)]
    drive = busy_drive(folder, chance, with_mines, keymap)
    style, usb = (
        chance.choice(["pulse", "jitter", "eden", "none"]),
        chance.choice(["left", "right"]),
    )
    desk = Desk(kmk, drive=drive, usb=usb, idle_style=style, start=start).allow_long_jumps()
    sim, down, pressed_at = desk.sim, [], {}
    reports, from_idle = _Timed(sim), 0
    sim.host.reports = reports
    _make_buses_instant(sim)
    for half in sim.halves.values():
        half.chip.uptime_offset_ms -= half.chip.uptime_ms
        if not with_mines:
            _watch_for_a_hang(sim, half.keyboard)
    sim.jump(FIRST_WRAP_MS - chance.randrange(3000))
    is_idle, could_start = False, {*_START_SLOTS, *_SHIFT_SLOTS}
    knob_chance = Random(seed)
    for event in range(events):
        if knob_chance.random() < 0.2:
            find_knobs([sim.usb])[0].step(event // 200 % 2 == 0)
        overdue = [s for s in down if s in could_start and sim.ms - pressed_at[s] > 500]
        if overdue:  # Or a game might start.
            slot = overdue[0]
        elif len(down) > chance.randrange(4):
            slot = chance.choice(down)
        else:
            is_a_try = chance.random() < (0.6 if is_idle or set(down) & {HIDE, NEW} else 0.05)
            slot = chance.choice(_START_SLOTS if is_a_try else _SLOTS)
        (down.remove if slot in down else down.append)(slot)
        pressed_at[slot], is_idle = sim.ms, False
        from_idle += desk.screen == "idle" and slot in _START_SLOTS
        restarts = sim.usb.restarts
        sim.switch(slot, slot in down)
        sim.wait(chance.choice((1, 1, 2, 3)))
        if sim.usb.restarts != restarts:
            sim.wait(_BOOT_MS)
            _make_buses_instant(sim)
        if not down and chance.random() < 0.1:
            # Where KMK has left the mouse moving, it would catch up on every step of it.
            moving = any(getattr(module, "_movement", 0) for module in sim.usb.keyboard.modules)
            sim.jump(min(chance.choice(absences_ms), 1100 if moving else 1 << 29))
            sim.wait(chance.choice((3, 40, 130)))
            is_idle = True
        elif chance.random() < 0.3:
            sim.jump(chance.choice(_PAUSES_MS))
    assert "Mines is off" not in desk.console
    assert not with_mines or from_idle, "no start key was pressed while idle"
    sim.wait(20)
    # KMK's own tap dance can crash under a combo. With Mines it may do so no more often.
    return list(reports), sim.host.other_reports, desk.console.count("Traceback")


def _make_buses_instant(sim):
    """Time on a bus would move a key across a hold-tap's deadline. The benchmark measures it."""
    for half in sim.halves.values():
        half.chip.block_until = lambda time_us: None


class _Timed(list):
    """Reports, each with its time."""

    def __init__(self, sim):
        self._sim = sim

    def append(self, keys):
        chip = self._sim.usb.chip
        super().append((chip.clock.ms if chip.uptime_ms > _BOOT_MS else "in a boot", keys))


def _watch_for_a_hang(sim, keyboard):
    process, calls = keyboard.pre_process_key, Counter()

    def count_and_process(*arguments):
        calls[sim.ms] += 1
        if calls[sim.ms] > _MOST_CALLS_A_PASS:
            raise KmkHangs
        process(*arguments)

    keyboard.pre_process_key = count_and_process

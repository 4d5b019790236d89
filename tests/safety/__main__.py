"""`make campaigns`: the long form of each campaign in docs/testing.md. It needs real KMK."""

import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from kmk_mines_desktop.sim.kmk_source import HOW_TO_GET, find_kmk
from tests.older_kmk import COMMITS, kmk_at

from . import fuzzing, mixing
from .injection import inject_everywhere
from .mashing import mash_a_busy_keyboard
from .one_wire import type_through_faults
from .same_typing import SHORT_ABSENCES_MS, KmkHangs, compare_typing
from .start_keys import try_the_start_keys
from .visits import come_and_go

_EVENTS = 5000


def typing(kmk, folder, seed, **options):
    try:
        return {"events": _EVENTS, "reports": compare_typing(kmk, folder, seed, _EVENTS, **options)}
    except KmkHangs:
        return {"seeds left out, as KMK alone hangs": 1}


def on_older_kmks(campaign, **options):
    def on_one(kmk, folder, seed):
        older = kmk_at(COMMITS[seed % len(COMMITS)], kmk, folder / "older")
        (folder / "drive").mkdir()
        return campaign(older, folder / "drive", seed, **options)

    return on_one


def faults(kmk, folder, seed):
    board, style = [("split72", "jitter"), ("corne", "eden"), ("split42", "eden")][seed]
    tried, failures = inject_everywhere(kmk, board, style)
    assert not failures, "\n".join(failures)
    return tried


# Each campaign, and its number of seeds.
CAMPAIGNS = {
    "typing": (typing, 200),
    "games": (partial(mash_a_busy_keyboard, rounds=8), 150),
    "start-keys": (partial(try_the_start_keys, rounds=8), 60),
    "visits": (partial(come_and_go, rounds=8), 80),
    "older-typing": (on_older_kmks(typing, absences_ms=SHORT_ABSENCES_MS), 25),
    "older-games": (on_older_kmks(mash_a_busy_keyboard, rounds=8), 50),
    "older-start-keys": (on_older_kmks(try_the_start_keys, rounds=8), 25),
    "older-visits": (on_older_kmks(come_and_go, rounds=8), 25),
    "files": (mixing.mix_the_files, mixing.SEEDS),
    "faults": (faults, 3),
    "link": (fuzzing.fuzz_link, 100),
    "wire": (partial(type_through_faults, rounds=10), 100),
    "save": (fuzzing.fuzz_save, 150),
    "settings": (fuzzing.fuzz_settings, 300),
    "script": (fuzzing.fuzz_script, 100),
    "page": (fuzzing.fuzz_page, 50),
}


def run(name, seed):
    with tempfile.TemporaryDirectory() as folder:
        try:
            counts = CAMPAIGNS[name][0](find_kmk(), Path(folder), seed)
        except Exception as error:
            print(f"{name}, seed {seed}: {type(error).__name__}: {str(error)[-2000:]}", flush=True)
            return Counter(failed=1)
    return Counter(counts if isinstance(counts, dict) else {"inputs": counts})


def main(names):
    if not find_kmk().is_real:
        sys.exit(f"the campaigns need real KMK: {HOW_TO_GET}")
    if not set(names) <= CAMPAIGNS.keys():
        sys.exit("the campaigns are " + ", ".join(CAMPAIGNS))
    failed = 0
    with ProcessPoolExecutor() as pool:
        for name in names or CAMPAIGNS:
            seeds = range(CAMPAIGNS[name][1])
            counts = sum(pool.map(partial(run, name), seeds), Counter())
            failed += counts["failed"]
            print(f"{name}: {len(seeds)} seeds,", dict(counts), flush=True)
    sys.exit(bool(failed))


if __name__ == "__main__":
    main(sys.argv[1:])

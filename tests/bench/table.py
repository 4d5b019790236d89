"""The budgets, and which measurements each is held against."""

from collections import defaultdict
from pathlib import PurePosixPath
from typing import NamedTuple

from kmk_mines_desktop.drive import payload

from .ballast_scene import measure_least_heap
from .deal_scene import measure_deals
from .game_scene import measure_game, measure_idle_style, measure_other_screens, measure_slow_link
from .heap_scene import heap_or_zero, measure_crowded_heap, measure_heap
from .typing_scene import measure_typing
from .watch_scene import measure_watch
from .wire_scene import measure_far_typing

KEYBOARDS = ("plain", "plain split", "split72", "corne")
BOARDS = ("split72", "corne")
STYLES = [("split72", "jitter"), ("corne", "iddqd")]
OUTPUTS = {"oled": "its OLED", "console": "a terminal"}
WHERE = {
    "game": "in Mines on a new board, KB",
    "mined_out": "in Mined Out, KB",
    "menu": "in the menu, KB",
    "idle": "while idle after a game, KB",
}
FROM_SOURCES = (heap_or_zero, "split72", True, "pulse", False, True)
CORNE_FROM_SOURCES = (heap_or_zero, "corne", True, "pulse", True, True)
SOURCES_AND_OLED = (heap_or_zero, "split72", False, "pulse", True, True)
WITH_THE_OLED = (measure_heap, "split72", True, "pulse", True)
CROWDED = (measure_crowded_heap,)
CLUSTER, FAT_ENTRY = 512, 32
FIRST_GUESS_KB = 56  # Of the least heap. A good one only shortens the search.

# Each runs once on each firmware. The longest come first.
SCENES = [
    *((measure_least_heap, output, FIRST_GUESS_KB) for output in OUTPUTS),
    FROM_SOURCES,
    SOURCES_AND_OLED,
    CORNE_FROM_SOURCES,
    WITH_THE_OLED,
    CROWDED,
    *((measure_game, board) for board in BOARDS),
    *((measure_other_screens, board) for board in BOARDS),
    (measure_heap, "split72", False),
    (measure_deals,),
    (measure_watch,),
    *((measure_slow_link, board) for board in BOARDS),
    *((measure_far_typing, module) for module in ("Mines", None)),
    *((measure_idle_style, *style) for style in STYLES),
    *((measure_typing, name, module) for name in KEYBOARDS for module in ("Mines", None)),
    (measure_typing, "plain split", "Mines", True),
    *((measure_typing, "plain split", module, False, True) for module in ("Mines", None)),
]


class Row(NamedTuple):
    what: str
    value: float
    most: float | None = None
    least: float | None = None

    @property
    def budget(self):
        return (
            f"≤ {self.most}" if self.most is not None else f"≥ {self.least}" if self.least else ""
        )

    @property
    def missed(self):
        return self.most is not None and self.value > self.most or self.value < (self.least or -1e9)


def rows(results):
    """`results` holds one firmware's figures by scene."""
    yield from _typing_rows(results)
    yield from _heap_rows(results)
    yield from _game_rows(results)
    yield from _watch_rows(results)
    for what, for_keycaps, most in (("without", False, 160), ("with", True, 420)):
        size = size_on_the_drive(payload.module_files(payload.Build(True, for_keycaps)))
        yield Row(f"On the drive, {what} keycap displays, KB", size / 1024, most)


def size_on_the_drive(files):
    """With the folders' own clusters. Every name is taken to be stored as a long one."""
    folders = defaultdict(set)
    for file in map(PurePosixPath, files):
        for path in (file, *file.parents[:-3]):  # Up to the module's own folder.
            folders[path.parent].add(path.name)
    entries = [2 + sum(1 + -(-len(name) // 13) for name in names) for names in folders.values()]
    sizes = [*map(len, files.values()), *(count * FAT_ENTRY for count in entries)]
    return CLUSTER * sum(-(-size // CLUSTER) for size in sizes)


def _typing_rows(results):
    def typing(name, figure, module="Mines", *more):
        return results[(measure_typing, name, module, *more)][figure]

    def added(name, figure, *more):
        return typing(name, figure, "Mines", *more) - typing(name, figure, None, *more)

    for name in KEYBOARDS:
        yield Row(f"Awake pass, {name}: KMK alone, ms", typing(name, "pass_ms", None))
        yield Row("… added by Mines, ms", added(name, "pass_ms"), 0.12)
        if name != "plain":
            ratio = typing(name, "pass_ms") / typing(name, "pass_ms", None)
            yield Row("… as a ratio", ratio, 1.12)
    yield Row("Garbage added to a pass, B", max(round(added(n, "garbage")) for n in KEYBOARDS), 0)
    yield Row("Delay to a typed key, ms", max(added(name, "typed_ms") for name in KEYBOARDS), 0.3)
    waking = max(typing(n, "waking_ms") - typing(n, "typed_ms", None) for n in KEYBOARDS)
    yield Row("Delay to the key that wakes the keyboard, ms", waking, 3)
    ours, stock = (results[measure_far_typing, module] for module in ("Mines", None))
    for which, words in (
        ("median_ms", "Delay to a far key on one wire: median"),
        ("worst_ms", "… worst"),
    ):
        yield Row(f"{words}, ms", ours[which] - stock[which], 2)
    yield Row("Boot, plain split: KMK alone, ms", typing("plain split", "boot_ms", None))
    yield Row("… added by Mines, ms", added("plain split", "boot_ms"), 300)
    watched = typing("plain split", "boot_ms", "Mines", True)
    yield Row("… with a terminal open, ms", watched - typing("plain split", "boot_ms", None), 550)
    yield Row("… from sources, ms", added("plain split", "boot_ms", False, True))
    yield Row("Free heap, plain split: KMK alone, KB", typing("plain split", "free", None) / 1024)
    yield Row("… taken until first idle, KB", -added("plain split", "free") / 1024, 13)


def _watch_rows(results):
    watched, alone = results[measure_watch,], results[measure_typing, "plain", None]
    added = {name: watched[name] - alone[name] for name in ("pass_ms", "garbage", "typed_ms")}
    yield Row("With `watch`: key to changed cell, ms", watched["cell_ms"], 15)
    yield Row("… added to an awake pass, ms", added["pass_ms"], 0.12)
    yield Row("… garbage added to it, B", round(added["garbage"]), 0)
    yield Row("… delay to a typed key, ms", added["typed_ms"], 0.3)
    yield Row("… most work in one pass, ms", watched["work_ms"], 5)


def _heap_rows(results):
    for output, words in OUTPUTS.items():
        least = results[measure_least_heap, output, FIRST_GUESS_KB]
        yield Row(f"Free heap that a plain keyboard needs, on {words}, KB", least, 40)
    for screen, where in WHERE.items():
        free = results[measure_heap, "split72", False][screen] / 1024
        first = "Heap left, split72:" if screen == "game" else "…"
        yield Row(f"{first} {where}", free, least=30)
    for scene, words in (
        (WITH_THE_OLED, "with the status OLED"),
        (CROWDED, "once the table of names has doubled"),
        (FROM_SOURCES, "from sources, with a terminal"),
        (SOURCES_AND_OLED, "from sources, with the status OLED"),
        (CORNE_FROM_SOURCES, "on the Corne from sources, with both"),
    ):
        free = min(results[scene].values()) / 1024
        yield Row(f"… the least {words}, KB", free, least=1 if scene[0] is heap_or_zero else None)


def _game_rows(results):
    game, others = (results[scene, "split72"] for scene in (measure_game, measure_other_screens))
    for board in BOARDS:
        scenes = [results[measure_idle_style, *style] for style in STYLES if style[0] == board]
        scenes += [results[measure_game, board], results[measure_other_screens, board]]
        yield Row(f"Most work in one pass, {board}, ms", max(s["work_ms"] for s in scenes), 5)
        yield Row("… in a pass that loads, ms", max(s["loading_ms"] for s in scenes), 80)
        near_ms = results[measure_game, board]["near_ms"]
        yield Row(f"Key to first changed key, {board}: USB half, ms", near_ms, 10)
        yield Row("… other half, ms", results[measure_game, board]["far_ms"], 20)
    yield Row("From the start gesture's end to a board that takes a tap, ms", game["start_ms"], 100)
    yield Row("Redrawing a half: 36 legends, ms", game["legends_ms"], 28)
    yield Row("… a game board, ms", game["board_ms"], 12)
    yield Row("Opening the menu, ms", others["menu_ms"], 300)
    yield Row("… and Mines from there, ms", others["back_ms"], 300)
    yield Row("A whole picture on the other half, ms", game["picture_ms"], 55)
    yield Row("… at 9600 baud, ms", results[measure_slow_link, "split72"]["picture_ms"], 220)
    yield Row("… over the Corne's one wire, ms", results[measure_game, "corne"]["picture_ms"], 120)
    yield Row(
        "… with its keys at 9600 baud, ms", results[measure_slow_link, "corne"]["picture_ms"], 120
    )
    deals = results[measure_deals,]
    yield Row("Dealing: highest median of any level, ms", deals["median_ms"], 20)
    yield Row("… worst, ms", deals["worst_ms"], 60)
    yield Row("Dealing in Mined Out: highest median, ms", deals["field_ms"], 20)
    yield Row("… worst, ms", deals["worst_field_ms"], 60)
    yield Row("One garbage collection in a game, ms", game["collection_ms"])

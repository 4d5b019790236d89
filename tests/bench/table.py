"""The budgets, and which measurements each is held against."""

from collections import defaultdict
from pathlib import PurePosixPath
from typing import NamedTuple

from kmk_mines_desktop.builder.module import Build, module_files

from .ballast_scene import measure_least_heap
from .deal_scene import measure_deals
from .game_scene import measure_game, measure_slow_link
from .heap_scene import measure_typing_heap, play_rounds
from .typing_scene import measure_plain_passes, measure_typing
from .watch_scene import measure_watch

BOARDS = ("split72", "corne")
KEYBOARDS = ("plain", *BOARDS)
OUTPUTS = {"watch": "in `watch`", "oled": "on an OLED"}
TYPING_KB, TYPING_AFTER_A_GAME_KB = 14, 20
CLUSTER, FAT_ENTRY = 512, 32
FIRST_GUESS_KB = 54  # Of the least heap. A good one only shortens the search.
ONE_ROUND = (play_rounds, 1)
WITH_EVERY_OUTPUT = (play_rounds, 1, "split72", True)

# Each runs once on each firmware. The longest come first.
SCENES = [
    *((measure_least_heap, output, FIRST_GUESS_KB) for output in OUTPUTS),
    ONE_ROUND,
    WITH_EVERY_OUTPUT,
    *((measure_game, board) for board in BOARDS),
    (measure_typing_heap,),
    (measure_deals,),
    (measure_plain_passes,),
    (measure_watch,),
    (measure_slow_link,),
    *((measure_typing, name, with_mines) for name in KEYBOARDS for with_mines in (True, False)),
    *((measure_typing, "plain", with_mines, True) for with_mines in (True, False)),
]


class Row(NamedTuple):
    what: str
    value: float
    most: float | None = None
    least: float | None = None

    @property
    def budget(self):
        return f"≥ {self.least}" if self.most is None else f"≤ {self.most}"

    @property
    def missed(self):
        return self.value < self.least if self.most is None else self.value > self.most


def rows(results):
    """`results` holds one firmware's figures by scene."""
    yield from _heap_rows(results)
    for what, for_keycaps, most in (("On the drive, without", False, 125), ("… with", True, 400)):
        size = size_on_the_drive(module_files(Build(True, for_keycaps)))
        yield Row(f"{what} keycap displays, KB", size / 1024, most)
    yield from _typing_rows(results)
    yield from _game_rows(results)


def size_on_the_drive(files):
    """With the folders' own clusters. Every name is taken to be stored as a long one."""
    folders = defaultdict(set)
    for file in map(PurePosixPath, files):
        for path in (file, *file.parents[:-3]):  # Up to the module's own folder.
            folders[path.parent].add(path.name)
    entries = [2 + sum(1 + -(-len(name) // 13) for name in names) for names in folders.values()]
    sizes = [*map(len, files.values()), *(count * FAT_ENTRY for count in entries)]
    return CLUSTER * sum(-(-size // CLUSTER) for size in sizes)


def _heap_rows(results):
    taken = {moment: count / 1024 for moment, count in results[measure_typing_heap,].items()}
    before = max(taken["idle"], taken["terminal"])
    yield Row("Heap taken while typing, before any game, KB", before, TYPING_KB)
    yield Row("… after a game, KB", taken["game"], TYPING_AFTER_A_GAME_KB)
    yield Row("… after a fault in one, KB", taken["fault"], TYPING_AFTER_A_GAME_KB)
    for output, words in OUTPUTS.items():
        least = results[measure_least_heap, output, FIRST_GUESS_KB]
        yield Row(f"Free heap that every screen needs {words}, KB", least, 48)
    for scene, words, least in (
        (ONE_ROUND, "Heap left in Mines on the split72", 30),
        (WITH_EVERY_OUTPUT, "… with its status OLED and a terminal", 20),
    ):
        [heaps] = results[scene]
        yield Row(f"{words}, KB", heaps["game"][0].free / 1024, least=least)


def _typing_rows(results):
    def added(figure, name, *more):
        ours, alone = (results[measure_typing, name, mines, *more] for mines in (True, False))
        return ours[figure] - alone[figure]

    yield Row(
        "Boot added, ms", max(added("boot_ms", "plain"), added("boot_ms", "plain", True)), 250
    )
    yield Row("Longest pass outside a game, ms", results[measure_plain_passes,]["longest_ms"], 5)
    for figure, words, most in (
        ("pass_ms", "Added to an awake pass, ms", 0.12),
        ("garbage", "… garbage, B", 0),
        ("typed_ms", "Added to a typed key, ms", 0.5),
        ("waking_ms", "… to the key that wakes the keyboard, ms", 0.5),
    ):
        yield Row(words, max(added(figure, name) for name in KEYBOARDS), most)


def _game_rows(results):
    split72, corne = games = [results[measure_game, board] for board in BOARDS]

    def worst(figure, *more):
        return max(one[figure] for one in (*games, *more))

    start_ms = worst("start_ms", results[measure_plain_passes,])
    yield Row("From the start gesture's end to a board that takes a tap, ms", start_ms, 400)
    yield Row("Opening the menu, ms", worst("menu_ms"), 400)
    yield Row("Key to changed cell: USB half, ms", worst("near_ms"), 10)
    yield Row("… other half, ms", worst("far_ms"), 22)
    yield Row("… `watch`, ms", results[measure_watch,]["cell_ms"], 10)
    yield Row("Redrawing a half: legends, ms", split72["legends_ms"], 35)
    yield Row("… a board, ms", split72["board_ms"], 14)
    yield Row("A whole picture on the other half: split72, ms", split72["picture_ms"], 60)
    yield Row("… over the Corne's one wire, ms", corne["picture_ms"], 140)
    yield Row("… split72 at 9600 baud, ms", results[measure_slow_link,]["picture_ms"], 230)
    deals = results[measure_deals,]
    yield Row("Dealing, in either game: highest median, ms", deals["median_ms"], 22)
    yield Row("… worst, ms", deals["worst_ms"], 65)

"""The budgets, and which measurements each is held against."""

from typing import NamedTuple

from .deal_scene import measure_deals
from .game_scene import measure_game, measure_idle_style, measure_other_screens, measure_slow_link
from .heap_scene import measure_heap
from .typing_scene import measure_typing

KEYBOARDS = ("plain", "plain split", "split72", "corne")
BOARDS = ("split72", "corne")
STYLES = [("split72", "jitter"), ("split72", "eden"), ("corne", "iddqd")]
HEAP_SCENES = [
    *((measure_heap, board, False) for board in BOARDS),
    (measure_heap, "split72", True),
    (measure_heap, "split72", False, "eden"),
]
WITH_OLED = (measure_heap, "split72", False, "pulse", True)
WHERE = {
    "game": "in Mines, KB",
    "mined_out": "in Mined Out, KB",
    "menu": "in the menu, KB",
    "idle": "while idle after a game, KB",
}

# Each runs once on each firmware. The longest come first.
SCENES = [
    *((measure_game, board) for board in BOARDS),
    *((measure_other_screens, board) for board in BOARDS),
    *HEAP_SCENES,
    WITH_OLED,
    (measure_deals,),
    (measure_slow_link,),
    *((measure_idle_style, *style) for style in STYLES),
    *((measure_typing, name, module) for name in KEYBOARDS for module in ("Mines", None)),
    *((measure_typing, name, "empty") for name in ("plain", "plain split")),
    (measure_typing, "plain split", "Mines", True),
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

    def typing(name, figure, module="Mines"):
        return results[measure_typing, name, module][figure]

    def added(name, figure, module="Mines"):
        return typing(name, figure, module) - typing(name, figure, None)

    def game(figure, board="split72"):
        return results[measure_game, board][figure]

    for name in KEYBOARDS:
        yield Row(f"Awake pass, {name}: KMK alone, ms", typing(name, "pass_ms", None))
        if name.startswith("plain"):
            yield Row("… added by an empty module, ms", added(name, "pass_ms", "empty"))
        yield Row("… added by Mines, ms", added(name, "pass_ms"), 0.16)
        if name != "plain":
            ratio = typing(name, "pass_ms") / typing(name, "pass_ms", None)
            yield Row("… as a ratio", ratio, 1.15)
        yield Row("… garbage added, B", round(added(name, "garbage")), 0)
    yield Row("Delay to a typed key, empty module, ms", added("plain", "typed_ms", "empty"))
    yield Row("Delay to a typed key, ms", max(added(name, "typed_ms") for name in KEYBOARDS), 0.4)
    waking = max(typing(n, "waking_ms") - typing(n, "typed_ms", None) for n in KEYBOARDS)
    yield Row("Delay to the key that wakes the keyboard, ms", waking, 5)
    yield Row("Free heap, plain split: KMK alone, KB", typing("plain split", "free", None) / 1024)
    yield Row("… taken until first idle, KB", -added("plain split", "free") / 1024, 20)
    yield Row("Boot, plain split: KMK alone, ms", typing("plain split", "boot_ms", None))
    yield Row("… added by Mines, ms", added("plain split", "boot_ms"), 1000)
    watched = results[measure_typing, "plain split", "Mines", True]["boot_ms"]
    yield Row("… with a terminal open, ms", watched - typing("plain split", "boot_ms", None))
    for board in BOARDS:
        least = 25 if board == "split72" else None
        heaps = [results[scene] for scene in HEAP_SCENES if scene[1:3] == (board, False)]
        for screen, where in WHERE.items():
            free = min(heap[screen] for heap in heaps) / 1024
            yield Row(
                f"Heap left, {board}: {where}" if screen == "game" else f"… {where}",
                free,
                least=least,
            )
        if board == "split72":
            watched = min(results[measure_heap, board, True].values())
            yield Row("… the least, with a terminal open, KB", watched / 1024)
            yield Row("… or with the status OLED, KB", min(results[WITH_OLED].values()) / 1024)
    for board in BOARDS:
        styles = [results[measure_idle_style, *s]["work_ms"] for s in STYLES if s[0] == board]
        others = results[measure_other_screens, board]
        most = max(game("work_ms", board), others["work_ms"], *styles)
        yield Row(f"Most work in one pass, {board}, ms", most, 5)
        loading = max(game("loading_ms", board), others["loading_ms"])
        yield Row("… in a pass that loads a file, ms", loading)
        yield Row(f"Key to first changed key, {board}: USB half, ms", game("near_ms", board), 10)
        if board == "split72":
            yield Row("… other half, ms", game("far_ms"), 25)
    yield Row("Redrawing a half: 36 legends, ms", game("legends_ms"), 35)
    yield Row("… a game board, ms", game("board_ms"), 15)
    others = results[measure_other_screens, "split72"]
    yield Row("Opening the menu, ms", others["menu_ms"])
    yield Row("… and Mines from there, ms", others["back_ms"])
    yield Row("A whole picture on the other half, ms", game("picture_ms"), 60)
    yield Row("… at 9600 baud, ms", results[measure_slow_link,]["picture_ms"], 250)
    yield Row("Dealing: highest median of any level, ms", results[measure_deals,]["median_ms"], 20)
    yield Row("… worst, ms", results[measure_deals,]["worst_ms"], 60)
    yield Row("Dealing in Mined Out: highest median, ms", results[measure_deals,]["field_ms"])
    yield Row("… worst, ms", results[measure_deals,]["worst_field_ms"])
    yield Row("One garbage collection in a game, ms", game("collection_ms"))

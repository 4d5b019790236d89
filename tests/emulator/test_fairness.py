"""Real CircuitPython deals the boards and finds the hints that the referee judged on CPython."""

from kmk_mines_desktop.paths import SHIPPED

from .keyboard import each_firmware, needs_emulator
from .rig import ChipSpec, Rig

pytestmark = needs_emulator

MODULES = ["stage/grid"] + [
    f"screens/mines/{name}" for name in ("board", "logic", "draft", "writer", "dealer", "hints")
]

PROGRAM = """
import time
from kmk_mines.stage.grid import Grid
from kmk_mines.screens.mines.board import Board
from kmk_mines.screens.mines.dealer import deal as deal_fair
from kmk_mines.screens.mines.hints import find_hint

time.sleep(0.1)  # Text printed before the computer has opened the port is lost.
state = [1]

def below(limit):
    state[0] = state[0] * 48271 % 2147483647
    return state[0] % limit

for columns, rows in (14, 4), (12, 3), (8, 3), (16, 5):
    grid = Grid([range(y * columns, (y + 1) * columns) for y in range(rows)], b"WXYZ")
    for level in 1, 12, 20, 99:
        board = Board(grid, level)
        first, mines = below(grid.size), bytearray(grid.size)
        pauses = list(deal_fair(grid, board.count, first, below, mines))
        list(board.count_touching(mines))
        board.mines = mines
        taps = [first]
        while len(taps) < 5:
            list(board.spread(board.tap(taps[-1])))
            if board.is_won():
                break
            taps.append(list(find_hint(grid, board.count, board.numbers, board.flags))[-1])
        print("board", "".join(map(str, mines)), len(pauses), taps)
print("done")
"""


def boards(console):
    return [line for line in console.splitlines() if line.startswith("board")]


@each_firmware
def test_the_chip_agrees_with_the_desktop(firmware, capsys):
    exec(PROGRAM, {})
    expected = boards(capsys.readouterr().out)
    assert len(expected) == 16

    paths = [f"kmk_mines/{module}.py" for module in MODULES]
    files = {path: (SHIPPED / path).read_bytes() for path in paths}
    files |= {"kmk_mines/__init__.py": b""}
    files["code.py"] = PROGRAM.encode()
    with Rig(firmware, [ChipSpec(files, "FAIR", usb=True)]) as rig:
        assert boards(rig.run_until("done", 20_000)) == expected

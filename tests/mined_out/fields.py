"""Between the game's own form of a field and rows of text."""

from kmk_mines.screens.mined_out.board import ITEM, MINE, Board, mine_count
from kmk_mines.screens.mined_out.dealer import deal as deal_fair
from tests.grids import plain_grid


def deal(columns, rows, stars, chance):
    grid = plain_grid(columns, rows)
    board = Board(grid, stars)
    for _ in deal_fair(grid, mine_count(grid.size, stars), chance.randrange, board):
        pass

    def mark(cell):
        ground = board.cells[cell]
        if ground & MINE:
            return "!" if ground >= ITEM else "*"
        return {board.at: "@", board.gate: "G"}.get(cell, ".ks$"[ground // ITEM])

    firsts = range(0, grid.size, columns)
    return ["".join(map(mark, range(first, first + columns))) for first in firsts]


def lay(grid, board, rows):
    marks = "".join(rows)
    board.cells = bytearray(grid.size)
    for cell, mark in enumerate(marks):
        count = sum(marks[other] == "*" for other in grid.beside(cell))
        board.cells[cell] = count | MINE * (mark == "*") | ITEM * ("ks$".find(mark) + 1)
    board.gate = marks.index("G")
    board.step(marks.index("@"))
    board.moved = False

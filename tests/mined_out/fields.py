"""Between the game's own form of a field and rows of text."""

from kmk_mines.mined_out.board import AROUND, DOWN, ITEM, MINE, Board, mine_count
from kmk_mines.mined_out.dealer import deal as deal_fair


def deal(columns, rows, stars, chance):
    board = Board(stars)
    for _ in deal_fair(columns, rows, mine_count(columns * rows, stars), chance.randrange, board):
        pass

    def mark(place):
        cell = board.cells[place]
        if cell & MINE:
            return "!" if cell >= ITEM else "*"
        return {board.at: "@", board.gate: "G"}.get(place, ".ks$"[cell // ITEM])

    firsts = range(DOWN + 1, (rows + 1) * DOWN, DOWN)
    return ["".join(map(mark, range(first, first + columns))) for first in firsts]


def lay(board, rows):
    board.cells = bytearray((len(rows) + 2) * DOWN)
    marks = {(y + 1) * DOWN + x + 1: m for y, row in enumerate(rows) for x, m in enumerate(row)}
    for place, mark in marks.items():
        count = sum(marks.get(place + offset) == "*" for offset in AROUND)
        board.cells[place] = count | MINE * (mark == "*") | ITEM * ("ks$".find(mark) + 1)
    start, board.gate = (next(p for p in marks if marks[p] == mark) for mark in "@G")
    board.step(start)
    board.moved = False

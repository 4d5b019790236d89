"""`watch --text`: the game in the terminal, with each key's legend beside its face."""

import queue
import sys
import textwrap
import threading
import time
from shutil import get_terminal_size

import click

from kmk_mines.stage.grid import Grid
from kmk_mines_desktop.monitor.companion import Companion
from kmk_mines_desktop.monitor.faces import Faces
from kmk_mines_desktop.monitor.reading import ITEMS_HELD
from kmk_mines_desktop.own_command import as_typed
from kmk_mines_desktop.sim.grid_rows import in_rows
from kmk_mines_desktop.watch import scene
from kmk_mines_desktop.watch.connection import Connection
from kmk_mines_desktop.watch.view import View, follow, look

_POLL_SECONDS = 1 / 60
_HOME_AND_CLEAR = "\x1b[H\x1b[J"
_COLOURS = {
    **dict(zip("12345678", ("blue", "green", "yellow", "magenta") * 2, strict=True)),
    **dict.fromkeys("F*Xx!", "red"),
    "?": "cyan",
}
_WIDEST_CELL = 7


def watch_in_text(connection: Connection, companion: Companion) -> None:
    entered: queue.SimpleQueue[str] = queue.SimpleQueue()
    threading.Thread(target=lambda: list(map(entered.put, sys.stdin)), daemon=True).start()
    faces, shown = Faces(), ""
    try:
        while True:
            connection.poll("seen")
            view = look(connection, faces)
            follow(companion, connection, view)
            if not entered.empty():
                entered.get()
                connection.wish("hide" if view.faces else "play")
            messages, width = list(connection.remote.messages), get_terminal_size().columns
            text = as_text(view, companion, messages, width)
            if text != shown:
                click.echo(_HOME_AND_CLEAR + as_typed(text) + "\n")
                shown = text
            time.sleep(_POLL_SECONDS)
    finally:
        connection.close()


def as_text(view: View, companion: Companion, messages: list[str], width: int) -> str:
    keyboard = view.keyboard
    paragraphs = [textwrap.fill(view.advice("Press Enter", companion.words), width)]
    if view.faces and keyboard and keyboard.grid:
        paragraphs.append("\n".join(_rows(view, keyboard.grid, width)))
        if view.is_panel:
            paragraphs += [_named(view, keyboard.grid.slots, width), view.caption]
        paragraphs.append(_named(view, keyboard.grid.controls, width))
        keys = view.control_keys(companion.words)
        headline, what_next, _ = companion.comment(scene.read(view), keys)
        paragraphs += [textwrap.fill(words, width) for words in (headline, what_next)]
    else:
        paragraphs.append("\n".join(messages))
    return "\n\n".join(filter(None, paragraphs))


def _rows(view: View, grid: Grid, width: int) -> list[str]:
    """Each row of faces, above a row of legends."""
    assert view.keyboard
    size = max(2, min(_WIDEST_CELL, (width - 2) // grid.columns))
    lines = []
    for row in in_rows(grid.slots, grid.columns):
        letters, legends = [], []
        for slot in row:
            letter, legend = view.faces[slot].letter, view.keyboard.keys[slot].legend[: size - 1]
            colour, is_down = _COLOURS.get(letter), slot == view.pressed
            letters.append(click.style(letter.center(size), colour, bold=True, reverse=is_down))
            legends.append(click.style(legend.center(size), dim=True))
        for cells in (letters, legends):
            cells.insert(grid.gap, "  " * bool(grid.gap))
            lines.append("".join(cells))
    return lines


def _named(view: View, slots: bytes, width: int) -> str:
    assert view.keyboard
    texts = [(view.keyboard.name_of(slot), view.faces[slot].text) for slot in slots]
    if view.screen == "mined_out" and not view.is_panel:
        texts = [(name, ITEMS_HELD.get(text, text)) for name, text in texts]
    joined = "  ".join(f"{name} [{text}]".replace(" ", "\0") for name, text in texts if text)
    return textwrap.fill(joined, width).replace("\0", " ")

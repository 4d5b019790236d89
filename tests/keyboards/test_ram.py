"""What is in RAM when, and what a shortage does. Only tier 3 can tell how many bytes that is."""

import gc
import weakref
import zlib

import pytest

from kmk_mines_desktop.sim import probe
from kmk_mines_desktop.sim.firmware import gc as chip_gc
from tests.desk import HYPER, Desk
from tests.safety.injection import break_method
from tests.watch.watcher import lightless, watch

from .own_keyboard import DISPLAY, RGB, lit_keyboard, one_piece_keyboard, split_keyboard


class Mark:
    """It lives in a file's globals, and so for as long as any of that file's code does."""


def files_in_ram(desk):
    """A function that tells which of the files loaded from now on still are, on either half."""
    marks = []

    def mark(name, module):
        module.mark = Mark()
        marks.append((name, weakref.ref(module.mark)))

    for half in desk.sim.halves.values():
        desk.on_import(mark, half)

    def look():
        gc.collect()
        return {name for name, mark in marks if mark()} - {"outputs.pixels"}

    return look


KEYBOARDS = {
    "split": split_keyboard,
    "one piece with an OLED": lambda folder: one_piece_keyboard(
        folder, 12, 4, DISPLAY.format(height=32)
    ),
    "split with LEDs": lit_keyboard,
    "split with underglow": lambda folder: split_keyboard(
        folder, extra=RGB.format(mode="STATIC").replace("27", "6")
    ),
    "split72": lambda folder: None,
}


@pytest.mark.parametrize("keyboard", KEYBOARDS)
def test_nothing_loads_while_typing_and_hide_drops_the_game(real_kmk, tmp_path, keyboard):
    desk = Desk(real_kmk, drive=KEYBOARDS[keyboard](tmp_path), oled=True, save="yes")
    in_ram, loads = files_in_ram(desk), desk.loads()
    typing = "tap slot:15; wait 4500; hold HYPR 500; tap slot:15; hold HYPR 1200; wait 1500"
    desk.do(typing).sim.host.terminal_open = False
    desk.do("wait 300").sim.host.terminal_open = True
    assert desk.do("wait 2000").screen == "idle" and loads == []
    rows = desk.start().open("1,1").rows
    assert {"play.session", "screens.mines.hints"} <= in_ram()
    assert "screens.mines.board" not in (desk.menu() and in_ram())
    assert desk.do("tap hide; wait 300") and in_ram() <= {"second_tap"}
    assert desk.do("wait 200") and in_ram() == set()
    loads.clear()
    assert desk.do(typing).screen == "idle" and loads == []
    assert desk.start().do("wait 300").rows == rows


@pytest.mark.parametrize("error", [MemoryError, KeyError])
def test_a_fault_drops_the_game_on_both_halves(real_kmk, tmp_path, error):
    desk = Desk(real_kmk, drive=split_keyboard(tmp_path))
    in_ram = files_in_ram(desk)
    break_method(desk.start().do("wait 300").game, "step", error)
    assert probe.find_stage(desk.sim.far)
    desk.do("wait 2500")
    assert in_ram() == set()


def test_too_little_ram_starts_no_game_gives_both_figures_and_is_tried_again(kmk, monkeypatch):
    desk = Desk(kmk).rest()
    with monkeypatch.context() as patch:
        patch.setattr(chip_gc, "mem_free", lambda: 11 * 1024)
        for _ in range(2):
            assert desk.rest().do("hold HYPR 1200").received() == [HYPER, []]
    assert desk.console.count("a game needs up to 42 KB of RAM, and 11 KB are free") == 2
    assert desk.start().win().controls["new"] == "Next"


def test_running_out_in_a_game_keeps_the_board(kmk):
    desk = Desk(kmk).start().open("1,1").flag("13,3")
    rows = desk.rows
    break_method(desk.game, "step", MemoryError)
    assert desk.do("wait 50; tap A").received() == [[4], []]
    assert "a game needs up to" in desk.console
    assert desk.start().rows == rows


def test_watch_gives_the_figures_and_play_tries_again(kmk, tmp_path, monkeypatch):
    _, watcher = watch(kmk, lightless(tmp_path))
    with monkeypatch.context() as patch:
        patch.setattr(chip_gc, "mem_free", lambda: 11 * 1024)
        watcher.attach().press("play").wait(600)
    assert "up to 42 KB of RAM, and 11 KB are free" in watcher.state["advice"]
    assert watcher.play().screen == "mines"
    assert "memory" not in watcher.press("hide").wait(400).state["advice"]


def test_a_timer_that_kmk_holds_on_to_does_not_keep_the_game(real_kmk, tmp_path):
    """On a chip, its queue does so wherever another timer repeats, as an RGB animation's does."""
    desk, callbacks = Desk(real_kmk, drive=split_keyboard(tmp_path)), []
    keyboard, in_ram = desk.sim.usb.keyboard, files_in_ram(desk)
    set_timeout = keyboard.set_timeout
    keyboard.set_timeout = lambda ms, call: (callbacks.append(call), set_timeout(ms, call))
    desk.start().do("wait 300; tap hide; wait 500")
    assert callbacks and in_ram() <= {"second_tap"}


def test_the_keycaps_show_the_menu_when_only_the_reserved_block_is_large_enough(kmk):
    desk = Desk(kmk, save="no").start()
    sheet, refusals = desk.stage.sheet, []

    def decompress(*arguments):
        if sheet.reserve:
            refusals.append(arguments)
            raise MemoryError
        return zlib.decompress(*arguments)

    desk.stage.on_keys[0].begin.__globals__["read_picture"].__globals__["decompress"] = decompress
    assert "Theme" in desk.menu().labels.values() and len(refusals) > 1
    assert desk.do("tap hide; wait 100").screen == "awake" and not sheet.reserve

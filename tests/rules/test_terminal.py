"""The console is a screen only while a terminal answers."""

import pytest

from kmk_mines_desktop.circuitpy.console_codes import QUESTION
from tests.desk import HYPER, Desk
from tests.keyboards.own_keyboard import split_keyboard

A = [[4], []]


@pytest.fixture
def desk(kmk, tmp_path):
    return Desk(kmk, drive=split_keyboard(tmp_path, extra="base[2] = KC.MINES"))


@pytest.mark.parametrize("reads", [True, False])
def test_a_program_that_only_holds_the_port_gets_no_game(desk, reads):
    desk.do("wait 50").sim.host.terminal_answers, desk.sim.host.terminal_reads = False, reads
    loads = desk.loads()
    assert desk.rest().do("hold HYPR 3000").received() == [HYPER, []]
    assert desk.do("tap slot:2; wait 500; tap A").received() == A
    assert loads == []


def test_nor_does_one_that_echoes(desk):
    desk.sim.host.terminal_answers = False
    desk.do("tap slot:2").sim.host.typed += desk.serial
    assert desk.do("wait 300; tap A").received() == A


@pytest.mark.parametrize("answer", [b"\x1b[0n", b"\x1b[24;80R"])
def test_either_standard_answer_counts_even_if_it_is_slow(desk, answer):
    desk.sim.host.terminal_answers = False
    desk.do("wait 2000; tap slot:2; wait 200").sim.host.typed += answer
    assert desk.do("wait 100").rows == ["#" * 12] * 3


def test_an_answer_after_the_next_key_starts_nothing(desk):
    desk.sim.host.terminal_answers = False
    desk.do("wait 2000; tap slot:2; tap A").sim.host.typed += b"\x1b[0n"
    assert desk.do("wait 100; tap A").received() == A + A


def test_a_game_hides_when_the_terminal_stops_answering(desk):
    rows = desk.start().open("1,1").do("wait 5000").rows
    desk.sim.host.terminal_answers = False
    assert desk.do("wait 1300; tap A").received() == A
    desk.sim.host.terminal_answers = True
    assert desk.start().rows == rows


def test_a_terminal_that_opens_in_a_game_gets_the_picture(kmk):
    desk = Desk(kmk)
    desk.sim.host.terminal_open = False
    desk.start().sim.host.terminal_open = True
    assert b"[Hide]" in desk.do("wait 300").serial


def test_between_games_nothing_is_asked_and_input_is_the_keymaps(desk):
    desk.start().do("tap hide; wait 1000").serial.clear()
    desk.sim.host.typed += b"for the keymap"
    assert desk.do("tap A; wait 3000").sim.host.typed == b"for the keymap"
    assert QUESTION not in desk.serial

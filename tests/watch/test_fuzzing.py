"""The line format, damaged in both directions."""

import re
from random import Random

import pytest

from kmk_mines_desktop.circuitpy.console_codes import GREETING
from kmk_mines_desktop.monitor.faces import Faces
from kmk_mines_desktop.watch.remote import Remote
from kmk_mines_desktop.watch.text import as_text
from kmk_mines_desktop.watch.view import look

from .watcher import lightless, watch

STRAY = (b"play\r\n", b"#mines", b"#mines ", b";", b"ATZ\r", b"\x1b[A", b"mines play;", b"\0" * 300)


def mangle(data, chance):
    data = bytearray(data)
    for _ in range(chance.randrange(1, 4)):
        at = chance.randrange(len(data) + 1)
        noise = (b"", chance.randbytes(1), b"9" * 30, b"-1", b" ", b"\n", b"<b>", b"\x1b]0;", b"A")
        data[at : at + chance.randrange(3)] = chance.choice(noise)
    return bytes(data)


@pytest.mark.parametrize("seed", range(3))
def test_damaged_lines_break_nothing_on_the_computer_and_the_picture_heals(
    stand_in, tmp_path, seed
):
    chance, faces = Random(seed), Faces()
    desk, watcher = watch(stand_in, lightless(tmp_path))
    watcher.play().tap("2,1", "menu", "5,0", "level").wait(700)
    rows, lines = watcher.rows, bytes(desk.serial).splitlines(keepends=True)
    for _ in range(40):
        for line in lines:
            is_a_key = line.startswith(b"@m key")
            damaged = chance.random() < (0.01 if is_a_key else 0.3)
            desk.serial += mangle(line, chance) if damaged else line
            if not is_a_key:
                watcher.page.catch_up(True)
                watcher.visitor.news()
                text = as_text(look(watcher.connection, faces), watcher.page.companion, [], 80)
                assert not re.search(r"[\0-\x09\x0b-\x1a]|\x1b[^\[]", text)
        desk.sim.host.typed.clear()
    assert re.fullmatch(rb"(#mines [a-z]+;)+", watcher.port.sent)
    desk.sim.host.typed += b"#mines ask;"
    assert watcher.wait(600).rows == rows


@pytest.mark.parametrize("is_attached", [False, True])
def test_stray_input_starts_nothing_and_costs_no_key(stand_in, tmp_path, is_attached):
    chance = Random(1)
    desk, watcher = watch(stand_in, lightless(tmp_path))
    if is_attached:
        watcher.attach()
    for turn in range(300):
        if not is_attached:
            desk.sim.host.terminal_open = turn % 10 != 0
        echo = desk.serial[-chance.randrange(1, 200) :]
        near_miss = mangle(b"#mines play;", chance).replace(b"play;", b"pla;")
        noise = chance.choice([*STRAY, echo, near_miss, chance.randbytes(40)])
        desk.sim.host.typed += noise + b"\n"
        (watcher.wait if is_attached else desk.sim.wait)(40)
        desk.do("tap slot:1")
        assert desk.received() == [[20], []]
    assert "Traceback" not in desk.console and desk.stage is None
    desk.sim.host.terminal_open = is_attached
    assert watcher.play().screen == "mines"


@pytest.mark.parametrize("ending", [b">>> ", b"Traceback (most recent call last):\r\n"])
def test_no_answer_goes_to_code_that_has_ended(ending):
    remote = Remote()
    remote.hear(b"@m mode 0\n", 0)
    assert remote.answer("seen") == b""  # It may have lain in the port's buffer for hours.
    remote.hear(GREETING + ending, 0)
    assert remote.answer("seen") == b""
    remote.hear(GREETING, 0)
    assert remote.answer("seen") == b"#mines ask;"
    remote.hear(b"@m format 2 whatever\n@m mode 0\n", 0)
    assert (remote.other_format, remote.answer("seen")) == (2, b"")

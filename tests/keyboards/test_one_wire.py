"""MINES_ONE_WIRE = "both_ways". In every test, two pins that fight raise an error."""

import shutil

import pytest

from kmk_mines_desktop.sim.parts.wire import Fight
from tests.desk import Desk
from tests.drive.drives import BOOT_LOG, edit, write
from tests.releases import RELEASES
from tests.safety.far_half import true_rows
from tests.safety.one_wire import ONE_WIRE, type_through_faults

from .own_keyboard import lit_keyboard, split_keyboard

NEW = 41  # The slot of a key on the right half that is lit in any game.
IS_HERE = 'os.getenv("MINES_SIDE") == {side!r}'
FROM_THE_RELEASE = 'import board, sys\nsys.path[:0] = ["/old"] * ({here})'
# What one half runs in place of this module with the setting on.
PARTNERS = {
    "stock KMK": ("Mines(layout=LAYOUT)", "Layers() if {here} else Mines(layout=LAYOUT)"),
    "the setting off": ("layout=LAYOUT", 'layout=LAYOUT, one_wire="one_way" if {here} else None'),
    **dict.fromkeys(RELEASES, ("import board", FROM_THE_RELEASE)),
}


@pytest.fixture(params=ONE_WIRE)
def drive(request, tmp_path):
    return lit_keyboard(tmp_path, request.param)


def both_ways(kmk, drive, **options):
    return Desk(kmk, drive=drive, one_wire="both_ways", **options)


def types_on_both_halves(desk):
    desk.received()
    return desk.do("tap slot:0; tap slot:11").received() == [[4], [], [15], []]


def test_both_halves_show_a_whole_game(kmk, drive, usb):
    desk = both_ways(kmk, drive, usb=usb).start().do("wait 300")
    assert any(desk.sim.led(0)) and any(desk.sim.led(11))
    assert desk.open("6,1").rows == true_rows(desk)
    assert desk.win().do("wait 2000").controls["new"] == "Next"
    assert types_on_both_halves(desk.do("tap hide; wait 200"))
    assert not any(desk.sim.led(0) + desk.sim.led(11))


def test_it_works_on_older_kmks(older_kmk, drive):
    desk = both_ways(older_kmk, drive).start().do("wait 300")
    assert any(desk.sim.led(NEW))
    assert types_on_both_halves(desk.do("tap hide"))


def test_it_is_off_by_default_and_then_loads_and_sends_nothing(kmk, drive):
    desk = Desk(kmk, drive=drive).start().do("wait 1000; tap 11,0")
    for half in desk.sim.halves.values():
        assert not [name for name in half.chip.modules if "one_wire" in name]
    assert [wire.bytes_sent for wire in desk.sim.wires.values()] == [0, 8]


@pytest.mark.parametrize("link", ONE_WIRE)
def test_the_far_half_ignores_its_reset_key_in_a_game(real_kmk, tmp_path, link):
    desk = both_ways(real_kmk, split_keyboard(tmp_path, link=link, extra="base[11] = KC.RESET"))
    assert desk.start().open("11,0").sim.far.restarts == 0
    assert desk.do("tap hide; wait 200; tap 11,0").sim.far.restarts > 0


def test_the_far_half_is_idle_only_when_the_whole_keyboard_is(kmk):
    desk = Desk(kmk, "corne", idle_seconds=2, idle_style="pulse")
    for _ in range(8):
        assert not any(desk.do("tap A; wait 500").sim.led(11))
    assert any(any(desk.do("wait 500").sim.led(11)) for _ in range(12))
    assert not any(desk.do("tap A; wait 200").sim.led(11))


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("partner", PARTNERS)
def test_with_another_kind_of_half_it_types_through_every_restart(
    real_kmk, release_by_commit, drive, partner, side
):
    for name in ("kmk_mines", "layouts") if partner in RELEASES else ():
        shutil.copytree(release_by_commit(partner) / name, drive / "old" / name)
    old, new = PARTNERS[partner]
    edit(drive / "code.py", old, new.format(here=IS_HERE.format(side=side)))
    edit(drive / "code.py", "import board", "import os\nimport board")
    desk = both_ways(real_kmk, drive, idle_seconds=60)
    for half in (desk.sim.usb, desk.sim.far, desk.sim.usb):
        assert types_on_both_halves(desk.do("wait 900"))
        half.boot()
    assert types_on_both_halves(desk.do("wait 8000"))
    takes_turns = partner in RELEASES[1:]  # Those share the wire by the same rules.
    assert bool(desk.sim.wires["left"].bytes_sent) == takes_turns
    assert [half.restarts for half in desk.sim.halves.values()] == [0, 0]


def test_a_half_that_is_replaced_in_the_middle_of_a_game_is_not_pulled_at(kmk, drive):
    edit(drive / "code.py", "Mines(layout=LAYOUT)", "Mines(layout=LAYOUT) if on else Layers()")
    edit(drive / "code.py", "import board", "import board, os\non = not os.getenv('MINES_GONE')")
    desk = both_ways(kmk, drive).start().do("down 9,1; wait 60; up 9,1; wait 8")
    desk.sim.setup.settings["MINES_GONE"] = "yes"
    desk.sim.far.boot()
    sent = desk.sim.wires["left"].bytes_sent
    assert desk.open("11,0", "6,2").sim.wires["left"].bytes_sent == sent
    assert types_on_both_halves(desk.do("tap hide"))


def test_a_fault_on_the_far_half_leaves_it_typing(kmk, drive):
    desk = both_ways(kmk, drive).start()
    desk.sim.far.split._uart._hear = None
    assert types_on_both_halves(desk.do("wait 100; tap hide; wait 100"))
    assert "TypeError" in desk.sim.far_console.decode()


def test_a_line_that_rises_too_slowly_is_given_up(kmk, drive):
    desk = both_ways(kmk, drive)
    desk.sim.wires["right"].rise_us = 40
    desk.start().do("wait 4000")
    assert "the link is one-way: answers arrive damaged" in desk.console
    sent = [wire.bytes_sent for wire in desk.sim.wires.values()]
    assert desk.do("wait 3000").open("9,1").cell("9,1") == "."
    assert [wire.bytes_sent for wire in desk.sim.wires.values()] == [sent[0], sent[1] + 8]
    assert types_on_both_halves(desk.do("tap hide"))


@pytest.mark.parametrize("side", ["left", "right"])
def test_without_a_free_state_machine_the_console_says_so(kmk, tmp_path, side):
    busy = f"""import board, os, rp2pio
for n in range(8 if {IS_HERE.format(side=side)} else 0):
    rp2pio.StateMachine(b"", 9600, first_in_pin=getattr(board, "GP%d" % n))"""
    edit(lit_keyboard(tmp_path, "one wire") / "code.py", "import board", busy)
    desk = both_ways(kmk, tmp_path).start().do("wait 2000")
    [line] = [line for line in desk.console.splitlines() if "the link is one-way" in line]
    assert "state machine" in line
    assert types_on_both_halves(desk.do("tap hide"))


@pytest.mark.parametrize(
    "boot_log",
    [BOOT_LOG.format("9.2.1"), "Adafruit CircuitPython 9.2.8 on 2025-05-28; Nano with nRF52840"],
)
def test_another_chip_or_an_old_circuitpython_stays_one_way(kmk, drive, boot_log):
    desk = both_ways(kmk, write(drive, {"boot_out.txt": boot_log})).start().do("tap hide")
    assert "both ways need an RP2040, and CircuitPython 9.2.4" in desk.console
    assert types_on_both_halves(desk)


def test_the_simulator_does_catch_a_fight(kmk, drive):
    desk = both_ways(kmk, drive).start()
    desk.sim.wires["left"].is_held = True
    with pytest.raises(Fight):
        desk.do("wait 100")


@pytest.mark.parametrize("seed", range(4))
def test_fast_typing_through_faults_loses_no_key(real_kmk, tmp_path, seed):
    counts = type_through_faults(real_kmk, tmp_path, seed, rounds=2)
    assert counts["rounds in a game"] and counts["spoilt by noise"]

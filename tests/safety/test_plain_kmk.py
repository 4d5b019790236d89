"""What the campaigns allow for or keep clear of, on a keyboard without Mines.

If a later KMK mends one of these, its test fails, and the allowance can go.
"""

import shutil

import pytest

from kmk_mines_desktop.sim.blame import BootError
from kmk_mines_desktop.sim.kmk_source import KmkSource
from tests.desk import Desk, changed_keymap

from .busy_keymap import BUSY_KEYMAP, MODULE_COUNT
from .same_typing import SHORT_ABSENCES_MS, KmkHangs, compare_typing

FAR_LAYER_KEY, NEAR_LAYER_KEY, MACRO, MOUSE_UP = "slot:65", "slot:28", "slot:4", "slot:5"
MACROS_FIRST = (5, 0, 1, 2, 3, 4, 6, 7, 8)
Q, Z = 20, 29


def without_mines(kmk, folder, order):
    keymap = BUSY_KEYMAP.format(order=order, hyper="KC.HYPR")
    desk = Desk(kmk, drive=changed_keymap(folder, keymap, mines=None))
    assert desk.loop is None
    return desk


@pytest.fixture
def plain(real_kmk, tmp_path):
    return without_mines(real_kmk, tmp_path, range(MODULE_COUNT - 1))


def lose_the_release(desk, key, side):
    desk.do(f"down {key}; wait 300").sim.wires[side].cut()
    desk.do(f"up {key}; wait 20").sim.wires[side].fault = None
    return desk.do("wait 1500")


def test_a_key_whose_release_the_link_loses_stays_down(plain):
    """So `games` damages what the other half sends only during a game."""
    assert lose_the_release(plain, "slot:22", "right").sim.host.keys_down


def test_so_does_a_layer_and_even_a_tap_does_not_end_it(plain):
    """So `games` makes up for such a release."""
    layers = lose_the_release(plain, FAR_LAYER_KEY, "right").sim.usb.keyboard.active_layers
    assert layers != [0]
    assert plain.do(f"tap {FAR_LAYER_KEY}").sim.usb.keyboard.active_layers != [0]


def test_so_does_a_layer_on_the_other_half(plain):
    """So after faults on the link, `games` looks only at the layers of the half with USB."""
    halves = lose_the_release(plain, NEAR_LAYER_KEY, "left").sim.halves.values()
    assert [half.keyboard.active_layers == [0] for half in halves] == [True, False]


def test_the_report_that_the_mouse_has_stopped_waits_for_the_next_key(plain):
    """So the first key after `games` may bring one."""
    plain.do(f"hold {MOUSE_UP} 100; wait 1500").sim.host.collect()
    assert plain.do("tap Z").sim.host.collect() == ([[Z], []], 1)


def test_after_a_jump_of_the_clock_a_moving_mouse_catches_up_on_every_step(plain):
    """So `typing` jumps little while it moves, and long jumps cancel KMK's retry of USB."""
    [mouse] = [module for module in plain.sim.usb.keyboard.modules if hasattr(module, "_movement")]
    steps = []
    plain.do(f"down {MOUSE_UP}; wait 100")
    mouse._move = steps.append
    plain.sim.jump(60_000)
    assert plain.do("wait 1") and len(steps) >= 60_000 // mouse.acc_interval


def test_a_combos_key_that_is_tapped_during_a_macro_stays_down(real_kmk, tmp_path):
    """So `games` does not press one then."""
    desk = without_mines(real_kmk, tmp_path, MACROS_FIRST)
    assert desk.do(f"tap {MACRO}; tap Q; wait 1500").sim.host.keys_down == [Q]


def test_so_does_a_key_that_is_let_go_and_pressed_again_during_one(real_kmk, tmp_path):
    """So `games` does not press a key whose release a macro still holds back."""
    desk, key = without_mines(real_kmk, tmp_path, MACROS_FIRST), NEAR_LAYER_KEY
    desk.do(f"down {key}; wait 400; tap {MACRO}; up {key}; wait 20; hold {key} 500; wait 1500")
    assert desk.sim.usb.keyboard.active_layers != [0]


@pytest.mark.parametrize(("older_kmk", "seed"), [("642dbff3", 16)], indirect=["older_kmk"])
def test_the_combos_of_an_older_kmk_can_hang(older_kmk, tmp_path, seed):
    """So `older-typing` leaves such a seed out. It watches only the keyboard without Mines."""
    with pytest.raises(KmkHangs):
        compare_typing(older_kmk, tmp_path, seed, 5000, SHORT_ABSENCES_MS)


def test_noise_that_spells_a_packet_is_typed(plain):
    """So `wire` allows an event whose checksum is right, and `link` sends no such noise."""
    usb = plain.sim.usb
    number = usb.keyboard.coord_mapping[44]
    noise = bytes([0xB2, number, 1, number + 1])
    usb.chip.wire_in.send(noise, usb.chip.now_us, usb.split._uart.baudrate)
    assert plain.do("wait 20").sim.host.keys_down


def test_a_half_that_cannot_write_to_the_link_types_nothing(plain):
    """So `faults` lets that write fail only once."""

    def fail(data):
        raise MemoryError

    plain.sim.far.split._uart.write = fail
    assert plain.do("tap slot:22; tap Z").received() == [[Z], []]


def test_a_damaged_file_that_the_keymap_imports_stops_the_boot(real_kmk, tmp_path):
    """So kmk_mines/__init__.py is the one file that no test damages."""
    folder = shutil.copytree(real_kmk.folder, tmp_path / "kmk")
    (folder / "modules/layers.py").write_text("(cut short")
    with pytest.raises(BootError, match="SyntaxError"):
        Desk(KmkSource(folder), drive=changed_keymap(tmp_path / "drive", mines=None))

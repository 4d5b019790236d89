from random import Random

import pytest

from tests.desk import Desk, changed_keymap

from .same_typing import SHORT_ABSENCES_MS, compare_typing


def type_at_random(desk, seed, slots):
    chance, down = Random(seed), []
    for _ in range(300):
        if len(down) > chance.randrange(4):
            desk.sim.switch(down.pop(chance.randrange(len(down))), False)
        elif (slot := chance.choice(slots)) not in down:
            down.append(slot)
            desk.sim.switch(slot, True)
        desk.sim.wait(1100 if not down and chance.random() < 0.1 else chance.choice([1, 3, 20]))
    return desk.do("wait 10").received()


def all_slots_but_mines(desk):
    return [slot for slot in range(len(desk.sim.keys)) if slot not in (31, 51)]


@pytest.mark.parametrize("seed", range(2))
def test_typing_is_the_same_with_and_without_mines(kmk, tmp_path, seed):
    with_mines = Desk(kmk)
    without = Desk(kmk, drive=changed_keymap(tmp_path, mines=None))
    slots = all_slots_but_mines(with_mines)
    expected = type_at_random(without, seed, slots)
    assert len(expected) > 150
    assert type_at_random(with_mines, seed, slots) == expected


# With 7 and 14, KMK resumes a release with no key.
@pytest.mark.parametrize("seed", [0, 1, 3, 7, pytest.param(14, marks=pytest.mark.long)])
def test_so_it_is_among_kmks_modules_with_days_between_keys(real_kmk, tmp_path, seed):
    assert compare_typing(real_kmk, tmp_path, seed, 2000) > 1000


def test_and_on_an_older_kmk(older_kmk, tmp_path):
    assert compare_typing(older_kmk, tmp_path, 2, 1000, SHORT_ABSENCES_MS) > 400


@pytest.mark.parametrize("seed", range(3))
def test_the_stand_in_types_as_real_kmk_does(stand_in, real_kmk, board, seed):
    ours, real = Desk(stand_in, board), Desk(real_kmk, board)
    slots = all_slots_but_mines(real)
    assert type_at_random(ours, seed, slots) == type_at_random(real, seed, slots)


def test_the_stand_in_plays_as_real_kmk_does(stand_in, real_kmk, board, usb):
    views = []
    for kmk in (stand_in, real_kmk):
        desk = Desk(kmk, board, usb=usb).start().do("down 8,1; wait 60; up 8,1")
        views.append([desk.do("wait 7").sim.look() for _ in range(80)])
    assert views[0] == views[1]
    assert views[0][0] != views[0][-1]

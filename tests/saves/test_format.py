"""The save's bytes, under power cuts and damage."""

import struct
import zlib
from array import array
from random import Random

import pytest

from kmk_mines.shared import save
from tests.flash import BLANK, Flash

AT = 1000
END = AT + save.SIZE


def fields(number):
    return array("H", Random(number).randbytes(26))


def read(content):
    return save.Region(content, AT).read()


def after(saves):
    """Other modules' data lies on both sides of the region."""
    flash = Flash(Random(0).randbytes(AT) + BLANK[: save.SIZE] + Random(1).randbytes(4096 - END))
    for number in range(saves):
        save.Region(flash, AT).write(fields(number))
    return flash


FULL = save.SIZE // 34


def test_a_record_is_as_the_docs_say():
    body = b"KM\x01\x0d" + struct.pack("<13H", *fields(0))
    assert after(1)[AT:END] == (body + struct.pack("<I", zlib.crc32(body))).ljust(2048, b"\xff")


def test_erases_are_over_fifty_saves_apart_and_nothing_outside_changes():
    flash = after(400)
    erases = [number for number, (_, _, erased) in enumerate(flash.writes) if erased]
    assert len(flash.writes) == 400
    assert min(b - a for a, b in zip([0, *erases], erases, strict=False)) >= 50
    assert all(at >= AT and at + len(data) <= END for at, data, _ in flash.writes)
    assert read(flash) == fields(399)


def test_the_same_fields_are_not_written_twice():
    flash = after(3)
    save.Region(flash, AT).write(fields(2))
    assert len(flash.writes) == 3


@pytest.mark.parametrize("earlier", [0, 1, FULL - 1])
def test_a_cut_at_any_byte_leaves_the_save_before_and_the_next_one_works(earlier):
    before, old = bytes(after(earlier)), fields(earlier - 1) if earlier else None
    at, record, erased = after(earlier + 1).writes[-1]
    assert not erased
    for size in range(len(record)):
        # The byte under way may have only some of its bits.
        for last in {255, record[size] | 0x0F, record[size] | 0xF0} - {record[size]}:
            flash = Flash(before[:at] + record[:size] + bytes([last]) + before[at + size + 1 :])
            assert read(flash) == old
            save.Region(flash, AT).write(fields(99))
            assert read(flash) == fields(99)


def test_a_cut_at_any_byte_of_an_erase_leaves_old_new_or_nothing():
    before, done = bytes(after(FULL)), after(FULL + 1)
    assert done.erases == 1
    states = [BLANK[:cut] + before[cut:] for cut in range(AT, END + 1)]
    states += [done[:cut] + BLANK[cut:] for cut in range(AT, END + 1)]
    states += [done[:cut] + before[cut:] for cut in range(AT, END + 1)]  # As an EEPROM would.
    outcomes = {bytes(read(state) or b"") for state in states}
    assert outcomes == {bytes(fields(FULL - 1)), bytes(fields(FULL)), b""}


@pytest.mark.parametrize("saves", [1, 3])
def test_a_flip_of_any_bit_leaves_the_save_or_the_one_before(saves):
    good = bytes(after(saves))
    newest = range(AT + 34 * (saves - 1), AT + 34 * saves)
    for at in [*range(AT, newest.stop + 40), END - 1]:
        for bit in range(8):
            flash = Flash(good[:at] + bytes([good[at] ^ 1 << bit]) + good[at + 1 :])
            left = saves - (at in newest)
            assert read(flash) == (fields(left - 1) if left else None)
            save.Region(flash, AT).write(fields(99))
            assert read(flash) == fields(99)


def test_noise_is_no_save():
    chance = Random(5)
    pieces = [
        save.MAGIC,
        b"KM",
        b"\xff" * 9,
        b"\x00",
        b"\x0d",
        b"\xff",
        bytes(after(1)[AT : AT + 33]),
    ]
    for _ in range(300):
        noise = b"".join(chance.choices(pieces, k=900)).ljust(4096, b"K")[:4096]
        assert read(noise) in (None, fields(0))
        assert read(chance.randbytes(4096)) is None

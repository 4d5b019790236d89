from itertools import combinations

import pytest

from tests.desk import Desk
from tests.glass import mines_faces

from .own_keyboard import CORNE_ORDER, RGB, split_keyboard

CELL_FACES = {f.text: f for f in mines_faces() if f.tile and not f.shining}
PEG = """
from kmk.extensions.peg_rgb_matrix import Rgb_matrix
from layouts.corne import LAYOUT
on_right = [number >= 24 for number in keyboard.coord_mapping]
keyboard.led_key_pos = [n + 27 * on_right[i] for i, n in enumerate(LAYOUT.leds)]
keyboard.rgb_pixel_pin, keyboard.num_pixels, keyboard.brightness_limit = board.LEDS, 54, 0.5
colours = [[9 * n % 256, 40, 7] for n in range(42)]
keyboard.extensions.append(Rgb_matrix(ledDisplay=colours, split=True))
"""


def with_rgb(kmk, folder, mode="STATIC", **settings):
    extra = RGB.format(mode=mode) + CORNE_ORDER
    drive = split_keyboard(folder, extra=extra, mines="Mines(layout=LAYOUT)")
    return Desk(kmk, drive=drive, **settings).do("wait 100")


def chains(desk):
    return [dict(half.chip.led_chains) for half in desk.sim.halves.values()]


def brightest(desk):
    return max(byte for chain in chains(desk) for data in chain.values() for byte in data)


def test_no_two_faces_differ_only_by_red_against_green():
    def as_seen(face):  # Red and green as one, weighted as the eye weighs them.
        red, green, blue = face.led
        return (0.3 * red + 0.7 * green) ** 0.5, blue**0.5

    for first, second in combinations(CELL_FACES.values(), 2):
        apart = max(abs(a - b) for a, b in zip(as_seen(first), as_seen(second), strict=True))
        assert first.blink != second.blink or apart > 2.5, (first.text, second.text)


@pytest.mark.parametrize(("board", "limit"), [("corne", 0.5), ("split72", 100 / 255)])
def test_each_led_shows_its_cells_colour_and_blink(kmk, usb, board, limit):
    desk = Desk(kmk, board, usb=usb, brightness=100).start().flag("0,0", "11,2").open("6,1")
    faces = [CELL_FACES[text] for text in "".join(desk.rows)]
    beats = [
        [desk.sim.led(slot) for slot in range(len(faces))] for _ in range(8) if desk.do("wait 125")
    ]
    for slot, face in enumerate(faces):
        colour = tuple(int(part * limit) for part in face.led)
        dark = face.blink.bit_count()
        assert sorted(beat[slot] for beat in beats) == [(0, 0, 0)] * dark + [colour] * (8 - dark)


def test_leds_that_are_ours_alone_are_dark_outside_a_game(kmk):
    desk = Desk(kmk, "corne").start().do("tap hide; wait 3000")
    assert brightest(desk) == 0


def test_rgb_is_borrowed_within_its_limit_and_given_back(real_kmk, tmp_path):
    desk = with_rgb(real_kmk, tmp_path, brightness=100)
    before = chains(desk)
    assert chains(desk.rest().do("wait 1000")) == before
    desk.start().open("6,1").lose().do("wait 600")
    assert chains(desk) != before
    assert max(brightest(desk.do("wait 125")) for _ in range(8)) == 100
    assert chains(desk.do("tap hide; wait 200")) == before


def test_an_animation_pauses_for_the_game_and_then_goes_on(real_kmk, tmp_path):
    desk = with_rgb(real_kmk, tmp_path, "RAINBOW").start().do("wait 400")
    assert chains(desk) == chains(desk.do("wait 500"))
    after = chains(desk.do("tap hide; wait 200"))
    assert all(a != b for a, b in zip(after, chains(desk.do("wait 500")), strict=True))


def test_leds_that_are_off_stay_off_while_idle_and_light_only_for_a_game(real_kmk, tmp_path):
    desk = with_rgb(real_kmk, tmp_path, idle_style="eden").do("tap slot:2").rest()
    assert max(brightest(desk.do("wait 100")) for _ in range(20)) == 0
    assert brightest(desk.start().do("wait 300")) > 0
    assert brightest(desk.do("tap hide; wait 200")) == 0


def test_rgb_toggle_as_the_waking_key_is_not_lost(real_kmk, tmp_path):
    desk = with_rgb(real_kmk, tmp_path, idle_style="pulse").rest().do("wait 1000; tap slot:2")
    assert {desk.sim.led(slot) for slot in range(6)} == {(0, 0, 0)}


def test_pegs_own_order_is_used_and_its_picture_comes_back(real_kmk, tmp_path, usb):
    desk = Desk(real_kmk, drive=split_keyboard(tmp_path, extra=PEG), usb=usb)
    before = chains(desk)
    desk.start().flag("0,0", "11,0")
    for half in desk.sim.halves.values():
        assert max(half.led(24)[0] for _ in range(8) if desk.do("wait 125")) > 70
        assert len(set(half.led(23))) == 1
    assert chains(desk.do("tap hide; wait 200")) == before


def test_a_corne_is_recognised_by_its_chain(real_kmk, tmp_path):
    desk = Desk(real_kmk, drive=split_keyboard(tmp_path, extra=RGB.format(mode="STATIC")))
    assert desk.loop.found.leds == [key.led for key in Desk(real_kmk, "corne").sim.keys]
    assert "those of the Corne" in desk.console


@pytest.mark.parametrize(
    ("name", "rows", "count"),
    [
        ("lily58.LAYOUT", (6, 6, 6, 7, 4), 34),
        ("lily58.LAYOUT_INNER_KEYS_LAST", (6, 6, 6, 6, 5), 34),
        ("sofle.LAYOUT", (6, 6, 6, 6, 6), 36),
        ("kyria.LAYOUT", (6, 6, 8, 5), 31),
    ],
)
def test_a_shipped_order_is_used_only_on_a_chain_as_long(real_kmk, tmp_path, name, rows, count):
    def boot(length):
        extra = RGB.format(mode="STATIC").replace("27", str(length))
        extra += f"import layouts.{name.split('.')[0]}"
        drive = split_keyboard(tmp_path, rows, extra=extra, mines=f"Mines(layout=layouts.{name})")
        return Desk(real_kmk, drive=drive)

    desk = boot(count).start().do("wait 200")
    for side in desk.sim.halves:
        leds = [key.led for key in desk.sim.keys if key.side == side and key.led is not None]
        assert sorted(leds) == list(range(count - len(leds), count))
    assert all(any(desk.sim.led(slot)) for slot in desk.grid.slots)
    assert "the LEDs stay unused" in boot(6).console


def test_an_unknown_order_shows_no_picture(real_kmk, tmp_path):
    rgb = RGB.format(mode="STATIC").replace("27", "28")
    desk = Desk(real_kmk, drive=split_keyboard(tmp_path, extra=rgb)).do("wait 100")
    before = chains(desk)
    assert chains(desk.start().open("3,1")) == before
    assert "the LEDs stay unused" in desk.console and "kmk-mines setup" in desk.console


def test_a_busy_pin_costs_only_the_leds(kmk, tmp_path):
    extra = f"{CORNE_ORDER}\nkeyboard.rgb_pixel_pin = board.R0"
    desk = Desk(kmk, drive=split_keyboard(tmp_path, extra=extra, mines="Mines(layout=LAYOUT)"))
    assert "going on without the LEDs: R0 in use" in desk.start().console


@pytest.mark.parametrize("style", ["pulse", "jitter", "eden", "iddqd"])
def test_each_idle_style_moves_on_both_halves_and_ends_with_the_waking_key(kmk, style):
    desk = Desk(kmk, "corne", idle_style=style).rest()
    frames = [chains(desk.do("wait 300")) for _ in range(10)]
    for side in range(2):
        assert len({str(frame[side]) for frame in frames}) > 4
    assert desk.do("tap P").received() == [[19], []]
    assert brightest(desk) == 0

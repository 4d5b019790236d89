"""No game is lost to a slip, and every key can be read before it is pressed."""

import pyte
import pytest

from kmk_mines.resident.modes import PLAYING
from kmk_mines_desktop.sheets.pages import pages
from kmk_mines_desktop.sheets.tiles import draw_tile
from kmk_mines_desktop.show.key_names import find_slot
from kmk_mines_desktop.sim.chip import Chip
from tests.desk import Desk, changed_keymap
from tests.keyboards.own_keyboard import lit_keyboard
from tests.mined_out.runs import ALONG, run, title, walk
from tests.oled_glass import picture, shows_text

FIELD = ["......*....*", "......*....*", "......*....*"]


def playing(kmk, **settings):
    return Desk(kmk, "split42", **{"save": "no"} | settings).start(FIELD).open("1,1")


def cell_of(desk, label):
    return next(cell for cell, text in desk.labels.items() if text == label)


def twice(desk, key, apart=100):
    return desk.do(f"tap {key}; wait {apart}; tap {key}; wait 500")


def caption(desk):
    screen = pyte.Screen(100, 14)
    pyte.ByteStream(screen).feed(bytes(desk.serial))
    return screen.display[desk.grid.rows + 3].strip()


def led(desk, key):
    return desk.sim.led(find_slot(desk.sim, key))


def stall(desk, ms):
    """The USB half's loop stops, as for a collection, a load or a save."""
    chip = Chip.active = desk.sim.usb.chip
    chip.ahead_us += 1000 * ms
    return desk


def test_a_double_tap_on_mines_opens_no_cell(kmk):
    desk = Desk(kmk, "split42", save="no").start().menu()
    assert twice(desk, cell_of(desk, "Mines")).rows == ["#" * 12] * 3


def test_a_double_tap_on_yes_switches_no_game(kmk):
    desk = Desk(kmk, "split42").start().menu()
    assert twice(desk, cell_of(desk, "Yes")).screen == "menu"


def test_a_double_tap_on_mined_out_shows_its_title(kmk):
    desk = playing(kmk).menu()
    x, _ = cell_of(desk, "Mined Out").split(",")
    assert "Pip" in twice(desk, f"{x},1").labels.values()


def test_a_double_tap_on_the_start_key_opens_no_cell(kmk, tmp_path):
    desk = Desk(kmk, "split42", drive=changed_keymap(tmp_path, "base[14] = KC.MINES"))
    assert twice(desk, "slot:14").rows == ["#" * 12] * 3
    assert desk.open("slot:14").cell("2,1") == "."


@pytest.mark.parametrize(("apart", "is_typed"), [(20, False), (330, False), (450, True)])
def test_the_second_tap_on_hide_is_not_typed(kmk, apart, is_typed):
    desk = twice(playing(kmk), "hide", apart)
    assert (desk.screen, bool(desk.received())) == ("awake", is_typed)
    assert desk.do("tap hide").received()[-1] == []


def test_another_key_types_straight_after_hide(kmk):
    assert playing(kmk).do("tap hide; wait 20; tap Q").received() == [[20], []]


@pytest.mark.parametrize(("apart", "level"), [(100, "Lv 1"), (450, "Boom")])
def test_the_second_tap_on_a_closed_cell_opens_no_neighbours(kmk, apart, level):
    desk = playing(kmk).flag("8,0", "8,1")
    assert twice(desk, "7,0", apart).controls["level"] == level


@pytest.mark.parametrize("game", ["mines", "mined_out"])
@pytest.mark.parametrize("board", ["split42", "split72"])
def test_no_answer_is_on_the_key_that_raised_its_question(stand_in, board, game):
    desk = Desk(stand_in, board, save="no", game=game).start().menu()
    for tab, item in (("Stats", "Clear"), ("Idle", "IDDQD")):
        key = cell_of(desk.pick(tab), item)
        question = desk.pick(item).labels
        assert "Yes" in question.values()
        assert desk.do(f"wait 500; tap {key}; wait 400").labels == question


def test_next_twice_is_one_next(kmk):
    desk = twice(playing(kmk).win(), "new", 1200)
    assert desk.controls["level"] == "Lv 2"
    assert desk.do("tap new").controls["level"] == "Lv 1"
    desk = walk(run(kmk), *ALONG, "9,1", "10,1", "11,1")
    assert desk.controls["new"] == "Next" and not twice(desk, "new", 700).labels


@pytest.mark.parametrize(("ms", "is_kept"), [(790, False), (800, True), (1100, True)])
def test_a_long_press_of_new_only_reads_it(kmk, ms, is_kept):
    desk = playing(kmk)
    rows = desk.rows
    assert (desk.do(f"hold new {ms}").rows == rows) == is_kept


@pytest.mark.parametrize(("ms", "theme"), [(450, "Ocean"), (790, "Ocean"), (800, "Classic")])
def test_an_item_is_chosen_unless_it_is_read(kmk, ms, theme):
    desk = playing(kmk).menu("Theme")
    desk.do(f"down {cell_of(desk, 'Ocean')}; wait {ms}")
    assert caption(desk) == "Theme > Ocean"
    desk.do(f"up {cell_of(desk, 'Ocean')}; wait 100")
    assert (desk.chosen(), caption(desk)) == (theme, f"Theme > {theme}")


def test_controls_and_tabs_are_named_while_they_are_down(kmk):
    desk = playing(kmk)
    for key, name in (("new", "New"), ("hide", "Hide")):
        assert caption(desk.do(f"down {key}; wait 900")) == name
        assert caption(desk.do(f"up {key}; wait 50")) == "" or key == "hide"
    desk.start()
    assert caption(desk.do("down menu; wait 100")) == "Menu"
    desk.do("up menu; wait 500; down 7,0; wait 900")
    assert caption(desk) == "Stats"
    assert caption(desk.do("up 7,0; wait 50")) == "Game > Mines"
    assert caption(desk.do("down level; wait 100")) == "Back"


@pytest.mark.parametrize("cell", ["6,0", "5,0"])  # On the far half and on the USB half.
@pytest.mark.parametrize(
    ("script", "near", "far"),
    [
        ("down; 10; stall 300; 390; up", "F", "F"),
        ("stall 200; down; 400; up", "F", "#"),
        ("stall 600; 100; down; 400; up", "F", "#"),
        ("down; 10; stall 500; 390; up", "F", "#"),
        ("down; 10; stall 500; 90; up", "X", "#"),
        ("stall 150; down; 100; up", "X", "X"),
    ],
)
def test_a_press_during_a_stall_means_what_it_meant_or_nothing(kmk, cell, script, near, far):
    field = [".....**....*", ".....*.....*", ".....*......"]
    desk = Desk(kmk, "split42", save="no").start(field).open("1,1")
    for step in script.split("; "):
        if step.startswith("stall"):
            stall(desk, int(step[6:]))
        else:
            desk.do(f"wait {step}" if step.isdigit() else f"{step} {cell}")
    assert desk.do("wait 700").cell(cell) == (near if cell == "5,0" else far)


def test_back_works_however_long_its_press_seemed(kmk):
    desk = stall(playing(kmk).menu().do("down level; wait 10"), 500)
    assert desk.do("wait 90; up level; wait 900").screen == "mines"


def test_the_oled_names_hide_and_shows_a_win_and_next(real_kmk):
    desk = Desk(real_kmk, "corne", oled=True, save="no").start()

    def lines(*texts):
        glass = picture(desk.do("wait 600"), True)
        return all(shows_text(glass, text, 0, 98 + 10 * y) for y, text in enumerate(texts))

    desk.do("down new")
    assert lines("New  ", "     ", "     ")
    desk.do("wait 300; up new").win()
    assert lines("Won! ", "", "Next ")
    desk.do("down hide")
    assert lines("Hide ")


def test_leds_tell_back_from_new_and_one_character_from_the_other(kmk, tmp_path):
    desk = Desk(kmk, drive=lit_keyboard(tmp_path), save="no").start().do("wait 100")
    red, green, blue = led(desk, "new")
    back = led(desk.menu(), "level")
    assert red < blue and back[0] > back[2]
    desk.pick("Mined Out")
    pip, soot = (led(desk, cell_of(desk, name).replace(",2", ",1")) for name in ("Pip", "Soot"))
    assert sum(pip) > 3 * sum(soot)


def test_yes_and_no_keep_their_places(stand_in, board):
    desk = Desk(stand_in, board).start().menu()
    asked = cell_of(desk, "Yes"), cell_of(desk, "No")
    desk.pick("No", "Save")
    assert (cell_of(desk, "Yes"), cell_of(desk, "No")) == asked


def test_unknown_ground_looks_like_no_safe_cell():
    def tile(page, text):
        face = next(face for face in pages()[page].faces if face.text == text)
        return draw_tile(face, (5, 7), False).tobytes()

    assert tile(PLAYING + 1, "#") not in (tile(PLAYING, "."), tile(PLAYING + 1, "."))


def test_help_is_about_the_game_being_played_and_keeps_the_run(kmk):
    desk = walk(run(kmk), "0,2", "1,2")
    rows = desk.rows
    assert "The number is on your figure" in desk.menu("Help").labels.values()
    assert desk.back().rows == rows
    assert "Tap a key to open it" in playing(kmk).menu("Help").labels.values()


def test_no_word_is_on_a_key_that_has_no_display(stand_in):
    desk = title(stand_in)
    blind = {
        f"{slot % 12},{slot // 12}" for slot, key in enumerate(desk.sim.keys) if not key.socket
    }
    seen = [desk.labels, desk.pick("How to play").labels]
    desk.back().menu()
    seen += [desk.do(f"tap {x},0; wait 100").labels for x in range(2, 10)]
    assert len(blind) == 2 and not any(blind & labels.keys() for labels in seen)

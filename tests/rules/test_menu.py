import pytest

from kmk_mines.resident.modes import PLAYING
from kmk_mines.screens.mines import painter as faces
from kmk_mines.shared.catalogue import LANGUAGES, THEMES
from kmk_mines.shared.header import MODE
from kmk_mines_desktop.sheets.encode import columns
from kmk_mines_desktop.sheets.pages import pages
from kmk_mines_desktop.show.key_names import find_slot
from tests.desk import Desk
from tests.keyboards.own_keyboard import lit_keyboard
from tests.saves.helpers import stats


def playing(kmk, board="split72", **settings):
    return Desk(kmk, board, save="no", **settings).start()


@pytest.mark.parametrize("way", ["hold level 400", "tap menu"])
def test_the_game_is_kept_as_it_was_with_its_hint(kmk, board, way):
    desk = playing(kmk, board).open("1,1").flag("11,0").do("hold counter 400")
    before = desk.sim.look()
    assert "?" in "".join(before.rows)
    assert desk.do(way).screen == "menu"
    assert desk.pick("Stats", "Help").back().sim.look() == before
    assert desk.win().controls["new"] == "Next"
    assert desk.received() == []


def test_a_ripple_under_way_finishes_and_a_finished_board_stays(kmk):
    ripple = playing(kmk).do("tap 1,1; tap menu").back()
    assert ripple.rows == playing(kmk).open("1,1").rows
    lost = ripple.lose().rows
    assert ripple.menu().back().rows == lost


def test_hide_and_the_timeout_leave_the_menu_and_hyper_brings_the_game(kmk):
    desk = playing(kmk).open("1,1")
    rows = desk.rows
    assert desk.menu("Stats").do("tap hide").legend("9,1") == "U"
    assert desk.start().rows == rows
    desk.menu().sim.jump(120_000)
    assert desk.do("wait 50").screen == "awake"
    assert desk.start().rows == rows


@pytest.mark.parametrize("theme", THEMES)
def test_a_theme_reaches_the_keycaps_of_both_halves(kmk, usb, theme):
    desk = playing(kmk, usb=usb).flag("0,0", "13,0").menu("Theme", theme.title()).back()
    art = pages(theme)[PLAYING].faces
    for key, face in ("0,0", faces._FLAG), ("13,0", faces._FLAG), ("9,1", faces._CLOSED):
        assert columns(desk.keycap(key).picture()) == columns(art[face].picture)


def test_each_theme_has_its_own_closed_cell_flag_and_mine():
    art = [pages(theme)[PLAYING].faces for theme in THEMES]
    for face in faces._CLOSED, faces._FLAG, faces._MINE:
        assert len({columns(each[face].picture) for each in art}) == 5


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_tab_is_drawn_in_the_language_on_both_halves(stand_in, usb, language):
    desk = playing(stand_in, usb=usb, language=language.upper()).menu()
    for tab in range(8):
        desk.do(f"tap {3 + tab},0; wait 100")
        art = pages(language=language)[desk.stage.frame.header[MODE]].faces
        for slot, face in enumerate(desk.stage.frame.faces):
            if not art[face].number:
                assert columns(desk.sim.keycap(slot).picture()) == columns(art[face].picture)


def test_a_language_takes_effect_at_once(kmk):
    desk = playing(kmk).menu("Language", "Español")
    assert desk.labels["10,0"] == "Créditos"
    assert list(desk.back().controls.values()) == ["Ocultar", "9", "Nv 1", "Nuevo"]


def test_an_idle_style_takes_effect_and_iddqd_needs_a_yes(kmk):
    desk = playing(kmk).menu("Idle", "IDDQD", "No")
    assert desk.chosen() == "Pulse"
    desk.pick("IDDQD", "Yes").do("tap hide").rest().do("wait 3000")
    assert desk.legend("9,3") == "~"
    assert desk.do("hold HYPR 1100").screen == "awake"


def test_stats_count_wins_and_losses_but_not_new(kmk):
    desk = playing(kmk)
    assert stats(desk) == ["0", "0", "-", "-"]
    desk.open("1,1").do("tap new; tap 1,1").sim.jump(20_000)
    desk.menu().sim.jump(50_000)
    desk.do("wait 20").back().win().do("tap new; wait 1500").win().do("tap new").lose().do(
        "tap 5,2; tap 6,2"
    )
    assert stats(desk) == ["2", "1", "2", "20 s"]


def test_a_hinted_win_is_a_win_and_no_record(kmk):
    desk = playing(kmk).open("1,1").do("hold counter 400").menu().back().win()
    assert stats(desk) == ["1", "0", "-", "-"]


def test_stats_are_cleared_only_after_a_yes(kmk):
    desk = playing(kmk).win().menu("Stats").do("tap 8,2; tap 8,2; wait 400").pick("No")
    assert desk.below("Wins") == "1"
    assert stats(desk.pick("Clear", "Yes").back()) == ["0", "0", "-", "-"]


def test_leds_light_the_tabs_and_the_choice(kmk, tmp_path):
    desk = playing(kmk, "corne", drive=lit_keyboard(tmp_path)).menu("Theme")
    colours = {key: desk.sim.led(find_slot(desk.sim, key)) for key in ("3,0", "8,0", "3,1", "7,1")}
    assert colours["3,0"] == colours["3,1"]
    assert len(set(colours.values()) - {(0, 0, 0)}) == 3

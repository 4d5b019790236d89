"""What gives way when the heap is short. Only tier 3 can tell whether the rest then fits."""

from collections import Counter

import pytest

from kmk_mines_desktop.sim import probe
from kmk_mines_desktop.sim.firmware import gc
from tests.desk import Desk
from tests.drive.drives import new_drive, succeed


@pytest.fixture
def leave_free(monkeypatch):
    return lambda kb: monkeypatch.setattr(gc, "mem_free", lambda: kb * 1024)


@pytest.fixture
def compiled(tmp_path):
    def install(board):
        succeed("install", new_drive(tmp_path), "--board", board, "--no-rehearsal")
        return tmp_path

    return install


def lights(desk):
    return probe.read_facts(desk.sim.usb).outputs[:-1]


def watch_imports(desk, note):
    importer = vars(desk.sim.usb.chip.modules["kmk_mines"])["__builtins__"]["__import__"]
    importer = importer.func.__self__
    after_import = importer._after_import
    importer._after_import = lambda module: (after_import(module), note(module.__name__))


@pytest.mark.parametrize(
    "board, kept, dropped", [("split72", "keycaps", "LEDs"), ("corne", "leds", "OLED")]
)
def test_from_sources_a_second_output_gives_way_and_says_so(
    stand_in, leave_free, board, kept, dropped
):
    assert len(lights(Desk(stand_in, board, oled=True).rest())) == 2
    leave_free(20)
    desk = Desk(stand_in, board, oled=True).start().win()
    assert lights(desk) == [kept] and desk.controls["new"] == "Next"
    assert f"going on without the {dropped}: RAM is short" in desk.console


def test_an_oled_stays_where_it_alone_shows_the_whole_board(stand_in, leave_free):
    leave_free(20)
    desk = Desk(stand_in, "corne", oled=True, one_wire="one_way").start()
    assert lights(desk) == ["leds", "oled"]


def test_compiled_files_keep_every_output(real_kmk, leave_free, compiled):
    leave_free(20)
    desk = Desk(real_kmk, None, drive=compiled("corne"), oled=True)
    assert lights(desk.rest()) == ["leds", "oled"]


def test_beside_keycaps_even_compiled_files_give_up_the_terminal_and_then_the_oled(
    real_kmk, leave_free, compiled
):
    drive = compiled("split72")
    code = (drive / "code.py").read_text().replace("Mines()", "Mines(oled=split72_oled)")
    (drive / "code.py").write_text("from boards.status_oled import split72_oled\n" + code)
    desk = Desk(real_kmk, None, drive=drive, oled=True, save="no").start()
    assert lights(desk) == ["keycaps", "leds", "oled"] and "outputs.console" in desk.loaded
    leave_free(18)
    desk = Desk(real_kmk, None, drive=drive, oled=True, save="no").start()
    assert lights(desk) == ["keycaps", "leds", "oled"] and "outputs.console" not in desk.loaded
    leave_free(12)
    desk = Desk(real_kmk, None, drive=drive, oled=True, save="no").start().menu()
    assert lights(desk) == ["keycaps", "leds"] and "outputs.console" not in desk.loaded
    assert "going on without the OLED: RAM is short\n" in desk.console
    assert not desk.sim.usb.oled.lit and "outputs.oled" not in desk.loaded
    assert desk.screen == "menu"


def test_a_game_makes_room_before_the_lookout_loads(stand_in, leave_free):
    leave_free(20)
    desk, crowded = Desk(stand_in).start().open("3,1"), []
    rows = desk.rows
    watch_imports(desk, lambda name: "lookout" in name and crowded.append(bool(desk.game)))
    assert desk.do("tap hide; wait 2000").start().rows == rows
    assert crowded == [False]


def test_the_game_loads_during_the_hold_and_a_file_a_pass(real_kmk, leave_free, compiled):
    """Each file or folder costs a whole garbage collection on the chip."""
    leave_free(28)
    desk, imports = Desk(real_kmk, None, drive=compiled("split72"), save="no"), Counter()
    guard = probe.find_guard(desk.sim.usb)
    watch_imports(desk, lambda name: imports.update([guard._ran_at]))
    assert not desk.rest().do("down HYPR; wait 300").game
    assert desk.do("wait 600").screen != "mines" and "screens.mines.dealer" in desk.loaded
    desk.do("wait 200; up HYPR").open("3,1").do("hold counter 500; wait 500")
    assert desk.menu("Mined Out").do("wait 500").screen == "mined_out"
    assert max(imports.values()) == 1

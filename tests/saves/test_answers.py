"""Only an answer is an answer, and what is shown as kept is kept."""

import shutil

from PIL import Image

from kmk_mines_desktop.paths import ART
from kmk_mines_desktop.sim import probe
from tests.desk import Desk
from tests.flash import BLANK, Flash
from tests.keyboards.own_keyboard import split_keyboard
from tests.mined_out.runs import ALONG, high_scores, run, walk

from .helpers import restart, saved, stats

QUESTION = "Save stats and choices?"
TO_THE_GATE = [*ALONG, "9,1", "10,1", "11,1"]


def counts(desk):
    desk.menu("Stats")
    seen = desk.below("Runs"), desk.below("Wins")
    desk.back()
    return seen


def test_a_tab_leaves_the_question_open(kmk):
    desk = Desk(kmk).start().menu("Theme")
    assert QUESTION in desk.pick("Save").labels.values()
    assert QUESTION in desk.back().menu().labels.values()
    desk.pick("Stats", "Save", "No").back()
    assert QUESTION not in desk.menu().labels.values()
    assert desk.pick("Save").chosen() == "No" and desk.do("tap hide").nvm == BLANK


def test_mined_outs_runs_and_wins_are_counted_and_saved(kmk):
    desk = run(kmk, save="yes")
    assert counts(desk) == ("0", "0")
    for _ in range(5):
        walk(desk, *TO_THE_GATE).do("tap new; wait 1600")
    walk(desk.do("tap 4,1; wait 200"), "0,2").do("tap hide")
    assert counts(restart(desk)) == ("2", "1")
    assert desk.menu("Stats", "Mines").below("Losses") == "0"
    assert desk.pick("Clear", "Yes").below("Runs") == "0"


def test_a_high_score_outlasts_hide_and_a_restart(kmk):
    desk = walk(run(kmk, save="yes"), *TO_THE_GATE).do("tap new; wait 1600")
    score = walk(desk, *ALONG).controls["level"]
    assert int(high_scores(restart(desk.do("tap hide")))[0]) == int(score)


def test_a_clearing_lasts_with_saving_off_and_saves_nothing_else(kmk):
    desk = Desk(kmk, nvm=saved(7, 3, 2, 9000), save="no").start()
    desk.menu("Theme", "Ocean", "Stats", "Clear", "Yes").back().win().do("tap hide")
    assert stats(restart(desk)) == ["0", "0", "-", "-"]
    assert desk.menu("Theme").chosen() == "Classic"


def test_the_star_stays_beside_four_digits(stand_in):
    desk = run(stand_in)
    desk.game.board.score = 1230
    glass = walk(desk, "0,2", "1,2").menu().back().keycap("level").picture()
    star = Image.open(ART / "pictures/best.png")
    assert glass.crop((0, 0, *star.size)).tobytes() == star.tobytes()


def test_nvm_that_cannot_be_read_costs_only_the_save(kmk, monkeypatch):
    def fail(nvm, where):
        raise MemoryError

    monkeypatch.setattr(Flash, "__getitem__", fail, raising=False)
    desk = Desk(kmk, save="yes").start().win()
    assert desk.controls["new"] == "Next" and "cannot read the save" in desk.console
    assert desk.do("tap hide").nvm.writes == []


def test_an_earlier_release_and_this_one_share_a_save(real_kmk, release, tmp_path):
    shutil.copytree(release / "kmk_mines", tmp_path / "lib/kmk_mines")
    drive = split_keyboard(tmp_path, extra="base[38] = KC.MINES")

    def lose_on_the_release(nvm):
        desk = Desk(real_kmk, drive=drive, nvm=nvm, save="yes").do("tap slot:38; wait 500")
        assert probe.find_loop(desk.sim.usb) is None  # It is not this release that runs.
        desk.do(";".join(f"tap slot:{slot}" for slot in range(37)))
        return desk

    desk = Desk(real_kmk, "split42", nvm=lose_on_the_release(BLANK).nvm, save="yes").start()
    assert stats(desk) == ["0", "1", "-", "-"]
    desk.menu("Language", "Deutsch", "Spiel", "Mined Out").do("tap 4,1; wait 300")
    walk(desk, *(f"0,{y}" for y in (1, 0, 2))).menu().do("tap 5,1; wait 300; tap hide")
    older = lose_on_the_release(desk.nvm)
    assert "Pause" in older.serial.decode()
    desk = Desk(real_kmk, "split42", nvm=older.nvm, save="yes", language="en-GB").start()
    assert stats(desk) == ["0", "2", "-", "-"]
    assert desk.menu("Stats", "Mined Out").below("Runs") == "1"

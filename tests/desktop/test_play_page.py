"""What the page's messages do to the keyboard, with the wall clock in the test's hands."""

import itertools
import json

import pytest

from kmk_mines_desktop.run.nvm_file import NvmFile
from kmk_mines_desktop.show.key_names import find_slot
from kmk_mines_desktop.web import play_page
from kmk_mines_desktop.web.computer import Computer
from kmk_mines_desktop.web.visitor import BadMessage, Visitor
from tests.desk import Desk
from tests.watch.watcher import lightless

CELLS = ["2,1", "11,1"]  # One on each half.


class Visit:
    def __init__(self, desk):
        self.desk, self.wall_ms = desk, 0

    def open(self):
        self.page = play_page.PlayPage(self.desk.sim, Computer(), NvmFile(None))
        self.visitor = Visitor(self.page)
        return self

    def send(self, name=None, **message):
        slot = {"slot": find_slot(self.desk.sim, name)} if name else {}
        self.visitor.receive(json.dumps(slot | message))
        return self

    def wait(self, ms):
        for _ in range(ms // 20):
            self.wall_ms += 20
            self.page.catch_up()
        return self

    def play(self):
        return self.send(button="play").wait(500)

    def tap(self, name):
        return self.send(name, down=True).wait(60).send(name, down=False, ms=60).wait(440)

    def pick(self, *words):
        for wanted in words:
            self.tap(f"slot:{next(slot for slot, text, *_ in self['choices'] if text == wanted)}")
        return self

    def __getitem__(self, name):
        return self.page.state()[name]

    def on(self, part, name):
        by_slot, slot = self[part], find_slot(self.desk.sim, name)
        return by_slot.get(slot) if isinstance(by_slot, dict) else by_slot[slot]

    @property
    def faces(self):
        return set("".join(self.desk.rows))


@pytest.fixture
def visit(stand_in, monkeypatch):
    def visit(board="split72", kmk=stand_in, **settings):
        made = Visit(Desk(kmk, board, oled=True, idle_seconds=120, **settings))
        monkeypatch.setattr(play_page, "_wall_ms", lambda: made.wall_ms)
        return made.open()

    return visit


@pytest.mark.parametrize("cell", CELLS)
def test_a_hold_whose_messages_come_together_is_a_flag(visit, kmk, cell):
    page = visit(kmk=kmk).play().send(cell, down=True).send(cell, down=False, ms=333).wait(100)
    assert page.on("texts", cell) == "F"
    assert page.faces == {"#", "F"}
    assert page.send(cell, gesture="hold").wait(100).faces == {"#"}


@pytest.mark.parametrize("cell", CELLS)
@pytest.mark.parametrize("late_ms", [320, 900])
def test_a_tap_whose_end_comes_late_is_a_tap(visit, cell, late_ms):
    page = visit().play().send(cell, down=True).wait(late_ms).send(cell, down=False, ms=90)
    assert page.wait(200).on("texts", cell) == "."


@pytest.mark.parametrize("held_ms", [0, 100, 320, 600])
def test_a_cancelled_press_leaves_everything_as_it_was(visit, held_ms):
    page = visit().play().tap("3,1").wait(300).send("12,1", gesture="hold").wait(100)
    before = page["texts"]
    for name in ("12,1", "13,3", "0,3", "new", "hide"):
        page.send(name, down=True).wait(held_ms).send(name, gesture="cancel").wait(100)
        assert page["texts"] == before, name


def test_a_page_that_closes_in_mid_press_opens_nothing_and_keeps_a_flag(visit):
    page = visit().play().send("2,1", down=True).wait(400).send("11,1", down=True)
    page.visitor.leave()
    assert page.wait(100).faces == {"#", "F"}
    assert page["down"] == []


def test_a_right_click_is_never_a_tap(visit):
    page = visit().send("A", gesture="hold").wait(100)
    assert (page["screen"], page["typed"]) == ("idle", "")
    page.play().tap("3,1").wait(300)
    for cell, is_mine in enumerate(page.desk.game.board.mines):
        if is_mine:
            page.send(f"{cell % 14},{cell // 14}", gesture="hold")
    before = page.wait(100)["texts"]
    for name in ("2,1", "4,1", "new", "hide"):
        assert page.send(name, gesture="hold").wait(100)["texts"] == before
    assert page.tap("2,1")["texts"] != before


@pytest.mark.parametrize("gesture", [{}, {"down": 1}, {"down": False, "ms": "1"}, {"gesture": "x"}])
def test_a_message_that_is_no_gesture_is_refused(visit, gesture):
    with pytest.raises(BadMessage):
        visit("split42").send("2,1", **gesture)


def test_a_pending_save_is_finished_when_the_last_page_closes(visit, stand_in):
    page = visit(save="yes").play().tap("menu").pick("Theme", "Space")
    pending = bytes(page.desk.nvm)
    page.page.catch_up(has_visitors=False)
    assert bytes(page.desk.nvm) != pending
    assert Desk(stand_in, nvm=bytes(page.desk.nvm)).start().menu("Theme").chosen() == "Space"


def test_behind_iddqd_the_advice_names_the_way_back(visit, kmk):
    page = visit(kmk=kmk, idle_style="iddqd", save="yes")
    page.send("HYPR", down=True).wait(1200).send("HYPR", down=False, ms=1200).wait(100)
    assert "IDDQD" in page["advice"] and "Play or KC.MINES (layer 1, M)" in page["advice"]
    assert not page["marked"]
    assert page.play().tap("menu").pick("Idle", "Pulse")["marked"]


def test_a_tap_that_is_over_before_the_keyboard_wakes_is_explained_until_the_next_idle(visit):
    page = visit().send("HYPR", down=True).send("HYPR", down=False, ms=0)
    assert page["screen"] == "idle"
    assert "You let go" in page.wait(100)["advice"]
    assert "Hold Hyper" in page.send(skip="idle")["advice"]
    assert "awake and types" in page.tap("A")["advice"]


@pytest.mark.parametrize("shift", ["LSFT", "RSFT"])
def test_with_no_hyper_one_marked_key_holds_both_shifts(visit, kmk, tmp_path, shift):
    page = visit(kmk=kmk, drive=lightless(tmp_path))
    assert "Hold both marked keys" in page["advice"]
    assert len(page.send(shift, down=True)["down"]) == 1  # As when its namesake is typed.
    page.send(shift, down=False, ms=60)

    assert page.send(shift, down=True, start=True)["down"] == sorted(page["board"]["start"])
    assert "You let go" in page.send(shift, down=False, ms=500).wait(100)["advice"]

    page.send(shift, down=True, start=True).send(shift, down=False, ms=1100).wait(500)
    assert (page["screen"], page["down"]) == ("mines", [])


def test_a_marked_thumb_holds_the_other_only_while_idle(visit, kmk, tmp_path):
    page = visit(kmk=kmk, drive=lightless(tmp_path), start="thumbs")
    assert page.send("hide", down=True, start=True)["down"] == sorted(page["board"]["start"])
    assert "You let go" in page.send("hide", down=False, ms=500).wait(100)["advice"]
    assert len(page.send("hide", down=True, start=True)["down"]) == 1
    assert "was awake" in page.send("hide", down=False, ms=60).wait(100)["advice"]


def test_the_advice_explains_a_hint(visit):
    page = visit().play()
    assert "touch" in page["advice"]
    assert "Tap a number" in page.tap("3,1").wait(300)["advice"]
    assert "tick is safe" in page.send("counter", gesture="hold").wait(300)["advice"]


def test_the_hold_bar_takes_as_long_as_the_hold_does(visit):
    page = visit().play().tap("3,1").wait(300)
    holds = [page.on("holds", name) for name in ("13,3", "counter", "level", "3,1", "new")]
    assert holds == [333, 333, 333, None, None]

    page = visit(game="mined_out").play()
    assert [page.on("holds", name) for name in ("8,2", "8,3", "7,2")] == [2000, 2000, None]
    assert "*" not in page.send("8,3", down=True).wait(1900).faces
    assert "*" in page.wait(200).faces


def test_mined_out_has_advice_and_words_for_each_page(visit):
    page = visit(game="mined_out").play()
    assert "stars" in page["advice"]
    assert page.on("spoken", "6,2") == "Row 3, column 7: Two stars: 0"
    assert "These are the instructions" in page.pick("How to play")["advice"]
    assert "trail" in page.tap("level").pick("One star: 0")["advice"]
    assert sum("you, mines beside" in name for name in page["spoken"]) == 1


@pytest.mark.parametrize(("board", "oleds"), [("split72", 0), ("split42", 0), ("corne", 1)])
def test_each_board_has_room_for_its_parts_and_a_key_for_each_move(visit, board, oleds):
    shape = visit(board)["board"]
    codes = [key["gameCode"] for key in shape["keys"] if not key["name"].startswith("slot")]
    assert all(codes) and len(set(codes)) == len(codes)
    assert min(len(shape["oleds"]), 1) == oleds
    cells = [key for key in shape["keys"] if "," in key["name"]]
    assert oleds or shape["size"][0] < len({key["narrow"]["x"] for key in cells}) + 2
    for places in (shape["keys"], [key["narrow"] for key in shape["keys"]]):
        for one, other in itertools.combinations(places, 2):
            reach = (one["width"] + other["width"]) / 2
            assert abs(one["x"] - other["x"]) > reach - 0.01 or abs(one["y"] - other["y"]) > 0.99

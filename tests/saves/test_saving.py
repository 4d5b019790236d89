"""Saving as a player meets it."""

import pytest

from kmk_mines.shared import save
from tests.desk import Desk
from tests.flash import BLANK

from .helpers import SAMPLES, restart, saved, stats

QUESTION = "Save stats and choices?"
FOREIGN = bytes(range(256)) * 16


def test_after_no_stats_count_but_nothing_is_written_or_asked_until_a_restart(kmk):
    desk = Desk(kmk).start().lose().do("wait 1500").menu()
    assert QUESTION in desk.labels.values()
    desk.pick("No").back().do("tap new").win()
    assert stats(desk)[:3] == ["1", "1", "1"]
    desk.menu("Theme", "Ocean").do("tap hide").rest()
    assert desk.nvm.writes == []
    assert QUESTION in restart(desk).menu().labels.values()


def test_leaving_the_question_is_no_consent(kmk):
    desk = Desk(kmk).start().menu().back().lose().do("tap hide").rest()
    assert desk.nvm.writes == []


def test_after_yes_stats_and_choices_survive_a_restart(kmk, usb):
    desk = Desk(kmk, usb=usb).start().lose().menu("Yes", "Theme", "Ocean", "Idle", "Eden")
    desk.pick("Language", "Deutsch").do("wait 1100")
    restart(desk).menu()
    assert [desk.pick(tab).chosen() for tab in ("Thema", "Ruhe", "Sprache", "Sichern")] == [
        *("Ozean", "Eden", "Deutsch", "Ja")
    ]
    assert desk.pick("Statistik").below("Verloren") == "1"


def test_the_question_warns_of_other_data_and_yes_touches_only_the_region(kmk):
    desk = Desk(kmk, nvm=FOREIGN, save_offset=100).start().menu()
    assert "Save over other data?" in desk.labels.values()
    desk.pick("No", "Save", "Yes").do("wait 1100")
    assert "Save over other data?" in desk.labels.values()
    assert desk.nvm == FOREIGN
    desk.pick("Yes").back().lose().do("wait 1100")
    assert (desk.nvm[:100], desk.nvm[2148:]) == (FOREIGN[:100], FOREIGN[2148:])
    assert stats(restart(desk))[1] == "1"


def test_a_save_waits_for_a_change_and_for_every_key_to_be_up(kmk):
    desk = Desk(kmk, save="yes").start().open("1,1").menu("Theme", "Classic").back()
    assert desk.do("wait 1500; tap hide").start().nvm.writes == []
    desk.do("down counter").lose().do("wait 3000")
    assert desk.nvm.writes == []
    assert len(desk.do("up counter; wait 3000; tap hide").rest().nvm.writes) == 1


def test_hide_saves_before_typing_goes_on(kmk):
    desk = Desk(kmk, save="yes").start().lose().do("tap hide")
    assert len(desk.nvm.writes) == 1


def test_no_in_the_menu_is_remembered_and_keeps_what_was_saved(kmk):
    desk = Desk(kmk, nvm=saved(7, 3)).start().menu("Save", "No").do("wait 1100")
    before = bytes(desk.nvm)
    restart(desk).lose().do("wait 1100; tap hide")
    assert desk.nvm == before
    assert stats(restart(desk))[:2] == ["7", "3"]


def test_the_latest_change_wins_between_menu_and_setting(kmk):
    desk = Desk(kmk, save="yes", theme="garden").start().menu("Theme", "Space").do("tap hide")
    assert restart(desk).menu("Theme").chosen() == "Space"
    assert restart(desk, theme="classic").menu("Theme").chosen() == "Classic"
    assert restart(desk, theme="garden").menu("Theme").chosen() == "Garden"


def test_writing_the_default_into_the_settings_is_a_change_too(kmk):
    desk = Desk(kmk, save="yes").start().menu("Theme", "Space").do("tap hide")
    assert restart(desk, theme="classic").menu("Theme").chosen() == "Classic"


def test_a_later_versions_fields_and_choices_survive_a_round_trip(kmk):
    later = [4, 2, 0, 0, 0, 99, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1234, 0xFFFF, 77]
    desk = Desk(kmk, nvm=saved(*later)).start().lose().do("tap hide")
    later[1] += 1
    assert list(save.Region(desk.nvm, 2048).read()) == later
    assert desk.start().menu("Theme").chosen() == "Classic"


def test_counters_stop_at_their_limit(kmk, usb):
    desk = Desk(kmk, usb=usb, nvm=saved(9998, 9999)).start().win().do("tap new").win()
    assert stats(desk.do("wait 1500; tap new").lose())[:3] == ["9999", "9999", "2"]


def test_the_sample_of_format_1_opens_whole(kmk):
    desk = Desk(kmk, nvm=(SAMPLES / "format_1.nvm").read_bytes()).start().menu("Stats")
    names = ("Victoires", "Défaites", "Meilleur niveau", "Meilleur temps")
    assert [desk.below(name) for name in names] == ["3", "2", "3", "41 s"]
    assert [desk.pick(tab).chosen() for tab in ("Thème", "Veille", "Langue", "Mémoire")] == [
        *("Océan", "Frisson", "Français", "Oui")
    ]


@pytest.mark.parametrize(
    ("nvm", "offset", "words"),
    [(None, None, "cannot save"), (BLANK, 3000, "cannot save"), (BLANK, "x", "nothing is saved")],
    ids=["no nvm", "beyond its end", "a bad offset"],
)
def test_with_nowhere_to_save_it_plays_on_and_says_so(kmk, nvm, offset, words):
    desk = Desk(kmk, nvm=nvm, save_offset=offset, save="yes").start().lose().do("wait 1100")
    assert words in desk.console
    assert "This board cannot save" in desk.menu("Save").labels.values()
    assert stats(desk.back())[1] == "1"
    assert desk.nvm == nvm


@pytest.mark.parametrize("fault", [OSError, RuntimeError, MemoryError])
def test_a_failed_write_is_told_and_the_next_change_saves_both(kmk, fault):
    def fail():
        raise fault

    desk = Desk(kmk, save="yes").start()
    desk.nvm.before_write = fail
    assert desk.lose().do("wait 3000").console.count("cannot save") == 1
    desk.nvm.before_write = lambda: None
    desk.do("tap new").lose().do("tap hide")
    assert stats(restart(desk))[1] == "2"


def test_editing_the_setting_to_ask_does_not_turn_a_no_into_a_yes(kmk):
    desk = Desk(kmk, nvm=saved(7, 3)).start().menu("Save", "No").do("tap hide")
    before = bytes(desk.nvm)
    assert QUESTION in restart(desk, save="ask").lose().do("wait 1100").menu().labels.values()
    assert desk.nvm == before


def test_nvm_that_begins_as_zeros_is_nobodys(kmk):
    desk = Desk(kmk, nvm=bytes(4096)).start().lose().menu()
    assert QUESTION in desk.labels.values()
    assert stats(restart(desk.pick("Yes").do("tap hide")))[1] == "1"

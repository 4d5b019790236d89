from tests.desk import Desk


def test_hide_shows_the_legends_for_two_seconds_and_then_idles(kmk, board):
    desk = Desk(kmk, board, idle_seconds=3).start().do("tap hide; wait 1850")
    assert (desk.screen, desk.legend("Q"), desk.legend("P")) == ("awake", "Q", "P")
    assert desk.do("wait 200").screen == "idle"
    assert desk.received() == []


def test_a_key_typed_after_hide_arrives_and_keeps_the_keyboard_awake(kmk):
    desk = Desk(kmk, idle_seconds=3).start().do("tap hide; tap A; wait 2500")
    assert (desk.screen, desk.received()) == ("awake", [[4], []])


def test_the_game_hides_itself_after_two_minutes_without_a_press(kmk):
    desk = Desk(kmk).start()
    desk.sim.jump(100_000)
    left = desk.open("3,1").rows
    desk.sim.jump(119_000)
    assert desk.do("wait 50").screen == "mines"
    assert desk.do("wait 400").screen == "awake"
    assert desk.do("wait 2000").screen == "idle"
    assert desk.start().rows == left


def test_an_unfinished_board_resumes_exactly(kmk, board, usb):
    desk = Desk(kmk, board, usb=usb).start().flag("11,0", "11,2").open("0,0")
    left = desk.sim.look()
    assert desk.do("tap hide").start().sim.look() == left
    assert desk.rows_on_glass() == left.rows


def test_hiding_during_the_ripple_loses_no_cell(kmk):
    whole = Desk(kmk).start().open("3,1").rows
    assert Desk(kmk).start().do("tap 3,1; tap hide").start().rows == whole


def test_a_won_board_resumes_on_the_next_level_and_a_lost_one_on_the_first(kmk):
    desk = Desk(kmk).start().win().do("tap hide").start()
    assert (desk.controls["level"], set("".join(desk.rows))) == ("Lv 2", {"#"})
    desk.lose().do("tap hide").start()
    assert (desk.controls["level"], set("".join(desk.rows))) == ("Lv 1", {"#"})


def test_a_restart_ends_the_game(kmk):
    desk = Desk(kmk).start().open("3,1").do("restart")
    assert desk.screen == "awake"
    assert set("".join(desk.start().rows)) == {"#"}


def test_a_key_held_while_hiding_types_nothing(kmk):
    desk = Desk(kmk).start().do("down LSFT; down 0,2; tap hide; up LSFT; up 0,2; tap A")
    assert desk.received() == [[4], []]

"""`watch` over the emulated chip's own USB serial port."""

from kmk_mines_desktop.builder.module import module_files
from kmk_mines_desktop.circuitpy.folders import read_folder
from kmk_mines_desktop.sim.kmk_source import find_kmk
from kmk_mines_desktop.watch import advice
from tests.drive.drives import new_drive, succeed, write
from tests.fairness.referee import certainly_safe
from tests.watch.watcher import Watcher, watch

from .chip_port import ChipPort
from .keyboard import BOOT_MS, each_firmware, needs_emulator
from .rig import ChipSpec, Rig

pytestmark = needs_emulator

PLANCK = """
import board
import supervisor
from kmk.keys import KC
from kmk.kmk_keyboard import KMKKeyboard

keyboard = KMKKeyboard()
keyboard.col_pins = [getattr(board, f"GP{n}") for n in range(2, 14)]
keyboard.row_pins = [board.GP14, board.GP15, board.GP16, board.GP17]
keyboard.diode_orientation = 1
names = "TAB Q W E R T Y U I O P BSPC ESC A S D F G H J K L SCLN QUOT LSFT Z X C V B N M COMM DOT"
thumbs = " SLSH RSFT LCTL LGUI LALT F1 F2 SPC SPC F3 LEFT DOWN UP RIGHT"
keyboard.keymap = [[KC[name] for name in (names + thumbs).split()]]
supervisor.set_next_code_file("ended.py")
keyboard.go()
"""


def planck(firmware, folder, by_hand=False):
    """As `install` leaves it, or with the source folder. It has no lights and no Hyper."""
    kmk = {f"kmk/{name}": file for name, file in read_folder(find_kmk().folder).items()}
    drive = write(new_drive(folder), {"code.py": PLANCK, "ended.py": "1 / 0"} | kmk)
    succeed("install", drive, "--no-rehearsal")
    files = read_folder(drive)
    if by_hand:
        files = {n: f for n, f in files.items() if "kmk_mines/" not in n} | module_files()
    return Rig(firmware, [ChipSpec(files, "PLANCK", usb=True, diodes="COL2ROW")])


def port_of(rig):
    chip = rig.chips[0]
    return ChipPort(rig, chip, lambda slot, on: chip.switch(14 + slot // 12, 2 + slot % 12, on))


@each_firmware
def test_a_game_is_won_through_watch(firmware, tmp_path, stand_in):
    with planck(firmware, tmp_path) as rig:
        [chip], watcher = rig.chips, Watcher(port_of(rig))
        watcher.attach(BOOT_MS)
        assert (watcher.legends["1,0"], watcher.legends["hide"]) == ("Q", "Ctrl")
        before = len(chip.serial)
        watcher.tap("1,0")
        assert [keys for keys in chip.reports.keyboard() if keys] == [[20]]
        assert b"kmk." not in chip.serial[before:]
        chip.reports.clear()

        watcher.play().tap("2,1").wait(700)
        while "".join(rows := watcher.rows).count("#") > 6:
            for cell in sorted(certainly_safe(rows, 6)):
                watcher.hold(cell, 40, then=20)
            watcher.wait(400)
        watcher.until(lambda: watcher.texts["new"] == "Next")
        simulated = watch(stand_in, board="split42")[1].attach().press("today").wait(1500)
        watcher.press("today").until(lambda: watcher.texts["level"] == "Lv 4").wait(1000)
        assert watcher.rows == simulated.rows
        watcher.tap("hide", "hide").wait(400).play()
        assert not any(chip.reports.keyboard())
        watcher.visitor.leave()
        watcher.until(lambda: watcher.screen == "awake", 2000).tap(1)
        assert [keys for keys in chip.reports.keyboard() if keys] == [[20]]

        chip.type("\x03")  # KMK then reloads into a file that fails, as after a bad edit.
        watcher.wait(300).press("play").wait(3000)
        assert watcher.state["advice"] in (advice.CODE_HAS_ENDED, advice.LISTENING)
        assert "Press any key" in chip.console and ">>>" not in chip.console


@each_firmware
def test_the_source_folder_copied_by_hand_plays_both_games(firmware, tmp_path):
    with planck(firmware, tmp_path, by_hand=True) as rig:
        [chip], watcher = rig.chips, Watcher(port_of(rig))

        def has_failed():
            return "Mines is off" in chip.console or "a game needs up to" in chip.console

        def until(condition):
            watcher.until(lambda: condition() or has_failed(), 10_000).wait(450)
            assert not has_failed(), chip.console[-900:]

        watcher.attach(2 * BOOT_MS).press("play")
        until(lambda: watcher.texts.get("new"))
        watcher.tap("2,1")
        until(lambda: watcher.texts["2,1"] == ".")
        watcher.hold("level", 450)
        until(lambda: "No" in watcher.texts.values())
        watcher.tap("7,1").wait(450).tap("6,1")
        until(lambda: "Pip" in watcher.texts.values())
        watcher.tap("4,1")
        until(lambda: "G" in watcher.texts.values())

"""An owner who follows the next step gets to a game, and keeps a keyboard that types."""

import shutil

import pytest

from tests.older_kmk import COMMITS

from .drives import BOOT_LOG, edit, kmk_drive, refuse, succeed, write
from .stranger import ONE_PIECE, examine

HIDING = """\
import board, digitalio, storage, usb_cdc, usb_hid
key = digitalio.DigitalInOut(board.GP0)
key.switch_to_input(pull=digitalio.Pull.{pull})
if {test}:
    storage.disable_usb_drive()
    usb_cdc.disable()
    usb_hid.enable(boot_device={boot_device})
"""
BOOTCFG = "import board\nfrom kmk.bootcfg import bootcfg\nbootcfg(board.GP0, {}, cdc_console=False)"
BEFORE_AXES = "47c242a2"  # January 2023


@pytest.mark.parametrize(
    ("boot", "change", "has_a_key", "is_for_a_bios"),
    [
        (HIDING.format(pull="UP", test="key.value", boot_device=1), "6, remove", True, True),
        (HIDING.format(pull="DOWN", test="not key.value", boot_device=0), "6, remove", True, False),
        (HIDING.format(pull="UP", test="True", boot_device=1), "6, remove", False, True),
        ("import usb_cdc\nusb_cdc.enable(console=False)", "2, make it console=True", False, False),
        (BOOTCFG.format("midi=False"), "3, make it cdc_console=True", True, False),
        (BOOTCFG.format("boot_device=1"), "3, make it cdc_console=True", False, True),
    ],
    ids=["pulled up", "pulled down", "always", "enable", "bootcfg", "bootcfg for a BIOS"],
)
def test_a_hidden_console_gets_advice_that_fits_the_boot_file(
    real_kmk, tmp_path, boot, change, has_a_key, is_for_a_bios
):
    drive = write(kmk_drive(tmp_path, real_kmk, ONE_PIECE), {"boot.py": boot})
    step = succeed("install", drive).partition("Next step: ")[2]
    assert f"boot.py, line {change}" in step
    assert ("hold the key" in step) == has_a_key
    assert ("boot_device=0" in step) == is_for_a_bios


@pytest.fixture
def old_drive(kmk_by_commit, tmp_path):
    drive = kmk_drive(tmp_path, kmk_by_commit(BEFORE_AXES), ONE_PIECE)
    return write(drive, {"boot_out.txt": BOOT_LOG.format("8.2.9")})


def next_step(drive, kmk):
    return examine(drive, "--kmk", kmk.folder)["problems"][0]["fix"]


def test_the_way_from_a_kmk_that_is_too_old_ends_in_a_game(old_drive, kmk_by_commit):
    nearest = kmk_by_commit(COMMITS[0])
    assert f"/archive/{COMMITS[0]}" in refuse(old_drive, "install")
    assert f"types on {nearest.folder}" in next_step(old_drive, nearest)
    shutil.rmtree(old_drive / "kmk")
    shutil.copytree(nearest.folder, old_drive / "kmk")
    succeed("install", old_drive)
    assert examine(old_drive)["playable"]


def test_it_never_leads_to_a_kmk_that_would_not_do(old_drive, kmk_by_commit, real_kmk):
    assert "too old as well" in next_step(old_drive, kmk_by_commit(BEFORE_AXES))
    assert "too new for CircuitPython 8" in next_step(old_drive, real_kmk)
    edit(old_drive / "main.py", "# More here.", "import kmk.modules.my_own")
    write(old_drive, {"kmk/modules/my_own.py": ""})
    step = next_step(old_drive, kmk_by_commit(COMMITS[0]))
    assert step.startswith("keep the drive's KMK") and "kmk.modules.my_own" in step

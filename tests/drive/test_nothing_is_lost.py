"""The owner's work, and the computer's files, whatever happens during a command."""

import json
import os
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from kmk_mines_desktop.doctor import proof
from kmk_mines_desktop.drive import plan

from .drives import KEYMAP, command, contents, edit, kmk_drive, refuse, succeed, write

COMMAND = [sys.executable, "-P", "-m", "kmk_mines_desktop"]


@pytest.mark.parametrize("rest", [b"", None, KEYMAP[:90], b"\0" * 512], ids=repr)
def test_a_backup_outlasts_an_uninstall_if_the_keymap_is_not_whole(drive, rest):
    succeed("install", drive, "--no-rehearsal")
    (drive / "main.py").unlink() if rest is None else write(drive, {"main.py": rest})
    assert "main.py.bak stays" in succeed("uninstall", drive)
    assert (drive / "main.py.bak").read_bytes() == KEYMAP
    assert "copy its backup main.py.bak to main.py" in command("doctor", drive).output


def test_an_edit_during_the_rehearsal_survives(drive, monkeypatch):
    def rehearse_and_edit(*arguments, **options):
        write(drive, {"main.py": KEYMAP + b"# Mine.\n"})
        return trial_of(*arguments, **options)

    trial_of = proof.trial_of
    monkeypatch.setattr(proof, "trial_of", rehearse_and_edit)
    status, output = command("install", drive)
    assert status == 2 and "main.py has changed since it was read" in output
    assert (drive / "main.py").read_bytes() == KEYMAP + b"# Mine.\n"
    succeed("install", drive)
    assert (drive / "main.py").read_bytes().endswith(b"# Mine.\n")


@pytest.mark.parametrize(
    ("name", "file"), [("install", "main.py"), ("uninstall", "lib/kmk_mines/placeholder.py")]
)
def test_an_edit_during_the_writing_survives(drive, monkeypatch, name, file):
    def rename_and_edit(source, target):
        rename(source, target)
        write(drive, {file: b"# Mine.\n"})

    if name == "uninstall":
        succeed("install", drive, "--no-rehearsal")
    rename = os.replace
    monkeypatch.setattr(os, "replace", rename_and_edit)
    status, output = command(name, drive, *["--no-rehearsal"] * (name == "install"))
    assert status == 2 and f"{file} has changed" in output
    assert (drive / file).read_bytes() == b"# Mine.\n"


def test_two_installs_at_once_lose_no_entry_of_the_record(drive):
    before = contents(drive)
    calls = [[*COMMAND, "install", drive, "--no-rehearsal", *more] for more in ([], ["--source"])]
    assert [run.wait() for run in [subprocess.Popen(call) for call in calls]] == [0, 0]
    assert "main.py.bak" in json.loads((drive / ".kmk-mines.json").read_text())["files"]
    succeed("uninstall", drive)
    assert contents(drive) == before


@pytest.mark.parametrize(
    "line",
    [
        "open(NOTES, 'w').write('x')",
        "import io; io.open(NOTES, 'w').write('x')",
        "import io; io.FileIO('notes.txt', 'w').write(b'x')",
        "import builtins; builtins.open('notes.txt', 'a').write('x')",
        "import json; json.codecs.open(NOTES, 'w').write('x')",
        "import re; re.enum.sys.modules['os'].remove(NOTES)",
    ],
)
def test_the_rehearsal_changes_no_file_of_the_computer(drive, tmp_path, monkeypatch, line):
    monkeypatch.chdir(write(tmp_path, {"notes.txt": "Mine"}))
    write(drive, {"boot.py": "import storage\nstorage.remount('/', False)\n"})
    edit(drive / "main.py", 'print("Starting")', f"NOTES = {str(tmp_path / 'notes.txt')!r}; {line}")
    before = contents(tmp_path)
    command("doctor", drive)
    assert contents(tmp_path) == before


def test_an_endless_loop_ends_with_its_line(drive):
    edit(drive / "main.py", 'print("Starting")', "while True:\n try: pass\n except: pass")
    script = write(drive, {"keys.txt": "show"}) / "keys.txt"
    for call in (("doctor", drive), ("run", script, "--drive", drive)):
        assert "main.py, line 1: it hangs, since this loop never ends" in command(*call).output


def test_no_worker_outlives_a_command_that_is_killed(drive):
    edit(drive / "main.py", 'print("Starting")', "all(True for _ in iter(int, 1))")
    doctor = psutil.Popen([*COMMAND, "doctor", drive])
    while not (workers := [child for child in doctor.children() if child.cpu_times().user > 0.3]):
        assert not psutil.wait_procs([doctor], 0.1)[0]
    doctor.kill()
    _, left = psutil.wait_procs(workers, 5)
    assert all(worker.status() == psutil.STATUS_ZOMBIE for worker in left)


def test_a_file_that_a_scanner_holds_for_a_moment_is_waited_for(drive, monkeypatch):
    def rename_at_the_second_try(source, target):
        tries.append(source)
        if len(tries) % 2:
            raise PermissionError(13, "Access is denied")
        rename(source, target)

    rename, tries = os.replace, []
    monkeypatch.setattr(os, "replace", rename_at_the_second_try)
    monkeypatch.setattr(plan.time, "sleep", lambda seconds: None)
    succeed("install", drive, "--no-rehearsal")
    assert b"Mines()" in (drive / "main.py").read_bytes()


def test_a_macos_that_corrupts_small_drives_gets_no_write_unasked(drive, monkeypatch):
    monkeypatch.setattr("platform.mac_ver", lambda: ("14.2.1", (), "arm64"))
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(total=1 << 20, free=1 << 20))
    monkeypatch.setattr("click.termui.visible_prompt_func", lambda prompt: "n")
    before = contents(drive)
    assert "macOS 14.2 can corrupt" in command("install", drive, "--no-rehearsal").output
    assert contents(drive) == before


def test_a_full_drive_is_told_which_parts_of_kmk_it_can_spare(real_kmk, tmp_path, monkeypatch):
    drive = kmk_drive(tmp_path, real_kmk)
    monkeypatch.delattr(os, "statvfs")  # As on Windows.
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(total=1 << 20, free=20_000))
    message = refuse(drive, "install", "--no-rehearsal")
    needed = int(message.split("this needs ")[1].split()[0])
    assert needed < 135, "its clusters have 512 bytes"
    for name in message.strip().rpartition(": ")[2].split(", "):
        plan.Remove(name).apply(plan.Volume(drive))
    monkeypatch.undo()
    assert int(message.split("take ")[1].split()[0]) >= needed - 20
    assert "hold Hyper" in succeed("install", drive)

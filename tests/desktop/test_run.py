"""`kmk-mines run`, called as a user or a program calls it."""

import json
import os
import subprocess
import sys

import pytest
from PIL import Image

from tests.desk import HYPER_START, changed_keymap, write_drive

COMMAND = [sys.executable, "-m", "kmk_mines_desktop"]
QUICK = ("--set", "MINES_IDLE_SECONDS=1")
START = "wait 1100\nhold HYPR 1100\n"


@pytest.fixture
def run(tmp_path):
    """Runs on a machine without KMK."""
    environment = {k: v for k, v in os.environ.items() if k != "KMK_PATH"}
    environment |= {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path)}

    def call(script, *options, file="-"):
        return subprocess.run(
            [*COMMAND, "run", file, *map(str, options)],
            input=script,
            capture_output=True,
            text=True,
            cwd=tmp_path,
            env=environment,
        )

    return call


def shows(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_json_has_the_documented_shape(run):
    script = f"# typing\ndown LSFT\ntap A\nup LSFT\nwait 5\nshow\n\n{START}show\nrestart\nshow"
    result = run(script, "--json", "--board", "split42", *QUICK)
    quiet = {"rows": None, "controls": None, "host": [], "other_reports": 0}
    controls = {"hide": "Hide", "counter": "6", "level": "Lv 1", "new": "New"}
    board = {"rows": ["#" * 12] * 3, "controls": controls}
    assert shows(result) == [
        quiet | {"ms": 125, "screen": "awake", "host": [[225], [4, 225], [225], []]},
        quiet | {"ms": 2385, "screen": "mines", "host": HYPER_START} | board,
        quiet | {"ms": 2385, "screen": "awake"},
    ]
    assert "the stand-in for KMK" in result.stderr


def test_text_shows_the_board_and_what_was_typed(run):
    lines = run(f"tap A\nshow\n{START}show", *QUICK).stdout.splitlines()
    assert lines[:4] == [
        "120 ms: awake",
        "  computer: A, all up",
        "2380 ms: mines",
        " " + " #" * 14,
    ]


def test_a_seed_repeats_a_run_and_two_boots_differ(run):
    game = f"{START}tap 6,1\nwait 700\nshow\n"
    first, again, other = (
        shows(run(f"{game}restart\n{game}", "--json", "--seed", seed, *QUICK)) for seed in (5, 5, 6)
    )
    assert first == again != other
    assert first[0]["rows"] != first[1]["rows"]


def test_real_kmk_is_named_when_it_runs(run, real_kmk):
    result = run("tap A\nshow", "--json", "--kmk", real_kmk.folder.parent)
    assert shows(result)[0]["host"] == [[4], []]
    assert f"real KMK from {real_kmk.folder}" in result.stderr


def test_a_program_gets_each_answer_before_it_sends_the_next_line(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        [*COMMAND, "run", "-", "--json"], text=True, cwd=tmp_path, **pipes
    ) as sim:
        for ms in (7, 14):
            print("wait 7\nshow", file=sim.stdin, flush=True)
            assert json.loads(sim.stdout.readline())["ms"] == ms


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_scripts_as_editors_save_them(run, tmp_path, encoding, newline):
    script = "\ttap  a \n# café\nSHOW".replace("\n", newline)
    (tmp_path / "keys.txt").write_bytes(script.encode(encoding))
    assert shows(run("", "--json", file="keys.txt"))[0]["host"] == [[4], []]


def test_png_saves_a_picture_and_prints_nothing(run, tmp_path):
    assert run(f"png awake.png\n{START}png my game.png", *QUICK).stdout == ""
    awake, game = (Image.open(tmp_path / name) for name in ("awake.png", "my game.png"))
    assert awake.size == game.size
    assert awake.tobytes() != game.tobytes()


def test_nvm_is_created_blank_and_kept(run, tmp_path):
    run("", "--nvm", "nvm.bin")
    assert (tmp_path / "nvm.bin").read_bytes() == b"\xff" * 4096
    drive = changed_keymap(tmp_path, "import microcontroller\nmicrocontroller.nvm[9] -= 1")
    run("restart", "--nvm", "nvm.bin", "--drive", drive)
    assert (tmp_path / "nvm.bin").read_bytes()[8:11] == b"\xff\xfd\xff"


def test_a_drive_is_never_written(run, tmp_path):
    drive = changed_keymap(tmp_path / "drive", "open('/log', 'w')")
    before = sorted(drive.rglob("*"))
    assert "Read-only" in run("", "--drive", drive).stderr
    assert sorted(drive.rglob("*")) == before


def assert_refused(result, *words):
    assert (result.returncode, result.stdout) == (2, "")
    assert "Traceback" not in result.stderr
    [message] = [line for line in result.stderr.splitlines() if "error:" in line]
    assert all(word in message for word in words), message


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("jump 3", "unknown step"),
        ("tap", "tap KEY"),
        ("hold A", "hold KEY MS"),
        ("wait -5", "milliseconds"),
        ("wait 1.5", "milliseconds"),
        ("tap 14,0", "13,3"),
        ("tap slot:72", "0 to 71"),
        ("tap BANANA", "unknown key"),
        ("tap F5", "base layer"),
        ("png nowhere/a.png", "cannot write"),
    ],
)
def test_a_wrong_line_is_named(run, line, cause):
    assert_refused(run(f"wait 1\n{line}\nshow"), "line 2", cause)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--board", "planck"], "split72"),
        (["--board", "split42", "--drive", "."], "not both"),
        (["--drive", "nowhere"], "not a folder"),
        (["--drive", "."], "code.py"),
        (["--kmk", "."], "not a KMK checkout"),
        (["--set", "MINES_START"], "KEY=VALUE"),
        (["--seed", "x"], "--seed"),
        (["--nvm", "."], "4096 bytes"),
    ],
)
def test_a_wrong_call_is_explained(run, options, cause):
    assert_refused(run("show", *options), cause)


def test_a_missing_script_is_explained(run):
    assert_refused(run("", file="keys.txt"), "cannot read keys.txt")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("\nimport typing", ["code.py, line 2", "typing"]),
        ("x = (", ["code.py, line 1", "SyntaxError"]),
        ("x = 1", ["never calls keyboard.go()"]),
        ("import kmk.modules.holdtap", ["needs real KMK"]),
    ],
)
def test_a_keymap_that_does_not_boot_is_explained(run, tmp_path, code, words):
    assert_refused(run("", "--drive", write_drive(tmp_path / "drive", code)), *words)


def test_a_setting_that_nothing_reads_is_pointed_out(run):
    assert "MINES_IDLE_SECS has no effect" in run("", "--set", "MINES_IDLE_SECS=1").stderr

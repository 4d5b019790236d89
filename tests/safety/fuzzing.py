"""The campaign of bad input. Each fuzzer takes a seed, and returns how many inputs it tried."""

import contextlib
import io
import json
from array import array
from random import Random

from kmk_mines.shared import save
from kmk_mines_desktop.doctor.findings import Findings
from kmk_mines_desktop.doctor.settings import SETTINGS, check_settings
from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.run.launch import Options
from kmk_mines_desktop.run.script import Player
from kmk_mines_desktop.run.script_file import read_lines
from kmk_mines_desktop.sim.probe import can_play, request_start
from kmk_mines_desktop.web.live import LiveKeyboard
from kmk_mines_desktop.web.visitor import BadMessage, Visitor
from tests.desk import Desk, changed_keymap
from tests.flash import Flash

from .busy_keymap import busy_drive

_ODD = [
    "",
    " ",
    "-1",
    "0",
    "1e3",
    "²",
    "٣",
    "9" * 5000,
    "0x10",
    "1.5",
    "\0",
    "\ufeff",
    '"',
    "'",
    "{}",
]


def mutate(chance, data):
    data = bytearray(data)
    for _ in range(chance.randrange(3)):
        at = chance.randrange(len(data) + 1)
        odd = chance.choice([chance.randbytes(1), chance.choice(_ODD).encode()])
        data[at : at + chance.randrange(3)] = odd
    return bytes(data)


def assert_unharmed(desk):
    console = desk.console + desk.sim.far_console.decode()
    assert "Traceback" not in console, console
    assert [half.restarts for half in desk.sim.halves.values()] == [0, 0]
    if desk.screen not in ("awake", "idle"):
        desk.do("tap hide")
    desk.do("wait 50").received()
    assert desk.do("tap A; tap P").received() == [[4], [], [19], []]


def start_by_key(desk):
    request_start(desk.sim.usb)
    return desk.do("wait 100")


def fuzz_link(kmk, folder, seed, packets=600):
    """Well-formed registers, each twice so that it counts, among noise, into both halves."""
    chance = Random(seed)
    board = chance.choice(["split72", "split42"])
    desk = Desk(kmk, board, seed=seed, idle_style=chance.choice(["pulse", "eden"])).start()
    truth = desk.rows
    for _ in range(packets):
        register = 0xC0 | chance.choice([chance.randrange(64), chance.randrange(48, 64), 48])
        value = 0xC0 | chance.choice([chance.randrange(64), chance.randrange(8), 63])
        packet = bytes([0xB2, register, value, register + value & 255]) * 2
        noise = bytes(byte | 2 for byte in chance.randbytes(chance.randrange(6)))  # Never a key.
        half = chance.choice([desk.sim.far] * 3 + [desk.sim.usb])
        half.chip.wire_in.send(noise + packet, half.chip.now_us, half.split._uart.baudrate)
        desk.sim.wait(chance.choice([1, 2, 5, 20]))
    assert desk.do("wait 2000").rows == truth
    assert desk.received() == []
    assert_unharmed(desk)
    return packets


def fuzz_save(kmk, folder, seed):
    """Valid records with any fields, and damaged ones."""
    chance, flash = Random(seed), Flash()
    for _ in range(chance.randrange(1, 4)):
        values = [0, 1, 2, 3, 6, 255, 256, 257, 9999, 10_000, 0xFFFF, chance.randrange(1 << 16)]
        count = chance.choice([0, 1, 5, 9, 13, 14, 255])
        save.Region(flash, 2048).write(array("H", chance.choices(values, k=count)))
    nvm = bytes(flash[:2048]) + mutate(chance, flash[2048:]).ljust(2048, b"\xff")[:2048]
    desk = start_by_key(Desk(kmk, nvm=nvm)).do("hold level 400")
    assert desk.screen == "menu"
    desk.do(";".join(f"tap {x},0" for x in range(3, 11)) + "; tap 3,0; tap 7,2; tap 5,2; wait 200")
    desk.do("tap 0,0; tap 0,1; tap 0,2; tap 1,1; tap menu")
    desk.do("tap 3,0; tap 6,2; tap 1,1; wait 200").lose()  # It may have opened on its question.
    assert_unharmed(desk)
    assert "cannot save" not in desk.console
    assert desk.nvm[:2048] == nvm[:2048]
    return 1


def fuzz_settings(kmk, folder, seed):
    """Mangled lines in settings.toml, and arguments of any type."""
    chance, lines, arguments = Random(seed), [], {}
    for name, accepted, _ in chance.sample(SETTINGS, 6):
        value = chance.choice([chance.choice(accepted), *_ODD])
        written = chance.choice([f'"{value}"', f"{value}"])
        lines.append(mutate(chance, f"MINES_{name.upper()} = {written}".encode()))
        if chance.random() < 0.4:
            arguments[name] = chance.choice([value, None, True, 0, -1, 1.5, [], (1,), b"1", {}])
    drive = changed_keymap(folder, mines=f"Mines(**{arguments!a})")
    (drive / "settings.toml").write_bytes(chance.choice([b"\n", b"\r\n"]).join(lines))
    check_settings(Volume(drive), Findings({}))
    desk = Desk(kmk, drive=drive, idle_seconds=None)
    assert start_by_key(desk).screen in ("mines", "mined_out"), desk.console
    assert_unharmed(desk)
    return len(lines) + len(arguments)


def fuzz_script(kmk, folder, seed, count=300):
    """A line plays, or is refused with a UserError."""
    chance = Random(seed)
    desk = Desk(kmk, drive=busy_drive(folder, chance) if kmk.is_real else None)  # It has a knob.
    keys = [
        "A",
        "KC.HYPR",
        "3,1",
        "99,0",
        "slot:5",
        "slot:-1",
        "menu",
        "hide",
        "MO",
        "LT",
        "__cache",
    ]
    simulator, file = desk.sim, folder / "script.txt"
    real_wait, simulator.wait = simulator.wait, lambda ms: real_wait(min(ms, 2))
    for _ in range(count):
        key, number = chance.choice(keys + _ODD), chance.choice(["5", *_ODD])
        forms = [f"tap {key}", f"hold {key} {number}", f"wait {number}", f"down {key}", "show"]
        forms.append(f"turn {chance.choice(['0', *_ODD])} {number}")
        line = chance.choice(forms).encode(chance.choice(["utf-8", "utf-8", "utf-16"]))
        file.write_bytes(mutate(chance, line))
        with contextlib.suppress(UserError):
            Player(simulator, simulator.look).play(read_lines(str(file)))
    assert can_play(simulator.usb)
    return count


def fuzz_page(kmk, folder, seed, count=300):
    """A message acts, or is refused with a BadMessage that fits in a closing frame."""
    chance = Random(seed)
    with contextlib.redirect_stderr(io.StringIO()):
        keyboard = LiveKeyboard(Options(None, None, None, "left", False, seed, (), None))
    visitor = Visitor(keyboard)
    values = [0, 5, 71, 72, -1, 1.0, 1e400, True, False, None, "1", "idle", [], {}, 10**400]
    for _ in range(count):
        names = chance.sample(["slot", "down", "skip", "x"], chance.randrange(4))
        message = {name: chance.choice(values) for name in names}
        message = chance.choice([message, {"slot": chance.choice(values), "down": seed % 2 == 0}])
        text = chance.choice([json.dumps(message), json.dumps(message), "[" * 1000])
        try:
            visitor.receive(mutate(chance, text.encode()).decode(errors="replace"))
        except BadMessage as error:
            assert len(str(error)) < 120
    visitor.leave()
    assert json.loads(json.dumps(visitor.news()))["down"] == []
    assert not keyboard.failure
    return count


FUZZERS = (fuzz_link, fuzz_save, fuzz_settings, fuzz_script, fuzz_page)

"""The rig's own honesty: what other tests measure on it must come from the firmware."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from textwrap import dedent
from typing import Any

import pytest

from .rig import Chip, ChipSpec, Link, Rig, RigError, RigTimeoutError, firmware_images, missing

pytestmark = [
    pytest.mark.emulator,
    pytest.mark.skipif(missing() is not None, reason=missing() or ""),
]

BOOT_MS = 4000
LEDS, DC, DATA, CLOCK, LATCH, MARKER = 2, 8, 26, 27, 28, 17
OLED = 0x3C

# Text printed before the computer has opened the port is lost.
PRELUDE = """
import array, board, busio, digitalio, microcontroller, rp2pio, supervisor, time
time.sleep(0.1)
def output(pin):
    line = digitalio.DigitalInOut(pin)
    line.switch_to_output()
    return line
"""

WIRES = """
    import neopixel_write
    marker, dc = output(board.GP17), output(board.GP8)

    # out x, 8 side 0 / loop: out pins, 1 side 0 / jmp x-- loop side 1 / nop side 2
    chain = rp2pio.StateMachine(
        array.array("H", [0x6028, 0x6001, 0x0841, 0xB042]), frequency=8_000_000,
        auto_pull=True, pull_threshold=8, out_shift_right=False,
        first_out_pin=board.GP26, first_sideset_pin=board.GP27, sideset_pin_count=2)
    for _ in range(2):
        chain.write(bytes([39, 0xFF, 0x12, 0x34, 0x56, 0xFE]))
        marker.value = not marker.value

    spi = busio.SPI(board.GP6, board.GP7)
    spi.try_lock()
    spi.configure(baudrate=10_000_000, polarity=1, phase=1)
    frame = bytes(range(180)) * 2
    spi.write(b"\\x22\\x00\\x04")
    dc.value = True
    spi.write(frame)
    dc.value = False

    neopixel_write.neopixel_write(output(board.GP2), b"\\x01\\x80\\xa5" * 36)

    i2c = busio.I2C(board.GP1, board.GP0, frequency=400_000)
    i2c.try_lock()
    print("present", i2c.probe(0x3C), i2c.probe(0x3D))
    try:
        i2c.writeto(0x3D, b"nobody")
    except OSError as error:
        print(error)
    marker.value = True
    i2c.writeto(0x3C, frame)

    print(sorted(str(n ** 9 / -7) for n in range(-20, 20)), -3 ** 50 // 11 >> 5)
    print("done")
"""

Traffic = list[tuple[Any, ...]]


def spec(program: str, usb: bool = True, **options: Any) -> ChipSpec:
    return ChipSpec({"code.py": (PRELUDE + dedent(program)).encode()}, "RIG", usb, **options)


def record(chip: Chip) -> Traffic:
    traffic: Traffic = []
    chip.on_pin(lambda ms, gpio, level: traffic.append((ms, gpio, level)))
    chip.on_spi(lambda ms, data: traffic.append((ms, "spi", data)))
    chip.on_i2c(lambda ms, address, data: traffic.append((ms, "i2c", (address, data))))
    return traffic


def run_wires(firmware: Path, fast_core: bool) -> tuple[Traffic, str]:
    chip = spec(WIRES, watch_pins=(LEDS, DC, DATA, CLOCK, LATCH, MARKER), i2c_addresses=[OLED])
    with Rig(firmware, [chip], fast_core=fast_core) as rig:
        traffic = record(rig.chips[0])
        return traffic, rig.run_until("done", BOOT_MS)


def times(traffic: Traffic, source: object, value: object) -> list[float]:
    return [ms for ms, *event in traffic if event == [source, value]]


def pack(bits: list[int]) -> bytes:
    return int("".join(map(str, bits)), 2).to_bytes(len(bits) // 8, "big")


@pytest.fixture(scope="module", params=firmware_images(), ids=lambda path: path.stem.split("-")[-1])
def firmware(request: pytest.FixtureRequest) -> Path:
    return Path(request.param)


@pytest.fixture(scope="module")
def wires(firmware: Path) -> tuple[Traffic, str]:
    return run_wires(firmware, fast_core=True)


def test_the_fast_core_changes_nothing(firmware: Path, wires: tuple[Traffic, str]) -> None:
    assert run_wires(firmware, fast_core=False) == wires


def test_traffic_comes_in_time_order(wires: tuple[Traffic, str]) -> None:
    assert all(first[0] <= second[0] for first, second in pairwise(wires[0]))


def test_a_pio_write_returns_after_its_latch_pulse(wires: tuple[Traffic, str]) -> None:
    traffic, _ = wires
    data, bits, story = 0, [], []
    for _, source, level in traffic:
        if source == DATA:
            data = level
        elif (source, level) == (CLOCK, 1):
            bits.append(data)
        elif (source, level) == (LATCH, 0):
            story.append(pack(bits[-40:]).hex())
        elif source == MARKER:
            story.append("returned")
    assert story[:4] == ["ff123456fe", "returned"] * 2
    clocks = times(traffic, CLOCK, 1)
    assert clocks[-1] - clocks[-2] == pytest.approx(2 / 8000)  # two cycles at 8 MHz


def test_spi_takes_wire_time_and_splits_at_an_edge(wires: tuple[Traffic, str]) -> None:
    events = [event for event in wires[0] if event[1] in ("spi", DC)]
    assert [event[2] for event in events] == [b"\x22\x00\x04", 1, bytes(range(180)) * 2, 0]
    wire_ms = 360 * 8 / (125_000 / 14)  # the nearest divider that is not above 10 MHz
    assert wire_ms < events[2][0] - events[1][0] < wire_ms + 0.2


def test_neopixel_bits_can_be_told_apart(wires: tuple[Traffic, str]) -> None:
    pulses = zip(times(wires[0], LEDS, 1), times(wires[0], LEDS, 0), strict=True)
    assert pack([int(fall - rise > 0.0005) for rise, fall in pulses]) == b"\x01\x80\xa5" * 36


def test_only_a_listed_i2c_address_answers(wires: tuple[Traffic, str]) -> None:
    traffic, console = wires
    assert "present True False\n[Errno 19] No such device" in console
    [(ms, _, write)] = [event for event in traffic if event[1] == "i2c"]
    assert write == (OLED, bytes(range(180)) * 2)
    assert ms - times(traffic, MARKER, 1)[-1] == pytest.approx(361 * 9 / 400, rel=0.03)


@pytest.fixture(scope="module")
def prompt(firmware: Path) -> Iterator[Rig]:
    """A chip that prints the value of each line typed at it."""
    program = """
        import keypad, storage, usb_cdc, usb_hid
        rows, columns = [board.GP18, board.GP19], [board.GP10, board.GP11]
        matrix = keypad.KeyMatrix(rows, columns, columns_to_anodes=False)
        while True:
            print(eval(input("? ")))
    """
    files = {**spec(program).files, "lib/a_long_folder/A long name.txt": b"found"}
    chip = ChipSpec(files, "MINESL", usb=True, diodes="ROW2COL", nvm=b"saved")
    with Rig(firmware, [chip]) as rig:
        rig.run_until("? ", BOOT_MS)
        yield rig


def evaluate(rig: Rig, expression: str) -> str:
    rig.chips[0].type(expression + "\r")
    return rig.run_until("\n? ", 1000).splitlines()[-2]


def test_the_drive_has_long_names_and_a_label(prompt: Rig) -> None:
    assert evaluate(prompt, "open('lib/a_long_folder/A long name.txt').read()") == "found"
    assert evaluate(prompt, "storage.getmount('/').label") == "MINESL"


def test_three_keys_make_no_ghost(prompt: Rig) -> None:
    for row, column in (18, 10), (18, 11), (19, 10):
        prompt.chips[0].switch(row, column, True)
    prompt.run(100)
    keys = "sorted(matrix.events.get().key_number for _ in range(len(matrix.events)))"
    assert evaluate(prompt, keys) == "[0, 1, 2]"


def test_hid_reports_are_decoded(prompt: Rig) -> None:
    evaluate(prompt, "usb_hid.devices[0].send_report(bytes([0x82, 0, 5, 4, 0, 0, 0, 0]))")
    evaluate(prompt, "usb_hid.devices[2].send_report(bytes([0xE9, 0]))")
    assert prompt.chips[0].reports.keyboard() == [[4, 5, 225, 231]]
    assert prompt.chips[0].reports.others() == 1


def test_the_firmware_sees_the_terminal_close(prompt: Rig) -> None:
    prompt.chips[0].type("[time.sleep(0.1) or usb_cdc.console.connected for _ in 'ab']\r")
    prompt.run(70)
    prompt.chips[0].set_terminal(False)
    prompt.run(100)
    prompt.chips[0].set_terminal(True)
    assert "[False, True]" in prompt.run_until("\n? ", 1000)


def test_rewriting_nvm_erases_its_sector(prompt: Rig) -> None:
    chip = prompt.chips[0]
    chip.flash_operations.clear()
    evaluate(prompt, "exec('microcontroller.nvm[0] = 119')")
    erase, program = chip.flash_operations
    assert (erase.kind, erase.length, program.kind) == ("erase", 4096, "program")
    assert program.ms - erase.ms >= 45
    assert chip.nvm[:6] == b"waved\xff"


def test_a_timeout_shows_the_console(prompt: Rig) -> None:
    evaluate(prompt, "'last' + ' words'")
    with pytest.raises(RigTimeoutError, match="last words"):
        prompt.run_until("never", 1)


def test_a_reset_is_an_error(firmware: Path) -> None:
    chip = spec("microcontroller.reset()")
    with Rig(firmware, [chip]) as rig, pytest.raises(RigError, match="reset the chip"):
        rig.run(BOOT_MS)


OPEN_PORT = {
    # The programs of KMK's PIO_UART. The half with USB sends on GP4, and the other on GP5.
    "pio": """
        tx, rx = (board.GP4, board.GP5) if usb else (board.GP5, board.GP4)
        sender = rp2pio.StateMachine(
            array.array("H", [0x9FA0, 0xF727, 0x6001, 0x0642]), frequency=8 * 9600,
            first_out_pin=tx, first_sideset_pin=tx, sideset_enable=True,
            initial_out_pin_state=1, initial_sideset_pin_state=1)
        receiver = rp2pio.StateMachine(
            array.array("H", [0x2020, 0xEA27, 0x4001, 0x0642]), frequency=8 * 9600,
            first_in_pin=rx, auto_push=True, push_threshold=8)
        def set_rate(baud):
            sender.frequency = receiver.frequency = 8 * baud
    """,
    "uart": """
        sender = receiver = busio.UART(board.GP0, board.GP1)
        def set_rate(baud):
            sender.baudrate = baud
    """,
}

ECHO = """
        data = bytearray(8)
        for baud in 9600, 460800:
            set_rate(baud)
            if usb:
                time.sleep(0.02)
                start = time.monotonic_ns()
                sender.write(b"\\x00\\xffU echo")
                receiver.readinto(data)
                print(baud, data == b"\\x00\\xffU ECHO", (time.monotonic_ns() - start) / 1e6)
            else:
                receiver.readinto(data)
                sender.write(bytes(data).upper())
                time.sleep(0.01)
        print("done")
"""


@pytest.mark.parametrize("link", [(4, 5), "uart"], ids=["pio", "uart"])
def test_the_link_carries_bytes_both_ways_at_its_baud_rate(firmware: Path, link: Link) -> None:
    program = (
        "\n        usb = digitalio.DigitalInOut(board.GP24).value"
        + OPEN_PORT["uart" if link == "uart" else "pio"]
        + ECHO
    )
    with Rig(firmware, [spec(program), spec(program, usb=False)], link) as rig:
        lines = rig.run_until("done", BOOT_MS).splitlines()[-3:-1]
    for baud, echoed, ms in map(str.split, lines):
        wire_ms = 16 * 10 * 1000 / int(baud)
        assert echoed == "True"
        assert 0.95 * wire_ms < float(ms) < wire_ms + 2


def test_two_pins_that_drive_one_wire_apart_are_an_error(firmware: Path) -> None:
    program = "line = output(board.GP4); line.value = {}; time.sleep(9)"
    chips = [spec(program.format(True)), spec(program.format(False), usb=False)]
    with Rig(firmware, chips, (4,)) as rig, pytest.raises(RigError, match="two pins fight"):
        rig.run(BOOT_MS)

"""Runs on the chip in place of KMK's `go`, and shows on pins what the loop is doing.

PASS is high during a pass. WORK is high inside Mines, and pulses after a pass that loaded
or collected garbage in order to.
EVENT rises when the scanner yields a key, and falls when the report goes out. While QUIET is low
garbage is collected between passes, so that no pass holds a collection; while it is high the
loop runs undisturbed.
"""

import gc
import os
import sys
import time

import digitalio
import microcontroller
import supervisor

IS_WATCHED = bool(os.getenv("BENCH_WATCHED"))
AWAKE_PASSES = 350 if IS_WATCHED else 150  # Enough to hold one of its beats.
PASSES_BETWEEN_COLLECTIONS = 12

PASS, WORK, EVENT, QUIET = [
    digitalio.DigitalInOut(getattr(microcontroller.pin, "GPIO" + number))
    for number in os.getenv("BENCH_PINS").split()
]
for marker in (PASS, WORK, EVENT):
    marker.switch_to_output()
began = time.monotonic_ns()
imported = []


def measure_awake(keyboard):
    gc.collect()
    free, start = gc.mem_free(), time.monotonic_ns()
    for _ in range(AWAKE_PASSES):
        keyboard._main_loop()
    pass_ms = (time.monotonic_ns() - start) / AWAKE_PASSES / 1e6
    return {"pass_ms": pass_ms, "garbage": (free - gc.mem_free()) / AWAKE_PASSES, "free": free}


def mark_work(owner, name):
    method = getattr(owner, name)

    def marked(keyboard):
        WORK.value = True
        method(keyboard)
        WORK.value = False

    setattr(owner, name, marked)


class Nothing:
    def hook(self, keyboard):
        pass


def guard_of(keyboard):
    for module in keyboard.modules:
        if hasattr(module, "_guard"):
            return module._guard


def add_markers(keyboard):
    scan, send = keyboard.matrix[0].scan_for_changes, keyboard._hid_helper.send

    def marked_scan():
        event = scan()
        if event:
            EVENT.value = True
        return event

    def marked_send():
        EVENT.value = False
        send()

    def noted_step(late):
        has_loaded = load(late)
        if has_loaded:
            imported.append(True)
        return has_loaded

    def noted_room(size):
        imported.append(True)
        return has_room(size)

    keyboard.matrix[0].scan_for_changes = marked_scan
    keyboard._hid_helper.send = marked_send
    nothing = Nothing()
    mark_work(nothing, "hook")
    nothing.hook(keyboard)  # The first pulse tells what the marker itself costs.
    if guard_of(keyboard):
        from kmk_mines.app import loading

        load, loading.our__Late.our_step = loading.our__Late.our_step, noted_step
        has_room, loading.our_has_room = loading.our_has_room, noted_room
        for module in keyboard.modules:
            if hasattr(module, "_guard"):
                mark_work(module, "after_hid_send")
            elif hasattr(module, "_receive_uart"):
                mark_work(module, "before_matrix_scan")


def go(keyboard):
    keyboard._init()
    guard, passes = guard_of(keyboard), 0
    while passes < 3 or guard and not guard.our_rest:  # Until Mines has set itself up.
        keyboard._main_loop()
        passes += 1
    boot_ms = (time.monotonic_ns() - began) / 1e6
    for _ in range(AWAKE_PASSES * (10 if IS_WATCHED else 1)):  # `watch` attaches meanwhile.
        keyboard._main_loop()
    at_boot = measure_awake(keyboard)
    if IS_WATCHED:
        print("<<", at_boot, ">>")
    at_boot["boot_ms"] = boot_ms
    add_markers(keyboard)
    passes, was_quiet = 0, False
    while True:
        passes += 1
        quiet = QUIET.value
        if quiet != was_quiet or not quiet and passes % PASSES_BETWEEN_COLLECTIONS == 0:
            gc.collect()
        was_quiet = quiet
        if not IS_WATCHED and supervisor.runtime.serial_bytes_available:
            sys.stdin.read(1)
            print("<<", at_boot, ">>")
        PASS.value = True
        keyboard._main_loop()
        PASS.value = EVENT.value = False
        if imported:
            imported.clear()
            WORK.value = True
            WORK.value = False


def take_over():
    import kmk.utils
    from kmk.kmk_keyboard import KMKKeyboard

    kmk.utils._debug_enabled = False
    KMKKeyboard.go = go


take_over()

"""Imported before the keymap, whose own `go()` runs. It shows on pins what KMK's loop is doing.

PASS is high during a pass. EVENT rises when the scanner yields a key, and falls when the report
goes out. While QUIET is low, garbage is collected between passes, so that no pass holds a
collection. While it is high the loop runs undisturbed, and the first such spell's garbage is
noted in `nvm`.
"""

import gc
import os

import digitalio
import kmk.utils
import microcontroller
from kmk.kmk_keyboard import KMKKeyboard

COUNTED_PASSES = 100
PASSES_BETWEEN_COLLECTIONS = 12

PASS, EVENT, QUIET = [
    digitalio.DigitalInOut(getattr(microcontroller.pin, "GPIO" + number))
    for number in os.getenv("BENCH_PINS").split()
]
PASS.switch_to_output()
EVENT.switch_to_output()
kmk_pass, kmk_init = KMKKeyboard._main_loop, KMKKeyboard._init
passes = free = 0
was_quiet = has_counted = False


def marked_pass(keyboard):
    global passes, free, was_quiet, has_counted
    if QUIET.value != was_quiet:
        gc.collect()
        passes, was_quiet = 0, not was_quiet
        free = gc.mem_free()
    elif was_quiet and passes == COUNTED_PASSES and not has_counted:
        microcontroller.nvm[:4] = ((free - gc.mem_free()) // passes).to_bytes(4, "little")
        has_counted = True
    elif not was_quiet and passes % PASSES_BETWEEN_COLLECTIONS == PASSES_BETWEEN_COLLECTIONS - 1:
        gc.collect()
    passes += 1
    PASS.value = True
    kmk_pass(keyboard)
    PASS.value = EVENT.value = False


def init_and_mark(keyboard, *arguments, **options):
    kmk_init(keyboard, *arguments, **options)
    scan, send = keyboard.matrix[0].scan_for_changes, keyboard._hid_helper.send

    def marked_scan():
        event = scan()
        if event:
            EVENT.value = True
        return event

    def marked_send():
        EVENT.value = False
        send()

    keyboard.matrix[0].scan_for_changes = marked_scan
    keyboard._hid_helper.send = marked_send


kmk.utils._debug_enabled = False
KMKKeyboard._main_loop, KMKKeyboard._init = marked_pass, init_and_mark

"""Imported before the keymap. At each edge of a pin it notes the heap in `nvm`, below the save.

It is one of KMK's timers, so the keymap's own `go()` runs, with the stack that its owner has.
"""

import gc

import digitalio
import microcontroller
from kmk.scheduler import create_task

asked = digitalio.DigitalInOut(microcontroller.pin.GPIO_ASKED)
asked.pull = digitalio.Pull.DOWN
count = 0


def measure():
    global count
    if asked.value != count % 2:
        gc.collect()
        free, largest = gc.mem_free(), 0
        for step in (4096, 2048, 1024, 512, 256, 128):
            try:
                bytearray(largest + step)
                largest += step
            except MemoryError:
                pass
        record = free.to_bytes(4, "little") + largest.to_bytes(4, "little")
        microcontroller.nvm[8 * count : 8 * count + 8] = record
        count += 1


create_task(measure, period_ms=20)

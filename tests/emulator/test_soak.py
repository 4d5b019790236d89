"""Every screen on real CircuitPython, and again, on the heap that the first round left."""

from tests.bench.heap_scene import soak
from tests.bench.soak import LEAST_GAP

from .keyboard import each_firmware, needs_emulator

pytestmark = needs_emulator


@each_firmware
def test_a_second_round_of_every_screen_takes_little_more_heap(firmware):
    (first, _), (second, largest) = soak(firmware, 2)
    assert first - second < 1500
    assert largest >= LEAST_GAP

"""Every screen on the CircuitPython with the least heap. `make soak` and the bench run them all."""

from tests.bench.game_scene import HYPER
from tests.bench.heap_scene import NEW_NAME, HeapScene, measure_crowded_heap, measure_heap, soak
from tests.bench.soak import LEAST_GAP

from .keyboard import needs_emulator, one_firmware

pytestmark = needs_emulator


@one_firmware
def test_a_second_round_of_every_screen_takes_little_more_heap(firmware):
    (first, _), (second, largest) = soak(firmware, 2)
    assert first - second < 1500
    assert largest >= LEAST_GAP


@one_firmware
def test_the_split72_runs_every_screen_with_its_status_oled(firmware):
    assert min(measure_heap(firmware, "split72", terminal=True, oled=True).values()) > 12 * 1024


@one_firmware
def test_a_keymap_that_crowds_the_heap_loses_the_oled_and_no_screen(firmware):
    assert min(measure_crowded_heap(firmware).values()) > 8 * 1024


@one_firmware
def test_no_screen_adds_a_name_once_a_game_has_run(firmware):
    """One more could double the table, for which the heap then has no gap."""
    scene = HeapScene(firmware, "split72", 2, NEW_NAME)
    with scene.keyboard as keyboard:
        scene.boot()
        keyboard.hold(HYPER["split72"], 1200, then=scene.tour.switch_ms)
        scene.measure()
        scene.tour.go_round(turn=2)  # It chooses the idle style with the most code.
        keyboard.hold("hide", 60, then=3000)
        scene.measure()
        before, after = scene.figures()
    assert after == before + 1

"""The heap, which does not depend on time. `make soak` and `make bench` go further."""

from tests.bench.heap_scene import measure_typing_heap, play_rounds
from tests.bench.soak import LEAST_BLOCK
from tests.bench.table import TYPING_AFTER_A_GAME_KB, TYPING_KB

from .keyboard import each_firmware, needs_emulator, one_firmware

pytestmark = needs_emulator


@each_firmware
def test_while_it_types_the_ram_is_the_keymaps(firmware):
    taken = measure_typing_heap(firmware)
    assert max(taken["idle"], taken["terminal"]) <= TYPING_KB * 1024
    assert max(taken["game"], taken["fault"]) <= TYPING_AFTER_A_GAME_KB * 1024


@one_firmware
def test_the_split72_runs_every_screen_on_every_output_and_a_second_round_takes_no_more(firmware):
    first, second = play_rounds(firmware, 2, every_output=True)
    assert second["idle"][0].free >= first["idle"][0].free
    assert second["idle"][0].largest >= LEAST_BLOCK  # A game has reserved its own, and has run.

"""Whether to tell an owner that the split's one wire can carry the game both ways."""

from kmk_mines_desktop.circuitpy.versions import BOOT_LOG, chip_in
from kmk_mines_desktop.sim import probe
from kmk_mines_desktop.sim.half import Half
from kmk_mines_desktop.sim.parts.wire import BLUETOOTH_PIN

BOTH_WAYS = (
    'put MINES_ONE_WIRE = "both_ways" in settings.toml on both halves. It has not been tried '
    "on a real cable, so have a second keyboard at hand"
)


def could_go_both_ways(half: Half, facts: probe.Facts) -> bool:
    """Not if the owner has chosen already."""
    place = probe.find_loop(half).place
    return bool(
        facts.link == "one-way"
        and facts.settings["one_wire"] is None
        and place.may_share_its_wire
        and place.can_have_a_ring
        and half.split.data_pin.name != BLUETOOTH_PIN
        and chip_in(half.chip.drive.read(BOOT_LOG)) == "RP2040"
    )

"""The Corne on the one-wire links that KMK itself makes, at 9600 baud."""

from kmk_mines_desktop.paths import SHIPPED

_ON_PIO = {"speed_up(split, _BAUD)": "pass"}
# No pin of the hardware UART both sends and receives, so its wire is crossed.
_ON_THE_UART = _ON_PIO | {
    "use_pio=True": "use_pio=False",
    "data_pin=pin.GPIO0": "data_pin=pin.GPIO1 if has_usb else pin.GPIO0",
}
LINKS = {"pio": (_ON_PIO, (0,)), "uart": (_ON_THE_UART, ((1, 0),))}


def stock_link(name):
    """The files to put on each drive, and the rig's wires."""
    changes, wires = LINKS[name]
    source = (SHIPPED / "boards/corne.py").read_text()
    for old, new in changes.items():
        assert old in source
        source = source.replace(old, new)
    return {"boards/corne.py": source.encode()}, wires

"""Builds this half's Show from what the survey found, a file at a time. Unloaded afterwards."""

from __future__ import annotations

from micropython import const

from kmk_mines.adapter.compat.keymap import display_of
from kmk_mines.frame import BRIGHTNESS, IDLE_STYLE, IDLE_STYLES
from kmk_mines.loader import load, make, unload

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from kmk_mines.adapter.led_loan import LedLoan
    from kmk_mines.half import Half
    from kmk_mines.protocols import Output
    from kmk_mines.show import Show

_NO_DISPLAY = const(255)
_DEFAULT_LED_LIMIT = 0.4  # Of full brightness, which keeps a half within what USB supplies.


def wire(half: Half) -> Iterator[None]:
    for name in ("sheet", "stage"):
        load(name)
        yield None
    show: Show = load("show").Show(half)
    parts = half.parts
    place = half.place
    frame = half.frame
    stage = show.stage
    yield None
    if parts.get("keycaps"):
        stage.on_keys.append(_open_keycaps(half, show))
    if parts.get("leds") and not (half.settings["find_leds"] == "yes" and place.has_usb):
        stage.on_keys += _try_to_open("LEDs", _open_leds, half)
        yield None
    if parts.get("oled"):
        stage.beside_keys += _try_to_open("OLED", _open_oled, half)
        show.has_oled = bool(stage.beside_keys)
        yield None
    settings = half.settings
    settings["idle_style"] = settings["idle_style"] or ("pulse" if show.legends else "none")
    frame.header[IDLE_STYLE] = IDLE_STYLES.index(settings["idle_style"])
    frame.header[BRIGHTNESS] = (settings["brightness"] + 1) // 2
    if place.two_way and place.has_usb:
        show.sender = load("mirror.sender").Sender(half.link, frame, place.far_slots, half.notes)
    elif place.two_way:
        load("adapter.seal").Seal(half.gate)
        follower = load("mirror.follower").Follower
        show.follower = follower(half.link, frame, place.own_slots, bool(stage.on_keys))
    half.show = show


def _try_to_open(name: str, open_it: Callable[[Half], Output | None], half: Half) -> list[Output]:
    """A part that is missing or busy costs only itself."""
    try:
        output = open_it(half)
    except (ImportError, ValueError, RuntimeError, OSError, MemoryError) as error:
        half.notes.append(("output", f"going on without the {name}: {error}"))
        return []
    return [output] if output else []


def _open_keycaps(half: Half, show: Show) -> Output:
    source = half.parts["keycaps"]
    place = half.place
    keyboard = half.gate.keyboard
    bus = half.parts["keycaps"] = source() if callable(source) else source
    unload("outputs.keycap_setup")
    outputs = {s: bus.outputs[place.key_numbers[s] - place.first_number] for s in place.own_slots}
    slots = bytes([slot for slot in place.own_slots if outputs[slot] != _NO_DISPLAY])
    sheet = load("sheet").Sheet("legends")
    layers = load("adapter.key_faces").faces_by_layer(keyboard, slots, sheet)
    unload("adapter.key_faces")
    show.legends = legends = load("adapter.legends").Legends(keyboard, slots, sheet, layers)
    selects = bytes([outputs[slot] for slot in slots])
    return load("outputs.keycaps").Keycaps(bus, selects, legends, half.layout)


def _open_leds(half: Half) -> Output:
    order = half.parts["leds"]
    known = [slot for slot in half.place.own_slots if slot < len(order)]
    slots = bytes([slot for slot in known if isinstance(order[slot], int) and order[slot] >= 0])
    leds = bytes([order[slot] for slot in slots])
    loan = borrow_leds(half, max(leds) + 1)
    if max(leds) >= sum([len(strip) for strip in loan.strips]):
        raise ValueError("the LED order goes beyond the end of the chain")
    # Where there are keycap displays, the idle style is theirs.
    idle_layout = None if half.parts.get("keycaps") else half.layout
    return load("outputs.leds").Leds(loan, slots, leds, idle_layout)


def borrow_leds(half: Half, count: int) -> LedLoan:
    """`count` is the chain's length, where nothing else tells."""
    source, loan = half.parts["chain"], load("adapter.led_loan").LedLoan
    if hasattr(source, "val_limit"):
        return loan(half.gate, source.pixels, source, source.val_limit)
    if hasattr(source, "keyPos"):
        return loan(half.gate, (source.neopixel,), source)
    if hasattr(source, "show"):
        return loan(half.gate, (source,))
    limit = getattr(half.gate.keyboard, "brightness_limit", _DEFAULT_LED_LIMIT)
    own = loan(half.gate, (make("outputs.pixels", "Pixels", source, count, limit),))
    own.shared = False
    return own


def _open_oled(half: Half) -> Output | None:
    source = half.parts["oled"]
    extension = source if hasattr(source, "during_bootup") else None
    display = display_of(source) if extension else source() if callable(source) else source
    if not display:
        return None
    rotation = int(half.settings["oled_rotation"] or display.rotation)
    size = display.width, display.height
    size = size[::-1] if (rotation - display.rotation) % 180 else size
    loan = load("adapter.oled_loan").OledLoan(display, extension, rotation)
    oled = load("outputs.oled").Oled(loan, half.layout, size, bool(half.place.split))
    if not extension and not getattr(display, "is_awake", True):
        loan.take(oled.group)  # Nobody else uses it, so its one whole refresh can be now.
        loan.give_back()
    return oled

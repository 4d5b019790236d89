from __future__ import annotations

from ..keys import KC, Key

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..kmk_keyboard import KMKKeyboard


class _Momentary(Key):
    def __init__(self, layer: int) -> None:
        self.layer = layer

    def act(self, keyboard: KMKKeyboard, pressed: bool, number: int | None) -> None:
        layers = keyboard.active_layers
        if pressed:
            layers.insert(0, self.layer)
        elif self.layer in layers[:-1]:
            layers.remove(self.layer)


class Layers:
    def __init__(self) -> None:
        KC.known["MO"] = _Momentary

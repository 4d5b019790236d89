"""Keys, and the table of their names."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from .kmk_keyboard import KMKKeyboard

# Runs of consecutive HID usage ids. A slash separates the names of one key.
_USAGES = {
    4: " ".join(f"{letter}/{letter.lower()}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    30: " ".join(f"N{digit}/{digit}" for digit in "1234567890"),
    40: "ENT/ENTER ESC/ESCAPE BSPC/BACKSPACE/BSPACE/BKSP TAB SPC/SPACE MINS/MINUS EQL/EQUAL"
    " LBRC/LBRACKET RBRC/RBRACKET BSLS/BSLASH/BACKSLASH",
    51: "SCLN/SCOLON/SEMICOLON QUOT/QUOTE GRV/GRAVE COMM/COMMA DOT SLSH/SLASH CAPS/CAPSLOCK",
    58: " ".join(f"F{number}" for number in range(1, 13)),
    70: "PSCR/PSCREEN SLCK PAUS/PAUSE INS/INSERT HOME PGUP DEL/DELETE END PGDN/PGDOWN"
    " RIGHT/RGHT LEFT DOWN UP NLCK/NUMLOCK PSLS PAST PMNS PPLS PENT P1 P2 P3 P4 P5 P6 P7 P8 P9"
    " P0 PDOT",
    103: "PEQL " + " ".join(f"F{number}" for number in range(13, 25)),
}
_SHIFTED = {
    30: "EXLM AT HASH DLR PERC CIRC AMPR ASTR LPRN RPRN",
    45: "UNDS PLUS LCBR RCBR PIPE",
    51: "COLN DQUO/DQT TILD/TILDE LABK RABK QUES",
}
_MODIFIERS = (
    "LCTL/LCTRL LSFT/LSHIFT LALT/LOPT LGUI/LCMD/LWIN RCTL/RCTRL RSFT/RSHIFT RALT/ROPT RGUI/RCMD"
)
_LEFT_SHIFT = 2


class Key:
    def __init__(
        self,
        on_press: Callable[..., object] | None = None,
        on_release: Callable[..., object] | None = None,
    ) -> None:
        self._handlers = {True: on_press, False: on_release}

    def act(self, keyboard: KMKKeyboard, pressed: bool, number: int | None) -> None:
        if handler := self._handlers[pressed]:
            handler(self, keyboard, KC, number)


class _UsageKey(Key):
    def __init__(self, code: int) -> None:
        self.code = code

    def act(self, keyboard: KMKKeyboard, pressed: bool, number: int | None) -> None:
        keyboard.set_held(self, pressed)


class KeyboardKey(_UsageKey):
    pass


class ModifierKey(_UsageKey):
    def __call__(self, inner: KeyboardKey | ModifierKey | ModifiedKey) -> ModifiedKey:
        if isinstance(inner, ModifiedKey):
            return ModifiedKey(inner.key, self.code | inner.modifier.code)
        if isinstance(inner, ModifierKey):
            return ModifiedKey(None, self.code | inner.code)
        return ModifiedKey(inner, self.code)


class ModifiedKey(Key):
    def __init__(self, key: KeyboardKey | None, modifier_bits: int) -> None:
        self.key = key
        self.modifier = ModifierKey(modifier_bits)

    def act(self, keyboard: KMKKeyboard, pressed: bool, number: int | None) -> None:
        if self.key:
            keyboard.set_held(self.key, pressed, self.modifier)
        else:
            keyboard.set_quietly(self.modifier, pressed)


class Axis:
    """Only its presence matters: it tells KMK's age. The stand-in has no mouse."""


class _Names:
    def __init__(self) -> None:
        self.known: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self.known:
            raise NameError(f"KC.{name} needs real KMK: the stand-in has only plain keys and MO")
        return self.known[name]

    def __setitem__(self, name: str, key: Key) -> None:
        self.known[name] = key

    def __getattr__(self, name: str) -> Any:
        return self[name]

    def get(self, name: str, default: Any = None) -> Any:
        return self.known.get(name, default)

    def __iter__(self) -> Iterator[str]:
        return iter(list(self.known))


KC = _Names()


def make_key(names: tuple[str, ...], constructor: Callable[..., Key] = Key, **options: Any) -> Key:
    key = constructor(**options)
    KC.known.update(dict.fromkeys(names, key))
    return key


def _make_runs(runs: dict[int, str], make: Callable[[int], Key]) -> None:
    for first, run in runs.items():
        for number, names in enumerate(run.split(), first):
            make_key(tuple(names.split("/")), lambda number=number: make(number))


_make_runs(_USAGES, KeyboardKey)
_make_runs(_SHIFTED, lambda usage: ModifiedKey(KeyboardKey(usage), _LEFT_SHIFT))
_make_runs({0: _MODIFIERS}, lambda bit: ModifierKey(1 << bit))
make_key(("MEH",), ModifierKey, code=0b0111)
make_key(("HYPR", "HYPER"), ModifierKey, code=0b1111)
make_key(("NO", "XXXXXXX"))
make_key(("TRNS", "TRANSPARENT"))

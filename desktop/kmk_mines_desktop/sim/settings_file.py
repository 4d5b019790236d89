"""settings.toml as `os.getenv` reads it. Up to CircuitPython 10.1 that is stricter."""

import re

from kmk_mines_desktop.circuitpy.versions import USUAL, Version

_STRING = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(?:#.*)?')
_INTEGER = re.compile(r"([+-]?(?:0x[0-9a-fA-F]+|\d+))\s*(?:#.*)?")


class SettingsFile:
    def __init__(self, content: bytes, overrides: dict[str, str], version: Version = USUAL) -> None:
        self._gives_only_text = version >= (10, 2)
        self.asked: set[str] = set()
        self._written: dict[str, str] = {}
        for line in content.decode("utf-8", "replace").split("\n"):
            key, equals, value = line.strip().partition("=")
            if key.startswith("["):
                break
            if equals:
                self._written.setdefault(key.rstrip(), value.strip())
        for key, value in overrides.items():
            is_toml = _STRING.fullmatch(value) or _INTEGER.fullmatch(value)
            self._written[key] = value if is_toml else f'"{value}"'

    def getenv(self, key: str, default: object = None) -> object:
        self.asked.add(key)
        if key not in self._written:
            return default
        if string := _STRING.fullmatch(self._written[key]):
            return re.sub(r'\\(["\\])', r"\1", string[1])
        if self._gives_only_text:
            text = self._written[key].partition("#")[0].strip()
            return text if text and not text.startswith('"') else default
        if integer := _INTEGER.fullmatch(self._written[key]):
            return int(integer[1], 16 if "x" in integer[1] else 10)
        raise ValueError("invalid syntax for integer with base 10")

"""Text files as CircuitPython reads them, where that differs from Python on a desktop."""

import codecs
import re

# A comment, a string, or the zeros before a whole number.
_LEADING_ZEROS = re.compile(
    r"""(#[^\n]*|("{3}|'{3}|"|')(?:\\.|(?!\2)[^\\])*\2)|(?<![\w.])0+([1-9]\d*)(?![\w.])""", re.S
)
_COMMA_AFTER_AN_IMPORT = re.compile(r"(?m)^([ \t]*from +[\w.]+ +import +[\w, ]+),(?= *(#|$))")
_GLOBAL_AT_THE_TOP = re.compile(r"(?m)^global(?= [\w, ]+(#|$))")


def encoding_mark(content: bytes) -> str | None:
    """What makes CircuitPython stumble at the start of this file, if anything."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in content[:2]:
        return "UTF-16"
    return "a byte-order mark" if content.startswith(codecs.BOM_UTF8) else None


def as_python(source: bytes) -> str:
    """With the same line numbers. CircuitPython takes mixed tabs, any byte in a comment, a comma
    at the end of an import, and a `global` that has no function around it.
    """
    text = re.sub(r"\r\n?", "\n", source.decode("utf-8-sig", "replace"))
    text = re.sub(r"(?m)^[ \t]+", lambda indent: indent[0].expandtabs(), text)
    return _GLOBAL_AT_THE_TOP.sub("pass #", _COMMA_AFTER_AN_IMPORT.sub(r"\1 ", text))


def without_leading_zeros(text: str) -> str:
    """With the same columns. Before version 10, CircuitPython reads 007 as 7."""
    return _LEADING_ZEROS.sub(lambda found: found[1] or found[3].ljust(len(found[0])), text)


def code_of(source: bytes) -> str:
    """Roughly without comments: good for a search, even where the file does not parse."""
    return re.sub(r"(?m)(^|[ \t])#.*", "", as_python(source))

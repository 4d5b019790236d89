"""Reads settings.toml as its writer meant it, to find what `os.getenv` misses without a word."""

import codecs
import difflib
import re
from collections.abc import Iterator

from kmk_mines.shared.catalogue import CHOICES
from kmk_mines.shared.settings import every_setting
from kmk_mines_desktop.circuitpy.source_text import encoding_mark
from kmk_mines_desktop.doctor.findings import Findings
from kmk_mines_desktop.drive.board_settings import SETTINGS_FILE
from kmk_mines_desktop.drive.volume import Volume
from kmk_mines_desktop.errors import Problem
from kmk_mines_desktop.sim.hardware import BOARDS
from kmk_mines_desktop.sim.settings_file import SettingsFile

SETTINGS = every_setting(CHOICES)
_ACCEPTED = {f"MINES_{name.upper()}": accepted for name, accepted, _ in SETTINGS} | {
    "MINES_BOARD": BOARDS,
    "MINES_SIDE": ("left", "right"),
}
_KEYS = "one of " + ", ".join(sorted(_ACCEPTED))
_LINE = re.compile(r"([^=:#]+?)\s*([=:])\s*(.*)")
_LINE_WITHOUT_A_SIGN = re.compile(r"(\w+)()\s*(.*)")
_QUOTES = "\"'“”„‘’«»"
_SYNONYMS = {"true": "yes", "on": "yes", "false": "no", "off": "no"}
_MISNAMED = ("settings.toml.txt", "settings.txt", "setting.toml", "lib/settings.toml")


def check_settings(volume: Volume, findings: Findings) -> None:
    content = volume.read(SETTINGS_FILE) or b""
    for name in _MISNAMED:
        if b"MINES" in (volume.read(name) or b"").upper():
            findings.problem(f"the keyboard never reads {name}", f"rename it to {SETTINGS_FILE}")
    if encoding_mark(content) == "UTF-16":
        findings.problem(f"{SETTINGS_FILE} is saved as UTF-16", "save it as plain UTF-8")
    elif re.search(rb"\r[^\r\n]", content):
        findings.problem(f"{SETTINGS_FILE} ends lines with CR alone", "save it with LF or CRLF")
    else:
        for what, fix in _problems_by_line(content):
            findings.problem(f"{SETTINGS_FILE}, {what}", fix)


def _problems_by_line(content: bytes) -> Iterator[Problem]:
    table = ""
    seen: dict[str, int] = {}
    for number, raw in enumerate(content.decode("utf-8-sig", "replace").split("\n"), 1):
        line = raw.strip()
        if line.startswith("["):
            table = table or line
        if not (parts := _LINE.fullmatch(line) or _LINE_WITHOUT_A_SIGN.fullmatch(line)):
            continue
        written, sign, value = parts.groups()
        key = _meant_key(written, table)
        if not key:
            if written.upper().startswith("MINES"):
                yield f"line {number}: there is no setting {written}", f"use {_KEYS}"
            continue
        problems = list(_line_problems(key, written, sign, value))
        if table:
            problems.append((f"{key} is below {table}, which hides it", f"move it above {table}"))
        elif number == 1 and content.startswith(codecs.BOM_UTF8):
            problems.append((f"a byte-order mark hides {key}", "save the file as plain UTF-8"))
        elif written == key and seen.setdefault(key, number) != number:
            problems.append((f"{key} is set already on line {seen[key]}", "delete one of the two"))
        if re.search(r"[^\S \t\r]", raw.partition("#")[0]):
            problems.append((f"an unusual space hides {key}", "type the line again"))
        yield from ((f"line {number}: {what}", fix) for what, fix in problems)


def _meant_key(written: str, table: str) -> str | None:
    name = re.sub(r"[\s.-]+", "_", written.strip(_QUOTES).upper())
    if "mines" in table.lower() and not name.startswith("MINES"):
        name = f"MINES_{name}"
    close = difflib.get_close_matches(name, _ACCEPTED, 1, 0.84)
    return close[0] if close else None


def _line_problems(key: str, written: str, sign: str, value: str) -> Iterator[Problem]:
    accepted = _ACCEPTED[key]
    meant = value.partition("#")[0].strip().rstrip(",;").strip(_QUOTES).strip().lower()
    meant = _SYNONYMS.get(meant, meant).removesuffix(".0")
    right = meant if meant.isdecimal() else f'"{meant}"'
    rewrite = f"write {key} = {right}"
    if not _accepts(accepted, meant):
        yield f"{key} cannot be {value or 'empty'}", f"use {_in_words(accepted)}"
        rewrite = f"write {key} ="
    elif not _accepts(accepted, _as_read(value)):
        yield f"{key} must be a whole number or in double quotes, not {value}", rewrite
    if written != key:
        yield f"the keyboard looks for {key}, exactly, and not {written}", rewrite
    elif sign != "=":
        yield f"{key} has no equals sign", rewrite


def _as_read(value: str) -> str:
    try:
        return str(SettingsFile(f"KEY = {value}".encode(), {}).getenv("KEY")).strip().lower()
    except ValueError:
        return ""


def _accepts(accepted: tuple[str, ...] | range, text: str) -> bool:
    if isinstance(accepted, range):
        return bool(re.fullmatch(r"[0-9]{1,9}", text)) and int(text) in accepted
    return text in [choice.lower() for choice in accepted]


def _in_words(accepted: tuple[str, ...] | range) -> str:
    if isinstance(accepted, range):
        return f"a whole number from {accepted[0]} to {accepted[-1]}"
    return " or ".join(f'"{choice}"' for choice in accepted)

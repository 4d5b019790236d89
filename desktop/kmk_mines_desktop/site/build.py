"""Writes the site. It loads nothing from elsewhere, and works from any folder of a server."""

import json
import re
import shutil
import tempfile
import tomllib
from html import escape
from pathlib import Path

from kmk_mines_desktop.builder.bundle import RAM_KB, kb_on_the_drive, write_bundle
from kmk_mines_desktop.circuitpy.folders import read_folder
from kmk_mines_desktop.errors import UserError
from kmk_mines_desktop.sim.hardware import BOARDS
from kmk_mines_desktop.site.licences import licences
from kmk_mines_desktop.site.runtime import check_runtime, runtime_downloads, runtime_scripts
from kmk_mines_desktop.site.sources import zipped_sources

_HERE = Path(__file__).parent
_PAGES = {
    "play": "index.html",
    "watch": "watch.html",
    "install": "install.html",
    "setup": "setup.html",
}
_MARKER = re.compile(r" *<!-- site: (\w+) -->\n")
_SIZES = "sizes.json"


def build_site(folder: Path, source: str = "", manual: str = "") -> Path:
    """`source` and `manual` are addresses for the pages to link to, if they are known."""
    links = _links({"Manual": manual, "Source": source})
    check_runtime()
    if folder.exists() and any(folder.iterdir()) and not (folder / _SIZES).exists():
        raise UserError(f"{folder} holds something other than the site, so it is left alone")
    downloads = runtime_downloads() | {"program.zip": zipped_sources()}
    sizes = {name: len(content) for name, content in downloads.items()}
    files = {_SIZES: json.dumps(sizes).encode()} | downloads | runtime_scripts() | _pages(links)
    files["licences.txt"] = licences().encode()
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder


def _links(addresses: dict[str, str]) -> str:
    for address in filter(None, addresses.values()):
        if not re.fullmatch(r"https?://\S+", address):
            raise UserError(f"{address} is not a web address: it must begin with https://")
    known = {name: address for name, address in addresses.items() if address}
    known["Licences"] = "licences.txt"
    return " · ".join(f'<a href="{escape(address)}">{name}</a>' for name, address in known.items())


def _pages(links: str) -> dict[str, bytes]:
    """The server's own files, with the site's link.js and the site's parts of each page."""
    files = read_folder(_HERE.parent / "web" / "static") | read_folder(_HERE / "static")
    with tempfile.TemporaryDirectory() as scratch:
        bundle = write_bundle(Path(scratch))
        files[bundle.name] = bundle.read_bytes()
    parts = tomllib.loads((_HERE / "parts.toml").read_text(encoding="utf-8"))
    values = {
        "boards": "".join(f"<option>{name}</option>" for name in BOARDS),
        "links": links,
        "zip": bundle.name,
        "zip_kb": str(len(files[bundle.name]) // 1024),
        "drive_kb": str(kb_on_the_drive()),
        "ram_kb": str(RAM_KB),
    }
    for page, name in _PAGES.items():
        html = _fill_in(files.pop(f"{page}.html").decode(), parts["both"] | parts[page], values)
        files[name] = html.encode()
    return files


def _fill_in(html: str, parts: dict[str, str], values: dict[str, str]) -> str:
    return _MARKER.sub(lambda marker: parts[marker[1]].format_map(values), html)

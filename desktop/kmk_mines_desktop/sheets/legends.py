import tomllib

from PIL import Image

from kmk_mines_desktop.paths import ART
from kmk_mines_desktop.sheets.face import Face
from kmk_mines_desktop.sheets.lettering import blank, label, lettering, stamp


def legend_faces() -> list[Face]:
    legends = tomllib.loads((ART / "legends.toml").read_text(encoding="utf-8"))
    return [Face(name, _draw(legend)) for name, legend in legends.items()]


def _draw(legend: str | list[str]) -> Image.Image:
    if isinstance(legend, str):
        return label(legend)
    plain, shifted = legend
    return stamp(stamp(blank(), lettering(plain, 32), right=-5), lettering(shifted, 20), 15, -7)

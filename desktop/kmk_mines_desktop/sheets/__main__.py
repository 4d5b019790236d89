from kmk_mines_desktop.paths import MODULE
from kmk_mines_desktop.sheets import build_sheets

for name, content in build_sheets().items():
    (MODULE / "data" / name).write_bytes(content)
    print(f"kmk_mines/data/{name}: {len(content)} bytes")

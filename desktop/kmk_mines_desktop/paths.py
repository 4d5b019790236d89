"""Where the files that go onto a drive are, in a checkout and in an installed wheel."""

from pathlib import Path

import kmk_mines

_PACKAGE = Path(__file__).resolve().parent
MODULE = Path(kmk_mines.__file__).resolve().parent
# An editable install leaves stale copies in `shipped`, so the checkout comes first.
SHIPPED = MODULE.parent if _PACKAGE.parent == MODULE.parent / "desktop" else _PACKAGE / "shipped"
STAND_IN = _PACKAGE / "sim" / "stand_in"
ART = _PACKAGE.parent / "art"  # Only in a checkout.
PYODIDE = _PACKAGE.parent / "site-runtime" / "node_modules" / "pyodide"  # After `npm ci` there.

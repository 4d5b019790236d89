"""The module's files in each of its builds, by their place on a drive."""

from functools import cache
from typing import NamedTuple

from kmk_mines_desktop.builder.compiler import MAJOR_VERSIONS, compile_files, has_a_compiler
from kmk_mines_desktop.builder.linked import linked_code, module_sources
from kmk_mines_desktop.builder.linker import code_files
from kmk_mines_desktop.builder.slim_sheet import without_pictures
from kmk_mines_desktop.circuitpy.folders import inside, read_folder
from kmk_mines_desktop.circuitpy.versions import Version
from kmk_mines_desktop.paths import SHIPPED

MODULE_HOME = "lib/kmk_mines"
# Where the site, which has no compiler, carries the compiled code. The key is `for_version_8`.
PREBUILT = {False: "compiled/9", True: "compiled/8"}
_ONLY_FOR_KEYCAPS = (  # The beginnings of names: of data, of sources, and of linked units.
    *("data/legends.sheet", "data/sky.strip", "data/fire.strip"),
    *("outputs/keycap", "outputs/idle/film", "outputs/idle/pulse"),
    *("keycap", "film", "pulse"),
)
_SCREENS = f"{MODULE_HOME}/data/screens.sheet"


class Build(NamedTuple):
    compiled: bool = False
    for_keycaps: bool = True
    for_version_8: bool = False  # Of CircuitPython, which reads other compiled files.

    @property
    def can_be_made(self) -> bool:
        is_prebuilt = (SHIPPED / PREBUILT[self.for_version_8]).is_dir()
        return not self.compiled or is_prebuilt or has_a_compiler(self.for_version_8)

    def __str__(self) -> str:
        if not self.compiled:
            return "as sources"
        return f"compiled for CircuitPython {'8' if self.for_version_8 else '9 and 10'}"


BUILDS = [
    Build(compiled, for_keycaps, for_version_8)
    for compiled, for_version_8 in ((False, False), (True, False), (True, True))
    for for_keycaps in (True, False)
]


def can_compile_for(version: Version | None) -> bool:
    major = version[0] if version else None
    return major in (8, *MAJOR_VERSIONS) and Build(True, for_version_8=major == 8).can_be_made


def module_files(build: Build = BUILDS[0]) -> dict[str, bytes]:
    files = inside(MODULE_HOME, module_sources())
    if build.compiled:
        data = {name: file for name, file in files.items() if not name.endswith(".py")}
        files = data | compiled_code(build.for_version_8)
    if not build.for_keycaps:
        left_out = tuple(f"{MODULE_HOME}/{start}" for start in _ONLY_FOR_KEYCAPS)
        files = {name: file for name, file in files.items() if not name.startswith(left_out)}
        files[_SCREENS] = without_pictures(files[_SCREENS])
    return files


@cache
def compiled_code(for_version_8: bool) -> dict[str, bytes]:
    """With the two files that stay as sources."""
    if prebuilt := read_folder(SHIPPED / PREBUILT[for_version_8]):
        return prebuilt
    sources = module_sources()
    left_out = {*code_files(sources), "protocols.py"}  # Only the type checker reads that one.
    unlinked = {n: file for n, file in sources.items() if n.endswith(".py") and n not in left_out}
    return compile_files(inside(MODULE_HOME, {**unlinked, **linked_code()}), for_version_8)

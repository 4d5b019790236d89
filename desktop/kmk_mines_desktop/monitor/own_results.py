"""The results that the commands keep in the user's data folder."""

from pathlib import Path

from platformdirs import user_data_path

from kmk_mines_desktop.monitor.companion import Companion
from kmk_mines_desktop.monitor.shelf import FileShelf


def data_folder() -> Path:
    return user_data_path("kmk-mines", appauthor=False)


def own_companion() -> Companion:
    return Companion(FileShelf(data_folder() / "results.json"))

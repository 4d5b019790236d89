"""Stands in for the module while that cannot run, so that the keyboard types.

If you find this file on your drive as lib/kmk_mines.py, an install was cut off: run it again.
"""

try:
    from kmk.keys import make_key

    make_key(names=("MINES",))  # The oldest KMKs stop at a name that they do not know.
except ImportError:
    pass


class Layout:
    def __init__(self, *arguments: object, **options: object) -> None:
        pass


class Mines(Layout):
    def during_bootup(self, keyboard: object) -> None:
        print("Mines is off until `kmk-mines install` has finished")

    def process_key(self, keyboard: object, key: object, *event: object) -> object:
        return key

    def _do_nothing(self, keyboard: object) -> None:
        pass

    before_matrix_scan = after_matrix_scan = before_hid_send = after_hid_send = _do_nothing
    on_powersave_enable = on_powersave_disable = deinit = _do_nothing

"""The server and the files of every page, and `kmk-mines play`: the simulator in real time."""

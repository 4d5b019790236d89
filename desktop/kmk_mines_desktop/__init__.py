"""The desktop side of kmk-mines: the simulator and the command line."""

"""How CircuitPython reads a drive, where that differs from Python on a desktop."""

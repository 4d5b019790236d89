"""Empty here. Compiled, it holds every name of the code that loads later, and adds them at once.

CircuitPython doubles its table of names in one piece. After a game has run, the heap has no gap
that wide, so the table must be large enough before the first one.
"""

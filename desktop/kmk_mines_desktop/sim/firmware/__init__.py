"""CircuitPython's built-in modules, as far as KMK and this project use them."""

"""The unit for keycap displays. It stays from the boot on, to show the legends."""

"""The only code that touches KMK."""

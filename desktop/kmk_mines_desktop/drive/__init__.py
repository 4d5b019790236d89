"""Changing a real CIRCUITPY drive. It holds the only firmware that its owner types with."""

"""Builds the module for the chip: links its sources into a few units, and compiles those."""

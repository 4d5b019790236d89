"""Builds the module for the chip: links its sources, compiles them, and packs them into zips."""

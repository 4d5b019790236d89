"""A small stand-in for KMK, so that a machine without KMK can play and test.

It is mounted as `kmk` on the simulator's drive and never goes onto a real one. It has plain
keys, modifiers, MO, a matrix and a wired split. Tests hold it to real KMK's behaviour.
"""

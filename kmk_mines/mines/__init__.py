"""The game of Mines."""

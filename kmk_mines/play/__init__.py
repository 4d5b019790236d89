"""The unit that runs a game, from its start until Hide."""

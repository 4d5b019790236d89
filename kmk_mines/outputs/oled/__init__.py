"""The unit for a status OLED, in a game."""

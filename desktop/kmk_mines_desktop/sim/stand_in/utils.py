"""The stand-in prints no debug lines, so there is nothing here to switch off."""

"""A keyboard as people see it: its keys by name, in text and in pictures."""

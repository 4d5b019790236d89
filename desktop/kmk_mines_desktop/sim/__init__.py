"""Boots the real code.py of a drive on two virtual halves, with parts modelled at the wire."""

"""What the keyboard shows while idle."""

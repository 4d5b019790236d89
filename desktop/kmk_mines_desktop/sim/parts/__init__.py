"""What is wired to a chip. Each part knows only the bytes and levels that reach it."""

def colorwheel(position: float) -> int:
    """From red through green and blue back to red, as 0 goes to 255."""
    third, step = divmod(int(position) % 256, 85)
    fading, rising = ((16, 8), (8, 0), (0, 16))[third % 3]
    return (255 - 3 * step) << fading | 3 * step << rising

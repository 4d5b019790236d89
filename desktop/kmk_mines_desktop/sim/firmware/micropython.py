def const(value: int) -> int:
    return value


def opt_level(level: int = 0) -> int:
    return 0

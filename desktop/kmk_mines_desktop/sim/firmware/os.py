from kmk_mines_desktop.sim.chip import running


def getenv(key: str, default: object = None) -> object:
    return running().settings.getenv(key, default)


def listdir(path: str = "/") -> list[str]:
    return sorted(entry.name for entry in running().drive.require(path).iterdir())


def stat(path: str) -> tuple[int, ...]:
    return tuple(map(int, running().drive.require(path).stat()))


def urandom(size: int) -> bytes:
    return running().random.randbytes(size)

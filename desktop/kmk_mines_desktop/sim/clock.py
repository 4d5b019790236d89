from dataclasses import dataclass


@dataclass
class Clock:
    """The virtual time that both halves and the wire between them share."""

    ms: int = 0

"""What the doctor has found, and its report."""

from dataclasses import dataclass, field


@dataclass
class Findings:
    facts: dict[str, str]
    problems: list[tuple[str, str]] = field(default_factory=list)  # Each with its fix.
    notes: list[str] = field(default_factory=list)  # Worth knowing, but nothing is broken.

    def problem(self, what: str, fix: str) -> None:
        self.problems.append((what, fix))

    def __str__(self) -> str:
        width = max(map(len, self.facts)) + 2
        parts = ["\n".join(f"{name + ':':{width}}{fact}" for name, fact in self.facts.items())]
        parts += [f"Note: {note}" for note in self.notes]
        parts += [f"Problem: {what}\n    Fix: {fix}" for what, fix in self.problems]
        count = len(self.problems)
        parts.append(f"{count or 'No'} problem{'s' * (count != 1)} found.")
        return "\n\n".join(parts)

"""What `show` prints."""

from typing import Any

from kmk_mines_desktop.show.usages import describe_report
from kmk_mines_desktop.sim.simulator import Simulator


def take_report(simulator: Simulator) -> dict[str, Any]:
    """The keyboard now, and what the computer has received since the last report."""
    view = simulator.look()
    host, other_reports = simulator.host.collect()
    return {
        "ms": simulator.ms,
        "screen": view.screen,
        "rows": view.rows,
        "controls": view.controls,
        "host": host,
        "other_reports": other_reports,
    } | ({"labels": view.labels} if view.labels else {})


def as_text(report: dict[str, Any]) -> str:
    lines = [f"{report['ms']} ms: {report['screen']}"]
    if report["rows"]:
        lines += ["  " + " ".join(row) for row in report["rows"]]
        lines.append("  " + " ".join(f"[{text}]" for text in report["controls"].values()))
    lines += [f"  {cell}: {text}" for cell, text in report.get("labels", {}).items()]
    received = [describe_report(usages) for usages in report["host"]]
    if report["other_reports"]:
        received.append(f"{report['other_reports']} mouse or media reports")
    lines.append("  computer: " + (", ".join(received) or "nothing"))
    return "\n".join(lines)

"""Every resistance method against towing-tank measurements, and the form factor against RANS."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ...analysis.accuracy import METHODS, SUMMARY
from ...files import write_text
from .comparison import ShipReport, check_form_factors, compare
from .page import render_page
from .tank import load_ships

KEPT_RUNS = Path(".validation")


def write_validation(
    benchmarks: Path, out: Path, summary: Path = SUMMARY, kept: Path = KEPT_RUNS
) -> None:
    """Write the validation page to `out`, and the errors that each total carries to `summary`.

    `benchmarks` is the folder of benchmark hulls; a folder `fleet` beside it is read too. Each
    solve is saved in the folder `kept`, so a run that was stopped goes on from where it was.
    """
    # A missing file or folder should show before the long part.
    ships = load_ships(benchmarks)
    out.parent.mkdir(parents=True, exist_ok=True)
    form_factors = check_form_factors(benchmarks)
    reports = [compare(ship, kept) for ship in ships]
    write_text(out, render_page(reports, form_factors))
    write_text(summary, format_summary([r for r in reports if r.ship.counter != "missing"]))


def format_summary(reports: Sequence[ShipReport]) -> str:
    """JSON, a ship to a line. Errors are shares of the tank's total, or null without a figure."""
    ships = ",\n".join(json.dumps(_summary(report)) for report in reports)
    return f'{{"version": 2, "ships": [\n{ships}\n]}}\n'


def _summary(report: ShipReport) -> dict[str, Any]:
    def rounded(value: float | None) -> float | None:
        return None if value is None else round(value, 3)

    points = report.comparisons
    return {
        "name": report.ship.name,
        "kind": report.ship.kind,
        "proportions": {name: rounded(value) for name, value in asdict(report.proportions).items()},
        "froude": [rounded(each.run.froude) for each in points],
        "errors": {name: [rounded(each.error(name)) for each in points] for name in METHODS},
    }

"""The validation page, in Markdown."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from statistics import fmean

from ...analysis.accuracy import METHODS
from .comparison import Comparison, FormFactorCheck, ShipReport

SERVICE_SPEEDS = {"DTMB 5415": (0.20, 0.41), "KCS": (0.195, 0.282)}
"""Froude numbers. Every speed of the other models counts."""

_INTRODUCTION = """\
# Validation

This page holds each resistance method against towing-tank measurements of models that were free to
sink and trim. An error is the method's total over the tank's, less 1. The page is written by

    python -m cshipgen_wb validate BENCHMARKS --out docs/validation.md

The command also writes `resources/validation.json`, from which each total in the workbench takes
its error. Each solve is kept in the folder `.validation` until the code or the hull changes, so a
run that was stopped goes on from where it was.

`BENCHMARKS`, and the folder `fleet` beside it, hold other people's meshes and measurements, and are
not part of this project. The measurements are second-hand:

- KCS, KVLCC2 and CSSRC's DTMB 5415 come from the Gothenburg 2010 and Tokyo 2015 workshops, and
  INSEAN's DTMB 5415 from Olivieri and others. Fresh water at 15 °C is assumed for CSSRC's.
- The yachts are from the Delft Systematic Yacht Hull Series. The water of model 1 is assumed for
  model 25.
- The mesh of model 25 is cut off square at the ends of its waterline, so it lacks the counter that
  the towed model wetted. It is solved as supplied, and again with its keel and deck edge carried
  straight on for 16% of its length, as far as model 1's. That counter is a guess, and two other
  ways of drawing it gave mean errors of 6% and 11%. It brings the trim close to the tank's, as well
  as the total. Totals in the workbench carry the errors of the hull with the counter.
- Athena is from Jenkins (1984), with fresh water at 15 °C assumed.
- The NPL hulls are from Molland, Wellicome and Couser (1994). These models are only 1.6 m long, and
  their viscous resistance is unusually large.

No coefficient is fitted to these measurements, but the [panel method](panel-method.md) was
developed with them in view. Expect larger errors on another hull. They are also errors at model
scale: nothing here tests the [extrapolation to a ship](viscous.md)."""

_NEAREST = """\
A hull's totals carry the errors of the two models that are nearest to it in the four proportions
above and in Froude number, at the tank speeds nearest to its own. The transom is its immersed area
over the waterline's beam times the draft. A note says so when no model is near."""

_FORM_FACTORS = """\
The [viscous model](viscous.md) gives 1 + k at rest. Here it is held against double-body RANS runs
at a Reynolds number of 10⁷. No coefficient is fitted to these hulls, but the model's terms and grid
were chosen with them in view. RANS includes the drag of a wet transom and 1 + k does not, so
Hoerner's estimate of that drag is added before they are compared. The RANS grid is coarse: its
differences between hulls are better than its level, and its very large values are the least sure.
The hulls whose names begin with `generated` are from the 45 parameters of the paper."""

_POINTS = """\
The last four columns are the panel method's. Its waves and transom are shares of its total. Sinkage
is at mid-length and trim is positive by the stern. Where the tank measured them, the method's
excess over the tank follows in brackets."""


def render_page(reports: Sequence[ShipReport], form_factors: Sequence[FormFactorCheck]) -> str:
    parts = [
        _INTRODUCTION,
        "## Errors at service speeds",
        "Each cell gives the mean size of the errors, and then their range.",
        _errors(reports),
        "## The error that a total carries",
        _proportions(reports),
        _NEAREST,
        "## Doubling the panels",
        _convergence(reports),
    ]
    if form_factors:
        parts += ["## Form factors", _FORM_FACTORS, _form_factors(form_factors)]
    parts += [
        "## Every tank point",
        _POINTS,
    ]
    for report in reports:
        parts += [f"### {report.ship.name}, a {report.ship.kind}", _points(report)]
        refused = [each.run.refusal for each in report.comparisons if each.run.refusal]
        if refused:
            parts.append(f"The last of the panel method's refusals reads: “{refused[-1]}”")
    return "\n\n".join(parts) + "\n"


def at_service_speeds(report: ShipReport) -> list[Comparison]:
    slowest, fastest = SERVICE_SPEEDS.get(report.ship.name, (0, float("inf")))
    return [each for each in report.comparisons if slowest <= each.point.froude <= fastest]


def _errors(reports: Sequence[ShipReport]) -> str:
    groups = {report.ship.name: at_service_speeds(report) for report in reports}
    small = [report for report in reports if report.refined.point.source == "fleet"]
    for words, counters in (
        ("as supplied", ("as towed", "missing")),
        ("with Delft 25's counter", ("as towed", "drawn on")),
        ("without Delft 25", ("as towed",)),
    ):
        if points := [c for r in small if r.ship.counter in counters for c in r.comparisons]:
            groups[f"all yachts and fast hulls, {words}"] = points
    rows = []
    for name, points in groups.items():
        froudes = [each.point.froude for each in points]
        speeds = " to ".join(dict.fromkeys(f"{end(froudes):.2f}" for end in (min, max)))
        rows.append([name, speeds, str(len(points)), *(_spread(points, m) for m in METHODS)])
    return _table(["model", "Fn", "points", *METHODS.values()], rows)


def _spread(points: list[Comparison], method: str) -> str:
    errors = [error for each in points if (error := each.error(method)) is not None]
    if not errors:
        return _percent(None)
    span = " to ".join(dict.fromkeys(_percent(end(errors)) for end in (min, max)))
    missing = f"; no figure at {len(points) - len(errors)}" if len(errors) < len(points) else ""
    return f"{fmean(map(abs, errors)):.1%} ({span}){missing}"


def _proportions(reports: Sequence[ShipReport]) -> str:
    rows = [
        [report.ship.name, *(f"{value:.2f}" for value in vars(report.proportions).values())]
        for report in reports
        if report.ship.counter != "missing"
    ]
    return _table(["model", "length/beam", "beam/draft", "block coefficient", "transom"], rows)


def _convergence(reports: Sequence[ShipReport]) -> str:
    rows = []
    for report in reports:
        usual, doubled = report.refined.run.panel, report.doubled
        counts = [f"{each.panel_count:,.0f}" if each else "–" for each in (usual, doubled)]
        change = doubled.total / usual.total - 1 if usual and doubled else None
        froude = f"{report.refined.point.froude:.3f}"
        rows.append([report.ship.name, froude, *counts, _percent(change)])
    return _table(["model", "Fn", "panels", "at refinement 2", "change of the total"], rows)


def _form_factors(checks: Sequence[FormFactorCheck]) -> str:
    rows = []
    for each in checks:
        factors = (f"{value:.3f}" for value in (each.form_factor, each.transom, each.rans))
        rows.append([f"`{each.name}`", *factors, _percent(each.error)])
    return _table(["hull", "1 + k", "wet transom", "RANS", "error"], rows)


def _points(report: ShipReport) -> str:
    rows = []
    for each in report.comparisons:
        point, details = each.point, ["–"] * 4
        if panel := each.run.panel:
            details = [f"{force / panel.total:.0%}" for force in (panel.wave, panel.transom)]
            details += [
                _beside(panel.sinkage, point.sinkage, scale=1000, digits=1),
                _beside(panel.trim, point.trim, scale=1, digits=2),
            ]
        errors = (_percent(each.error(method)) for method in METHODS)
        rows.append([f"{point.froude:.3f}", point.source, *errors, *details])
    heads = ["waves", "transom", "sinkage, mm", "trim, °"]
    return _table(["Fn", "source", *METHODS.values(), *heads], rows)


def _beside(found: float, measured: float | None, scale: float, digits: int) -> str:
    def shown(value: float, sign: str) -> str:
        return f"{round(scale * value, digits) + 0:{sign}.{digits}f}".replace("-", "−")

    return shown(found, "") + ("" if measured is None else f" ({shown(found - measured, '+')})")


def _percent(share: float | None) -> str:
    return "no figure" if share is None else f"{round(share, 3) + 0:+.1%}".replace("-", "−")


def _table(heads: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [heads, ["---"] * len(heads), *rows])

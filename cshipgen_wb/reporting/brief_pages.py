"""The report's pages on the brief, and on how the hulls were made."""

from __future__ import annotations

from .. import __version__
from ..brief.brief import Brief
from ..brief.fields import REQUIREMENT_FIELDS
from ..brief.parts import Assumed
from ..design.design import Design
from .figures import DRAFT, FIGURES, SPEED, Figure
from .markup import bullets, raw_tag, table, tag


def brief_section(designs: list[Design], small: bool) -> str:
    """With what their making had to say. It is empty for hulls that nobody asked for."""
    briefs = [design.brief for design in designs if design.brief]
    if not briefs:
        return ""
    # What the IMO criteria want stands on the first page.
    notes = [n for d in designs if d.run for n in d.run.notes if not n.startswith("The IMO")]
    rows = table([], _brief_rows(briefs, small), "pairs")
    heading = tag("h2", "The brief")
    return heading + raw_tag("div", rows, "columns") + bullets(dict.fromkeys(notes), "notes")


def making_section(designs: list[Design]) -> str:
    """What it takes to make the same hulls again."""
    sentences = [
        f"Made by {run.method}, at {run.effort} effort"
        + (f" with seed {run.seed}" if run.backend else "")
        + ("." if run.practical or not run.backend else " and without the practical rules.")
        + (f" Back end: {run.backend}." if run.backend else "")
        for run in (design.run for design in designs)
        if run
    ]
    sentences.append(f"Written by C-ShipGen {__version__}.")
    return tag("h3", "How this was made") + tag("p", " ".join(dict.fromkeys(sentences)))


def _brief_rows(briefs: list[Brief], small: bool) -> list[tuple[str, str]]:
    """Where the hulls' briefs differ, as they do within a range, each row gives the span."""

    def span(values: list[float], unit: str) -> str:
        ends = dict.fromkeys(f"{end:.6g}" for end in (min(values), max(values)))
        return f"{' to '.join(ends)} {unit}".replace(" %", "%")

    def asked(field: str, like: Figure, factor: float = 1) -> tuple[str, str]:
        values = [factor * getattr(brief, field) for brief in briefs]
        ends = dict.fromkeys(like.quantity(end, small) for end in (min(values), max(values)))
        return f"{like.label} asked", " to ".join(ends)

    first, water = briefs[0], briefs[0].fluid
    rows = [("Vessel type", first.vessel_type)] if first.vessel_type else []
    rows += [asked(name, FIGURES[f"overall_{name}"]) for name in ("length", "beam", "depth")]
    rows += [asked("draft", DRAFT), asked("speed", SPEED)]
    rows.append(asked("volume", FIGURES["displacement"], water.density / 1000))
    if first.deadweight:
        rows.append(("Deadweight", FIGURES["displacement"].quantity(first.deadweight, small)))
    rows += [
        ("Water", f"{first.water}, {water.density:,.0f} kg/m³"),
        ("Its viscosity", f"{water.viscosity * 1e6:.2f} mm²/s"),
        ("Fuel consumption", span([brief.fuel_consumption for brief in briefs], "g/kWh")),
    ]
    if not isinstance(first.propulsive_efficiency, Assumed):
        rows.append(("Propulsive efficiency", f"{first.propulsive_efficiency:g}"))
    for field in (field for field in REQUIREMENT_FIELDS if field.kind != "list"):
        given = [value for brief in briefs if (value := getattr(brief, field.name)) is not None]
        words = dict.fromkeys({True: "yes", False: "no"}.get(value, value) for value in given)
        if given:
            is_number = field.kind == "number"
            rows.append((field.label, span(given, field.unit) if is_number else ", ".join(words)))
    for box in first.boxes:
        size = f"{box.length:g} × {box.width:g} × {box.height:g} m"
        rows.append((box.name, f"{size} at x = {box.x:g} m, {box.bottom:g} m up"))
    total = sum(condition.share for condition in first.profile)
    for condition in first.profile:
        draft = f"{condition.draft:g} m" if condition.draft else "the design draft"
        rows.append(
            (
                f"{condition.share / total:.0%} of the time",
                f"{SPEED.quantity(condition.speed, small)} at {draft}",
            )
        )
    return rows

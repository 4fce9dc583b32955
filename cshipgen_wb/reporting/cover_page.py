"""The report's first page, which is for the client."""

from __future__ import annotations

import math

from ..analysis.accuracy import measured_error, typical_error
from ..analysis.propulsion.drive import ENGINE_MARGIN, SEA_MARGIN
from ..design.design import Design
from ..design.stability_advice import stability_advice
from .figures import FIGURES, PARTICULARS, SPEED, format_change
from .loading_pages import loading_warnings
from .markup import bullets, picture, raw_tag, table, tag
from .powering_pages import governing_powering, is_driven
from .shading import FROM_ASTERN, FROM_BELOW, FROM_THE_BOW, shaded_picture

_POWERS = {
    "effective_power": "Effective power",
    "profile_power": "Mean over the profile",
    "brake_power": "Brake power",
    "installed_power": "Engine to install",
    "fuel": "Fuel",
}
_OF_AN_ENGINE = ("brake_power", "installed_power", "fuel")
_PROPULSION = 0.1
"""A judgement, not a measurement: of a regression's wake and a series propeller's efficiency."""


def cover_page(title: str, design: Design, shown: list[Design], small: bool, notes: str) -> str:
    """On one `design` of those `shown`. `notes` is raw, and closes the page."""
    hero = shaded_picture(design, 1400, 500, FROM_THE_BOW)
    others = [shaded_picture(design, 700, 250, view, 20) for view in (FROM_ASTERN, FROM_BELOW)]
    rows = [(figure.label, figure.with_unit(design, small)) for figure in PARTICULARS]
    if design.brief and design.brief.deadweight:
        tonnes = FIGURES["displacement"].quantity(design.brief.deadweight, small)
        rows.insert(6, ("Deadweight", tonnes))
    particulars = tag("h2", "Particulars") + table([], rows, "pairs")
    halves = particulars, _power(design, small)
    return "".join(
        [
            tag("h1", title),
            tag("p", _headline(design, small), "lead"),
            raw_tag("figure", picture(hero, f"{design.name}, from the bow"), "hero"),
            _verdict(design, shown),
            raw_tag("div", "".join(raw_tag("div", half) for half in halves), "halves"),
            raw_tag("div", "".join(picture(each, "From below") for each in others), "halves"),
            notes,
        ]
    )


def _headline(design: Design, small: bool) -> str:
    start = f"At {SPEED.with_unit(design, small)} in calm water, {design.name}"
    if (power := design.evaluation.effective_power) is None:
        return f"{start} has no figure for its power."
    effective, brake, fuel = (
        FIGURES[key].with_unit(design, small) for key in ("effective_power", "brake_power", "fuel")
    )
    text = f"{start} needs {effective} of effective power, by the "
    text += f"{design.evaluation.power_method} method."
    if is_driven(design):
        text += f" That takes about {brake} at the engine, and {fuel} of fuel."
    before = design.before
    if before and before.evaluation.power_total == design.evaluation.power_total:
        change = format_change(power, before.evaluation.effective_power)
        way = "less" if change.startswith("-") else "more"
        text += f" It needs {change[1:]} {way} power than its parent, {before.name}."
    return text


def _power(design: Design, small: bool) -> str:
    heading, total = (
        tag("h2", f"At {SPEED.with_unit(design, small)}"),
        design.evaluation.power_total,
    )
    if total is None:
        return heading + tag("p", "No method gives a power for this hull. The notes say why.")
    error = measured_error(design.evaluation, total)
    of_hull = max(-error.least, error.greatest, typical_error(total))
    rows = []
    for key, label in _POWERS.items():
        is_engines = key in _OF_AN_ENGINE
        if FIGURES[key].of(design) and (is_driven(design) or not is_engines):
            doubt = math.hypot(of_hull, _PROPULSION * is_engines)
            rows.append((label, FIGURES[key].with_unit(design, small), f"±{doubt:.0%}"))
    evidence = (
        f"This method's error is {error} on the nearest towing-tank models, "
        f"{' and '.join(error.models)}, and typically {typical_error(total):.0%} on all of them. "
        "The uncertainty is the larger"
        + f", combined for the engine with an allowance of {_PROPULSION:.0%}" * is_driven(design)
        + "."
    )
    if error.far:
        evidence += " No model is much like this hull at this speed, so the error may be larger."
    return "".join(
        [
            heading,
            table(["", "Predicted", "Uncertainty"], rows, "pairs"),
            tag("p", _engine(design, small)) * is_driven(design),
            tag("p", evidence, "small"),
        ]
    )


def _engine(design: Design, small: bool) -> str:
    if (found := governing_powering(design)) is None:
        efficiency = (design.evaluation.effective_power or 0) / (design.brake_power or 1)
        drive = f"The propulsive efficiency is taken as {efficiency:.2f}."
    else:
        diameter = FIGURES["overall_beam"].quantity(found.propeller.diameter, small)
        screws = "one propeller" if found.screws == 1 else "two propellers"
        drive = (
            f"It has {screws} of {diameter} with {found.propeller.blades} blades, turning at "
            f"{FIGURES['propeller_speed'].with_unit(design, small)}."
        )
    return (
        f"{drive} The engine allows {SEA_MARGIN:.0%} for weather and fouling, and runs at "
        f"{1 - ENGINE_MARGIN:.0%} of its rating. These are estimates."
    )


def _verdict(design: Design, shown: list[Design]) -> str:
    """What is not met, with hulls that miss the same things on one line."""
    alike: dict[tuple[str, ...], list[Design]] = {}
    for each in dict.fromkeys([design, *shown]):
        if each.unmet:
            alike.setdefault(tuple(check.name for check in each.unmet), []).append(each)
    lines = []
    for first, *others in alike.values():
        line = f"NOT MET by {first.name}: {'; '.join(c.shortfall for c in first.unmet)}."
        if first.misses_criteria:
            line += f" That fails the IMO {first.criteria.title}. {stability_advice(first)}"
        if others:
            line += f" The same checks fail for {', '.join(other.name for other in others)}."
        lines.append(line)
    lines += [f"NOT MET by {design.name}, {warning}" for warning in loading_warnings(design)]
    if lines or not design.checks:
        return bullets(lines, "unmet")
    return tag("p", f"{design.name} passes all {len(design.checks)} checks of its brief.", "met")

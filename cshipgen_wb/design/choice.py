"""Choosing the designs to return: on the brief, within the rules, and distinct."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from ..analysis.checks import Check
from ..analysis.evaluation import Evaluation
from ..arrays import Floats
from ..brief.checking import check_brief
from ..brief.particulars import RANGED
from ..brief.requirements.stability import IntactCriteria
from ..families.ship.family import Ships
from ..geometry.offsets import ROUGH
from ..geometry.shipd.hull import Hull
from ..search.family import ShapeError
from ..search.objective import Indifferent
from ..search.problem import Problem, signature
from ..search.stages import FINAL_LIKENESS, LEAST_SPACING
from .design import Design
from .ship import Ship

_ALIKE = "they differ from another by less than 2% of the beam"
_EXACT = 5e-4
"""Of the brief's volume."""


@dataclass
class Candidate:
    position: Floats
    design: Design | None
    """None for a vector that makes no hull."""
    missed: list[Check]
    faults: list[str]
    cost: float = np.inf

    @property
    def accepted(self) -> bool:
        return not self.missed and not self.faults

    @property
    def is_inexact(self) -> bool:
        """Whether a rule that jumps has stopped the correction of its volume. A spare is better."""
        if not (self.design and self.design.brief):
            return False
        return abs(self.design.hydrostatics.volume / self.design.brief.volume - 1) > _EXACT


def examine(problem: Problem, position: Floats) -> Candidate:
    """Measure one hull as it will be shown, and hold it against the brief and the rules."""
    positions = position[None]
    sizes = problem.sizes(positions)
    try:
        shape = problem.family.shape(problem.coordinates(positions), sizes)
    except ShapeError as error:
        return Candidate(position, None, [], list(error.args))
    try:
        brief = replace(problem.brief, **{name: getattr(sizes, name).item() for name in RANGED})
        evaluation = Evaluation(shape, brief.draft, brief.speed, brief.fluid)
        design = _with_parameters(Design("", evaluation, brief), problem, positions)
        checks = check_brief(brief, problem.requirements, design.survey)
    except ValueError as error:
        return Candidate(position, None, [], [f"the brief cannot be checked ({error})"])
    missed = [check for check in checks if not check.met]
    faults = problem.family.broken_rules(design.survey)
    if isinstance(problem.objective, Indifferent):
        # They keep the search's order until their flow has been solved.
        return Candidate(position, design, missed, faults)
    own_cost = problem.hulls(positions).user_costs(design.survey).item()
    cost = np.log(design.mean_power(problem.objective.method)) + own_cost
    return Candidate(position, design, missed, faults, cost)


def with_slack(problem: Problem, positions: Floats) -> Problem:
    """With the estimate of the IMO criteria eased to admit those of these hulls that meet them.

    The estimate errs on the safe side, by more than a ship with a low deck can make up.
    """
    for criteria in (each for each in problem.requirements if isinstance(each, IntactCriteria)):
        faults = criteria.faults(problem.survey(positions, ROUGH)) + problem.margin
        for row in np.argsort(-faults.max(axis=1)):
            if faults[row].max() <= 0:
                break
            design = examine(problem, positions[row]).design
            if design and not design.misses_criteria:
                return replace(
                    problem, slack={IntactCriteria: (faults[row] - problem.margin / 2).clip(0)}
                )
    return problem


def _with_parameters(design: Design, problem: Problem, positions: Floats) -> Design:
    if isinstance(family := problem.family, Ships):
        form = family.form(problem.coordinates(positions), problem.sizes(positions))
        return replace(design, ship=Ship(form, family.screws, problem.brief.propeller_diameter))
    shape = design.evaluation.shape
    return replace(design, hull=shape if isinstance(shape, Hull) else None)


def choose(problem: Problem, candidates: list[Candidate]) -> list[Candidate]:
    """The accepted ones, in order. One that is too like an earlier one gains that fault."""
    chosen: list[Candidate] = []
    signatures: list[Floats] = []
    for candidate in candidates:
        if candidate.accepted:
            positions = candidate.position[None]
            own = signature(problem.hulls(positions), problem.sizes(positions), *FINAL_LIKENESS)[0]
            if any(np.linalg.norm(own - other) < LEAST_SPACING for other in signatures):
                candidate.faults.append(_ALIKE)
            else:
                chosen.append(candidate)
                signatures.append(own)
    return chosen


def explain_shortfall(candidates: list[Candidate], found: int, wanted: int) -> str:
    """Which requirements bind, and how near the rejected hulls came to each."""
    rejected = [candidate for candidate in candidates if not candidate.accepted]
    nearest: dict[str, Check] = {}
    for check in sorted((c for r in rejected for c in r.missed), key=lambda check: check.margin):
        nearest[check.name] = check
    misses = Counter(check.name for candidate in rejected for check in candidate.missed)
    reasons = [
        f"{name} binds: it must be {nearest[name].requirement}, and the nearest of the "
        f"{times} hulls that miss it has {nearest[name].value:.5g}."
        for name, times in misses.most_common(4)
    ]
    rules = Counter(fault for candidate in rejected for fault in candidate.faults)
    reasons += [f"In {times} hulls, {fault}." for fault, times in rules.most_common(3)]
    lead = f"Only {found} of {wanted} hulls meet" if found else "No hull meets"
    return " ".join([f"{lead} the brief.", *reasons])

"""From starting hulls to the best distinct ones, where each step of each hull solves the flow."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Indices
from ..geometry.offsets import ROUGH
from ..progress import Progress, part, silent
from .problem import Problem
from .refinement import SOFT, STIFF
from .stages import LEAST_SPACING
from .trust_region import TrustedPopulation

_AIMED_SPACING = 1.05 * LEAST_SPACING
_SPACINGS = [share * _AIMED_SPACING for share in (0.3, 0.55, 0.8, 1, 1)]
"""For the steps that are taken on the best hull's model."""
_USUAL_WANTED, _MOST_FACTOR = 13, 2.4
_FINISHING_DAMPING, _LAST_DAMPING = 0.2, 3.0
"""No solution follows the last move, to take it back."""
_SLIGHT_GAIN, _LOOK_BACK = 0.004, 4
"""In ln(resistance), over so many steps."""
_PROBING = 3
_FAR_BEHIND = 1.045
"""The median hull's resistance over the best's."""
_CONTENDING, _NARROW = 1.02, 0.025
"""A hull is good at one speed only if its major parts are within the first of the best hull's,
while its ln(resistance) is behind by the second."""


@dataclass(frozen=True)
class FlowEffort:
    """The size of a search. It is counted in steps, so a seed repeats exactly."""

    samples: int
    explorers: int
    """The most promising samples, which take `exploring_steps`."""
    exploring_steps: int
    leaders: int
    """The best explorers, which go on alone for `leading_steps`. To the end, they have the
    objective's minor parts solved."""
    leading_steps: int
    finishing_steps: int
    """For all that are wanted, while they are kept apart. Fewer hulls than usual get more."""
    probes: int
    """Hulls that are solved beside a leader, at every third of its steps."""
    patience: float = 1.0
    """A stage takes up to so many times its steps: while the best hull still gains, or while the
    others are far behind it. Above 1, those that are far behind must also compete with reserves."""


FLOW_EFFORTS = {
    "quick": FlowEffort(48, 2, 1, leaders=1, leading_steps=2, finishing_steps=1, probes=4),
    "normal": FlowEffort(
        96, 2, 2, leaders=1, leading_steps=8, finishing_steps=3, probes=8, patience=2
    ),
    "thorough": FlowEffort(
        384, 16, 4, leaders=6, leading_steps=16, finishing_steps=14, probes=8, patience=1.3
    ),
}


def refine_on_flow(
    problem: Problem, starts: Floats, wanted: int, effort: FlowEffort, progress: Progress = silent
) -> Floats:
    """So many positions, best first, from twice as many `starts` or more, in order of promise."""
    factor = np.clip(_USUAL_WANTED / wanted, 1, _MOST_FACTOR)
    finishing_steps = round(effort.finishing_steps * factor)
    work = np.cumsum(
        [
            effort.explorers * effort.exploring_steps,
            effort.leaders * effort.leading_steps * effort.patience,
            wanted * effort.patience,
            wanted * finishing_steps * effort.patience,
        ]
    )
    explored, led, spread = work[:3] / work[3]
    population = TrustedPopulation(problem, starts, ROUGH)
    for hulls, steps, patience, probes, span in (
        (effort.explorers, effort.exploring_steps, 1, 0, (0, explored)),
        (effort.leaders, effort.leading_steps, effort.patience, effort.probes, (explored, led)),
    ):
        _lead(population, hulls, steps, round(patience * steps), probes, part(progress, *span))
        order = _leaders_first(population, hulls)
        population, starts = population.subset(order), starts[order]
    population.thorough_rows = effort.leaders
    population.progress = part(progress, led, spread)
    population = _spread(population, population.positions[0] - starts[0], wanted, effort)
    population.spacing = _AIMED_SPACING
    most = round(effort.patience * finishing_steps)
    population = _finish(population, finishing_steps, most, part(progress, spread, 1))
    return population.positions[_one_speed_last(population)]


def _lead(
    population: TrustedPopulation,
    hulls: int,
    least: int,
    most: int,
    probes: int,
    progress: Progress,
) -> None:
    """Steps for the first `hulls`: the `least`, and more while the best of them gains."""
    merits = []
    for step in range(most):
        population.progress = part(progress, step / most, (step + 1) / most)
        if probes and step % _PROBING == 0:
            population.probe(np.arange(hulls), probes)
        population.step(STIFF, rows=np.arange(hulls))
        merits.append(population.merit(10 * SOFT).min())
        if step + 1 >= least and merits[-1] + _SLIGHT_GAIN > merits[-_LOOK_BACK:][0]:
            break


def _leaders_first(population: TrustedPopulation, hulls: int) -> Indices:
    """The first `hulls` by their solutions, since a model may promise much after a long move."""
    order = np.arange(len(population))
    if hulls > 1:
        population.solve(order[:hulls])
        order[:hulls] = _by_merit(population.subset(order[:hulls]))
    # A hull whose flow cannot be solved must not lead.
    return order[np.argsort(np.isinf(population.major_resistances[order]), kind="stable")]


def _spread(
    population: TrustedPopulation, shift: Floats, wanted: int, effort: FlowEffort
) -> TrustedPopulation:
    """The leaders and their followers, apart from each other, so many as are `wanted`."""
    first, reserves = np.arange(wanted), np.arange(wanted, wanted + min(wanted, _USUAL_WANTED))
    population.follow_first(STIFF, shift, _SPACINGS, first[effort.leaders :])
    if effort.patience == 1:
        return population.subset(first)
    progress = population.progress
    population.progress = part(progress, 0, 0.5)
    population.solve(first)
    if _is_straggling(population.subset(first)):
        # The leader's model misjudges some directions, and only a solution tells which.
        population.follow_first(STIFF, shift, _SPACINGS, reserves)
        population.progress = part(progress, 0.5, 1)
        population.solve(reserves)
        order = _by_merit(population)
        first = np.append(first[: effort.leaders], order[order >= effort.leaders])[:wanted]
    return population.subset(first)


def _finish(
    population: TrustedPopulation, least: int, most: int, progress: Progress
) -> TrustedPopulation:
    """Steps for all: the `least`, and more while they straggle."""
    for step in range(most):
        is_last = step + 1 == most or (step + 1 >= least and not _is_straggling(population))
        population.least_damping = _LAST_DAMPING if is_last else _FINISHING_DAMPING
        population.progress = part(progress, step / most, (step + 1) / most)
        population.step(STIFF)
        if is_last:
            break
        order = _by_merit(population)
        leaders = population.thorough_rows
        population = population.subset(np.append(np.arange(leaders), order[order >= leaders]))
    return population


def _is_straggling(population: TrustedPopulation) -> bool:
    resistances = population.major_resistances
    return bool(np.median(resistances) > _FAR_BEHIND * resistances.min())


def _one_speed_last(population: TrustedPopulation) -> Indices:
    """By merit, but those that would rank first on the major parts alone give way to the spares."""
    order, merits = _by_merit(population), population.merit(10 * SOFT)
    majors, best = population.major_resistances, order[0]
    is_narrow = (majors < _CONTENDING * majors[best]) & (merits > merits[best] + _NARROW)
    narrow = order[is_narrow[order]]
    return np.append(order[~is_narrow[order]], narrow[np.argsort(-majors[narrow])])


def _by_merit(population: TrustedPopulation) -> Indices:
    """A hull that has not been solved has no merit, and keeps its place behind the others."""
    return np.argsort(population.merit(10 * SOFT), kind="stable")

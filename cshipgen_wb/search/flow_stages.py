"""From starting hulls to the best distinct ones, where each step of each hull solves the flow."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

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
_SLIGHT_GAIN, _LOOK_BACK = 0.006, 4
"""In ln(resistance), over so many steps."""
_PROBING = 3
"""Steps from one round of probes to the next."""
_FAR_BEHIND = 1.055
"""The median hull's resistance over the best's."""
_CONTENDING, _NARROW = 1.02, 0.025
"""A hull is good at one speed only if its major parts are within the first of the best hull's,
while its ln(resistance) is behind by the second."""


class Steps(NamedTuple):
    least: int
    most: int


@dataclass(frozen=True)
class FlowEffort:
    """The size of a search. It is counted in steps, so a seed repeats exactly."""

    samples: int
    explorers: int
    """The most promising samples, which take `exploring_steps`."""
    exploring_steps: int
    leaders: int
    """The best explorers, which go on alone while the best of them gains. To the end, they have the
    objective's minor parts solved."""
    leading: Steps
    probes: int
    """Hulls that are solved beside a leader, in every third of its steps."""
    finishing: Steps
    """For all that are wanted, which are kept apart and go on while they are far behind the best.
    Fewer hulls than usual get more."""
    has_reserves: bool = True
    """Whether more samples compete for the places of those that start far behind."""


FLOW_EFFORTS = {
    "quick": FlowEffort(48, 2, 1, 1, Steps(2, 2), 4, Steps(1, 1), has_reserves=False),
    "normal": FlowEffort(96, 2, 2, 1, Steps(9, 12), 6, Steps(2, 5)),
    "thorough": FlowEffort(384, 16, 4, 6, Steps(12, 18), 8, Steps(14, 18)),
}


def refine_on_flow(
    problem: Problem, starts: Floats, wanted: int, effort: FlowEffort, progress: Progress = silent
) -> Floats:
    """So many positions, best first, from twice as many `starts` or more, in order of promise."""
    factor = np.clip(_USUAL_WANTED / wanted, 1, _MOST_FACTOR)
    finishing = Steps(*(round(factor * steps) for steps in effort.finishing))
    exploring = Steps(effort.exploring_steps, effort.exploring_steps)
    work = np.cumsum(
        [
            effort.explorers * exploring.most,
            effort.leaders * effort.leading.most * (1 + effort.probes / _PROBING),
            wanted * (1 + effort.has_reserves),
            wanted * finishing.most,
        ]
    )
    explored, led, spread = work[:3] / work[3]
    population = TrustedPopulation(problem, starts, ROUGH)
    for hulls, steps, probes, share in (
        (effort.explorers, exploring, 0, part(progress, 0, explored)),
        (effort.leaders, effort.leading, effort.probes, part(progress, explored, led)),
    ):
        _lead(population, hulls, steps, probes, share)
        order = _leaders_first(population, hulls)
        population, starts = population.subset(order), starts[order]
    population.thorough_rows = effort.leaders
    population.progress = part(progress, led, spread)
    population = _spread(population, population.positions[0] - starts[0], wanted, effort)
    population.spacing = _AIMED_SPACING
    population = _finish(population, finishing, part(progress, spread, 1))
    return population.positions[_one_speed_last(population)]


def _lead(
    population: TrustedPopulation, hulls: int, steps: Steps, probes: int, progress: Progress
) -> None:
    """Steps for the first `hulls`: the least, and more while the best of them gains."""
    rows, merits = np.arange(hulls), []
    for step in range(steps.most):
        start, middle, end = (step + np.array([0, 0.5, 1])) / steps.most
        if probes and step % _PROBING == 0:
            population.progress = part(progress, start, middle)
            population.probe(rows, probes)
        population.progress = part(progress, middle, end)
        population.step(STIFF, rows=rows)
        merits.append(population.merit(10 * SOFT).min())
        if step + 1 >= steps.least and merits[-1] + _SLIGHT_GAIN > merits[-_LOOK_BACK:][0]:
            break


def _leaders_first(population: TrustedPopulation, hulls: int) -> Indices:
    """The first `hulls` by their solutions, since a model may promise much after a long move."""
    merits = np.full(len(population), np.inf)
    if hulls > 1:
        population.solve(np.arange(hulls))
        merits[:hulls] = population.merit(10 * SOFT)[:hulls]
    # A hull whose flow cannot be solved must not lead.
    return np.lexsort([merits, np.isinf(population.major_resistances)])


def _spread(
    population: TrustedPopulation, shift: Floats, wanted: int, effort: FlowEffort
) -> TrustedPopulation:
    """The leaders and their followers, apart from each other, so many as are `wanted`."""
    first, reserves = np.arange(wanted), np.arange(wanted, wanted + min(wanted, _USUAL_WANTED))
    population.follow_first(STIFF, shift, _SPACINGS, first[effort.leaders :])
    if not effort.has_reserves:
        return population.subset(first)
    progress = population.progress
    population.progress = part(progress, 0, 0.5)
    population.solve(first)
    if _is_straggling(population.subset(first)):
        # The leader's model misjudges some directions, and only a solution tells which.
        population.follow_first(STIFF, shift, _SPACINGS, reserves)
        population.progress = part(progress, 0.5, 1)
        population.solve(reserves)
        first = _behind_leaders(population)[:wanted]
    return population.subset(first)


def _finish(population: TrustedPopulation, steps: Steps, progress: Progress) -> TrustedPopulation:
    """Steps for all: the least, and more while they straggle."""
    for step in range(1, steps.most + 1):
        # Each hull gives way to those before it, so the worse one should be behind.
        population = population.subset(_behind_leaders(population))
        is_last = step == steps.most or (step >= steps.least and not _is_straggling(population))
        population.least_damping = _LAST_DAMPING if is_last else _FINISHING_DAMPING
        population.progress = part(progress, (step - 1) / steps.most, step / steps.most)
        population.step(STIFF)
        if is_last:
            break
    return population


def _behind_leaders(population: TrustedPopulation) -> Indices:
    """The leaders as they stand, and then the others by merit."""
    order, leaders = _by_merit(population), population.thorough_rows
    return np.append(np.arange(min(leaders, len(order))), order[order >= leaders])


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

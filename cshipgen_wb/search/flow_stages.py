"""From starting hulls to the best distinct ones, where each step of each hull solves the flow."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..geometry.offsets import ROUGH
from ..progress import Progress, part, silent
from .problem import Problem
from .refinement import SOFT, STIFF
from .stages import LEAST_SPACING
from .trust_region import TrustedPopulation

_AIMED_SPACING = 1.05 * LEAST_SPACING
_FIRST_SPACINGS = [share * _AIMED_SPACING for share in (0.3, 0.55, 0.8, 0.8)]
"""For the steps that are taken on the best hull's model."""
_USUAL_WANTED, _MOST_FACTOR = 13, 2.4
_LAST_DAMPING = 1.0
"""No solution follows the last move, to take it back."""


@dataclass(frozen=True)
class FlowEffort:
    """The size of a search. It is counted in steps, so a seed repeats exactly."""

    samples: int
    explorers: int
    """The most promising samples, which take `exploring_steps`."""
    exploring_steps: int
    leaders: int
    """The best explorers, which go on alone for `leading_steps`. To the end, they alone have the
    objective's minor parts solved."""
    leading_steps: int
    finishing_steps: int
    """For all that are wanted, while they are kept apart. Fewer hulls than usual get more."""


FLOW_EFFORTS = {
    "quick": FlowEffort(48, 2, 1, leaders=1, leading_steps=2, finishing_steps=1),
    "normal": FlowEffort(96, 2, 2, leaders=1, leading_steps=8, finishing_steps=3),
    "thorough": FlowEffort(384, 16, 4, leaders=6, leading_steps=16, finishing_steps=14),
}


def refine_on_flow(
    problem: Problem, starts: Floats, wanted: int, effort: FlowEffort, progress: Progress = silent
) -> Floats:
    """So many positions, best first, from `starts`, which are in order of promise."""
    population, origins = TrustedPopulation(problem, starts, ROUGH), starts
    stages = [
        (effort.explorers, effort.exploring_steps),
        (effort.leaders, effort.leading_steps),
        (wanted, round(effort.finishing_steps * np.clip(_USUAL_WANTED / wanted, 1, _MOST_FACTOR))),
    ]
    done, total = 0, sum(hulls * steps for hulls, steps in stages)
    for stage, (hulls, steps) in enumerate(stages):
        if is_last := stage == len(stages) - 1:
            population = population.subset(np.arange(wanted))
            population.thorough_rows = effort.leaders
            population.follow_first(STIFF, population.positions[0] - origins[0], _FIRST_SPACINGS)
            population.spacing = _AIMED_SPACING
        for step in range(steps):
            if is_last and step == steps - 1:
                population.least_damping = _LAST_DAMPING
            population.progress = part(progress, done / total, (done + hulls) / total)
            population.step(STIFF, rows=np.arange(hulls))
            done += hulls
        # A hull that has not been solved has no merit, and keeps its place behind the others.
        order = np.argsort(population.merit(10 * SOFT), kind="stable")
        population, origins = population.subset(order), origins[order]
    return population.positions

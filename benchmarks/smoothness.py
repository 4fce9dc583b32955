"""The solver's sensitivities and its smoothness, on real hulls.

    python benchmarks/smoothness.py [sweep] [NAME ...]

Each hull is fitted, and changed by seeded smooth deformations. With "sweep", its speed runs from
80 to 150% instead. A step is what is left of the change from one total to the next, once the mean
of the changes before and after it is taken away.
"""

import sys
from dataclasses import replace

import numpy as np
from measuring import cs, show
from real_ships import real_ships

from cshipgen_wb.analysis.panel import resistance_changes
from cshipgen_wb.analysis.solving import Job, solve_all
from cshipgen_wb.design.deforming import deformation_problem, starting_point
from cshipgen_wb.search.objective import Indifferent

DIRECTIONS, POINTS = 48, 15
CHECKED = 12
"""Of the directions. Most are not among those that `resistance_changes` solves itself."""
SLIGHT, FAR = 0.01, 0.03
"""Of the deformations' range, which is a few per cent of the beam."""


def totals(evaluations):
    return np.array([flow.total for flow in solve_all([Job(e) for e in evaluations])])


def greatest_step(evaluations):
    return f"{np.abs(np.diff(np.log(totals(evaluations)), 3)).max() / 2:.2%}"


def measure(real):
    parent, brief = starting_point(cs.fit(real), None)
    problem, origin = deformation_problem(parent, brief, Indifferent())
    here, moves = (
        parent.evaluation,
        problem.family.smooth_moves(DIRECTIONS, np.random.default_rng(2)),
    )

    def moved(moves):
        return [replace(here, shape=net) for net in problem.hulls(origin + moves).nets]

    changes = resistance_changes(here, [e.shape for e in moved(SLIGHT * moves)])
    slopes, checked = changes[:CHECKED] / SLIGHT, FAR * moves[:CHECKED]
    true = (totals(moved(checked)) - totals(moved(-checked))) / (2 * FAR)
    shares = np.linspace(-1, 1, POINTS)
    shapes = moved(FAR * np.outer(shares, moves[0]))
    speeds = [replace(here, speed=here.speed * (1 + 0.03 * share)) for share in shares]
    fit = np.corrcoef(slopes, true)[0, 1], slopes @ true / (true @ true)
    return *(f"{value:.2f}" for value in fit), greatest_step(shapes), greatest_step(speeds)


def sweep(real):
    here, shares = real.evaluation, np.geomspace(0.8, 1.5, 147)
    return greatest_step([replace(here, speed=share * here.speed) for share in shares])


if __name__ == "__main__":
    if "sweep" in sys.argv:
        show("hull", "greatest step")
        for _, real in real_ships(sys.argv[2:]):
            show(real.name, sweep(real))
    else:
        show("hull", "correlation", "slope", "greatest step with shape", "with speed")
        for _, real in real_ships(sys.argv[1:]):
            show(real.name, *measure(real))

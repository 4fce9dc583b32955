"""From starting hulls to the best distinct hulls that meet a brief."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Indices
from ..geometry.offsets import FAST, FINE, ROUGH
from ..progress import Progress, part, silent
from .objective import Indifferent
from .problem import Problem
from .refinement import SOFT, STIFF, Population

LEAST_SPACING = 0.0205
"""Any two designs differ by this share of the beam, as the RMS of their half-breadths."""
FINAL_LIKENESS = 160, 32
"""The stations and waterlines at which that is measured."""
_AIMED_SPACING = 0.03
_CROWDING = 0.1
"""In ln(resistance): about what it costs to move a hull clear of its twin."""
_CORRECTING_STEPS, _FINE_STEPS = 12, 6
_ROUGH_VOLUME = 2e-4
"""The relative error from which a finished hull's volume is corrected once more."""
_SCREENING = 30.0
"""Stiffness that forgives a raw sample the few per cent that correction will mend."""


@dataclass(frozen=True)
class Effort:
    """The size of a search for twelve hulls. It is counted in steps, so a seed repeats exactly."""

    samples: int
    explorers: int
    """The best samples, each refined freely."""
    exploring_steps: int
    finishing_steps: int
    """For the best explorers, while they are kept apart."""
    generations: int
    """Of NSGA-II, where that takes the place of refinement."""


EFFORTS = {
    "quick": Effort(samples=96, explorers=16, exploring_steps=3, finishing_steps=5, generations=30),
    "normal": Effort(
        samples=256, explorers=32, exploring_steps=8, finishing_steps=14, generations=200
    ),
    "thorough": Effort(
        samples=1024, explorers=160, exploring_steps=24, finishing_steps=60, generations=1500
    ),
}


def screen(problem: Problem, samples: Floats, count: int) -> Floats:
    """The `count` most promising of `samples`, by the physics."""
    population = Population(problem, samples, ROUGH)
    return population.positions[np.argsort(population.merit(_SCREENING), kind="stable")[:count]]


def screen_apart(problem: Problem, samples: Floats, count: int, guesses: Floats) -> Floats:
    """As `screen`, on `guesses` of ln(resistance). Samples like a better one wait their turn."""
    population = Population(problem, samples, ROUGH)
    merit, signatures = population.merit(_SCREENING) + guesses, population.measures.signature
    nearest, rows = np.full(len(samples), np.inf), []
    for _ in range(min(count, len(samples))):
        penalised = merit + _CROWDING * np.maximum(1 - nearest / LEAST_SPACING, 0)
        rows.append(row := int(np.nan_to_num(penalised, nan=np.inf).argmin()))
        merit[row] = np.inf
        nearest = np.fmin(nearest, np.linalg.norm(signatures - signatures[row], axis=1))
    return population.positions[rows]


def explore(
    problem: Problem, starts: Floats, steps: int, progress: Progress = silent
) -> Population:
    """Correct and refine each of `starts` freely, and sort them best first."""
    population = Population(problem, starts, ROUGH)
    for step in range(steps):
        progress(step / steps, "Refining")
        population.step(SOFT if step < steps / 2 else STIFF)
    return population.subset(np.argsort(population.merit(10 * SOFT), kind="stable"))


def finish(
    problem: Problem, kept: Floats, starts: Floats, steps: int, progress: Progress = silent
) -> Floats:
    """Refine `starts`, given best first, while keeping them apart from each other and from the
    hulls already `kept`; then correct them exactly.
    """
    rows = len(kept) + np.arange(len(starts))
    population = Population(problem, np.vstack([kept, starts]), FAST)
    population.spacing = _AIMED_SPACING
    refining = steps / (steps + 4)
    for step in range(steps):
        progress(step / (steps + 4), "Making the hulls distinct")
        population.step(SOFT if step < steps / 4 else STIFF, rows=rows)

    return settle(
        problem, population.positions, rows, 1.02 * LEAST_SPACING, part(progress, refining, 1)
    )


def settle(
    problem: Problem,
    positions: Floats,
    rows: Indices | None = None,
    spacing: float = 0.0,
    progress: Progress = silent,
) -> Floats:
    """The `rows` of `positions`, moved as little as meets the brief, the rules and the spacing."""
    rows = np.arange(len(positions)) if rows is None else rows
    strict = replace(problem, objective=Indifferent(), densely=True, likeness=(1, 1))
    apart = replace(strict, likeness=FINAL_LIKENESS) if spacing else strict
    population = Population(apart, positions, FAST)
    population.spacing = spacing
    for step in range(_CORRECTING_STEPS):
        progress(step / (_CORRECTING_STEPS + 4), "Correcting to the brief")
        population.correct(rows)
    population = Population(strict, population.positions[rows], FINE)
    for _ in range(_FINE_STEPS):
        population.correct(np.arange(len(rows)))
    return _with_exact_volume(population)


def _with_exact_volume(population: Population) -> Floats:
    """The positions, with the volume corrected alone wherever that breaks no rule that held.

    A rule that jumps, as a bulb's may, can stop every step of a hull that is otherwise sound.
    """
    problem, positions = population.problem, population.positions.copy()
    rows = np.flatnonzero(np.abs(population.measures.volume_error) > _ROUGH_VOLUME)
    if len(rows):
        unruled = Population(replace(problem, margin=-1.0), positions[rows], FINE)
        for _ in range(_FINE_STEPS):
            unruled.correct(np.arange(len(rows)))
        broken = problem.measure(unruled.positions, FINE).rules > problem.margin
        harmless = ~(broken & (population.measures.rules[rows] <= problem.margin)).any(axis=1)
        positions[rows[harmless]] = unruled.positions[harmless]
    return positions

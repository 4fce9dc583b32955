"""The sources of training hulls in the ship family. Each call makes one chunk.

A solution of the flow comes with its sensitivities, and so labels the hulls around it too.
"""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import cast

import numpy as np

from ...analysis.survey import Survey
from ...arrays import Floats
from ...design.proposals import ShipCube, guessed_costs, propose, requests_at
from ...families.ship.family import Ships
from ...families.ship.usual import usual, with_buoyancy
from ...geometry.offsets import ROUGH, Resolution
from ...geometry.ship.parameters import COLUMN
from ...networks.backends import Backend, TorchBackend
from ...networks.inputs import Output
from ...networks.model import Model
from ...networks.requests import HIGHEST, LOWEST, Request, Trait
from ...search.local_model import LocalModel
from ...search.problem import Problem
from ...search.refinement import SOFT, STIFF, Population
from ...search.stages import screen_apart
from ...search.trust_region import TrustedPopulation
from .labels import hydrostatic_labels
from .records import Records, Source, hold_out
from .ship_briefs import random_ship_problem

Generator = np.random.Generator

_LABELLING = Resolution(waterlines=28, stations=24)
_RANDOM_FOR_BRIEF = 30
_NEIGHBOURS, _COMPANIONS = 20, 16
"""Labelled around each solution; and taught beside each winner, as being nearly as good."""
_STEPS = 5
_SAMPLES = 12
_MET = 0.01
"""A winner misses no rule by more than this."""


def random_records(generator: Generator, count: int) -> Records:
    """Hulls about the usual ones for random briefs, near and far. Their flow is not solved."""
    tables = []
    for _ in range(-(-count // _RANDOM_FOR_BRIEF)):
        problem = random_ship_problem(generator)
        spreads = generator.uniform(0.04, 0.28, (_RANDOM_FOR_BRIEF, 1))
        hulls = _label(problem, _about_usual(problem, spreads, generator), Source.RANDOM)
        hulls.requests[:, Request.REFINED] = 0
        hulls.requests[:, LOWEST], hulls.requests[:, HIGHEST] = -np.inf, np.inf
        tables.append(replace(hulls, held_out=hold_out(1, generator).repeat(len(hulls))))
    return Records.join(tables)


def round_records(
    generator: Generator, count: int, model: Model | None, round_number: int
) -> Records:
    """One hull for each of `count` briefs, from the `model` if given, refined on the flow."""
    backend, tables = TorchBackend(model) if model else None, []
    for _ in range(count):
        problem = random_ship_problem(generator)
        found = Records.join(_refined(problem, _start(problem, backend, generator), generator))
        rounds, held_out = np.full(len(found), round_number), hold_out(1, generator)
        tables.append(replace(found, round=rounds, held_out=held_out.repeat(len(found))))
    return Records.join(tables)


def trial_merits(generator: Generator, count: int, model: Model) -> list[float]:
    """ln(resistance) of the model's pick, once corrected, for briefs that no round sees."""
    backend, merits = TorchBackend(model), []
    for _ in range(count):
        problem = random_ship_problem(generator)
        population = TrustedPopulation(problem, _start(problem, backend, generator), ROUGH)
        population.solve(np.arange(1))
        cost = float(population.measures.cost[0])
        # A brief that no hull can meet must not drown the others.
        merits.append(cost + min(float(population.merit(SOFT)[0]) - cost, 0.2))
    return merits


def _about_usual(problem: Problem, spreads: Floats, generator: Generator) -> Floats:
    """One hull for each of `spreads` (hulls, 1). Where a bulb is free, a third defy custom."""
    family = cast(Ships, problem.family)
    centre, bulb = usual(family), COLUMN["bulb"]
    drawn = centre + spreads * generator.standard_normal((len(spreads), len(centre)))
    drawn[:, bulb] = np.abs(centre[bulb] - (generator.random(len(drawn)) < 1 / 3))
    return ShipCube(family).tidy(drawn)


def _start(problem: Problem, backend: Backend | None, generator: Generator) -> Floats:
    """A batch of one, corrected to the brief."""
    if backend:
        samples = propose(problem, backend, _SAMPLES, int(generator.integers(2**31)))
        start = screen_apart(problem, samples, 1, guessed_costs(problem, backend, samples))
    else:
        family, brief = cast(Ships, problem.family), problem.brief
        start = _about_usual(problem, np.full((1, 1), 0.08), generator)
        found = problem.survey(usual(family)[None], ROUGH).hydrostatics
        lcb = 100 * found.lcb / brief.length
        start = with_buoyancy(family, start, problem.sizes(start), brief.volume, lcb)
    population = Population(problem, start, ROUGH)
    population.step(STIFF)
    return population.positions


def _refined(problem: Problem, start: Floats, generator: Generator) -> list[Records]:
    population, latest = TrustedPopulation(problem, start, ROUGH), None
    tables = [_label(problem, start, Source.SAMPLED)]
    for _ in range(_STEPS):
        population.step(STIFF)
        if (known := population.knowledge[0]) is None:
            return tables
        if known.major[0] is not latest:
            latest = known.major[0]
            spreads = np.append(0, generator.uniform(0.005, 0.04, _NEIGHBOURS))[:, None]
            near = _disturbed(problem, latest.anchor, spreads, generator)
            tables.append(_label(problem, near, Source.NEIGHBOUR, latest))
    if latest and population.measures.faults.max() < _MET:
        tables.append(_winners(problem, population.positions[0], latest, generator))
    return tables


def _winners(problem: Problem, best: Floats, flow: LocalModel, generator: Generator) -> Records:
    """With the best of many disturbed copies, which show the breadth of the optimum."""
    drawn = _disturbed(problem, best, np.full((3 * _COMPANIONS, 1), 0.07), generator)
    volumes = problem.survey(drawn, ROUGH).hydrostatics.volume
    order = np.argsort(flow.resistance(drawn) / volumes ** (2 / 3))
    hulls = _label(problem, np.vstack([best, drawn[order[:_COMPANIONS]]]), Source.WINNER)
    # Each answers the request whose bounds it keeps.
    traits = hulls.hydrostatics[:, -len(Trait) :]
    lowest, highest = hulls.requests[:, LOWEST], hulls.requests[:, HIGHEST]
    misses = np.nan_to_num(traits - np.clip(traits, lowest, highest))
    lowest += misses
    highest += misses
    return hulls


def _disturbed(problem: Problem, position: Floats, spreads: Floats, generator: Generator) -> Floats:
    noise = spreads * generator.standard_normal((len(spreads), len(position)))
    return np.clip(position + noise * problem.free_columns(position[None]), 0, 1)


def _label(
    problem: Problem, positions: Floats, source: Source, flow: LocalModel | None = None
) -> Records:
    """In round 0, and not held out. Without a `flow` the resistances are NaN."""
    brief, count, sizes = problem.brief, len(positions), problem.sizes(positions)
    with np.errstate(all="ignore"):
        hulls = problem.hulls(positions)
        survey = Survey(partial(hulls.offsets, resolution=_LABELLING), sizes, kg=0)
        hydrostatics = hydrostatic_labels(survey)
        is_feasible = (hulls.faults(survey, False) <= 0).all(axis=1)
        newtons = flow.resistance(positions) if flow else np.full(count, np.nan)
        pressure = 0.5 * brief.fluid.density * brief.speed**2
        resistances = np.log10(newtons / (pressure * brief.length**2))[:, None]
    requests = requests_at(problem, positions)
    box = sizes.length * sizes.beam * sizes.draft
    requests[:, Request.VOLUME] = np.exp(hydrostatics[:, Output.LOG_BLOCK]) * box
    records = Records(
        coordinates=ShipCube(cast(Ships, problem.family)).tidy(positions),
        requests=requests,
        held_out=np.zeros(count, dtype=bool),
        source=np.where(is_feasible, source, Source.INFEASIBLE),
        round=np.zeros(count, dtype=int),
        hydrostatics=hydrostatics,
        speeds=np.full((count, 1), brief.speed),
        resistances=resistances,
    )
    return records[np.isfinite(hydrostatics).all(axis=1)]

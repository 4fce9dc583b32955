"""Hulls like one that there is. They are corrected to the brief and not refined, which would draw
them all to one optimum.
"""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..brief.brief import Brief
from ..errors import BriefError, checked_number
from ..families.deformed.family import Deformed
from ..files import PathLike
from ..geometry.ship.parameters import ranges
from ..geometry.shipd.coordinates import to_coordinates
from ..networks.backends import load_backend
from ..networks.coverage import unusual_proportions
from ..networks.guidance import Weights
from ..networks.sampler import Parent
from ..objectives.thin_ship import ThinShip
from ..progress import Progress, part, silent
from ..search.objective import Indifferent
from ..search.stages import screen, screen_apart, settle
from .deforming import deformation_problem, deformed, starting_point
from .design import Design, Designs, Run
from .finalists import Finalists, with_spares
from .finishing import finished
from .generation import check_options, ranking_total
from .problems import ship_problem, shipd_problem
from .proposals import guessed_costs, propose

_SPREAD = 0.45
"""Of a mode's range: how widely the deformations of a net are drawn at a distance of 1."""


def vary(
    design: Design,
    brief: Brief | None = None,
    count: int = 6,
    distance: float = 0.4,
    seed: int = 0,
    backend: str = "auto",
    *,
    practical: bool | None = None,
    objective: str = "auto",
    models: PathLike | None = None,
    threads: int | None = None,
    progress: Progress = silent,
) -> Designs:
    """See `api.variations.vary`."""
    if not 0 < checked_number("distance", distance, "parts of the whole way") <= 1:
        raise BriefError("distance", f"{distance:g} will not do; give more than 0, up to 1.")
    check_options(count, seed, "quick", objective)
    if practical is None:
        practical = design.run.practical if design.run else True
    total, searching = ranking_total(objective, practical), part(progress, 0, 0.4)
    how = f"variations at distance {distance:g}, corrected on the physics"
    run = Run("", how, "quick", seed, bool(practical), "")
    ship = design.ship if design.shifts is None else None
    wanted = brief or design.brief
    if wanted and (ship or design.hull):
        family = "ship" if ship else "shipd"
        networks = load_backend(backend, models, threads, family)
        if ship:
            problem, _ = ship_problem(wanted, ThinShip, practical, like=ship)
            coordinates = ranges(ship.form.arrangement).coordinates(ship.form.values[0])
        else:
            problem = shipd_problem(wanted, practical)
            coordinates = to_coordinates(design.parameters[None])[0]
        parent = Parent(coordinates, distance)
        # A ship may break a rule a little, and the classifier would then drag it far away.
        weights, sampling = Weights(feasibility=0 if ship else 1), part(searching, 0, 0.3)
        samples = propose(problem, networks, 8 * count + 16, seed, sampling, parent, weights)
        if ship:
            guesses, free = (
                guessed_costs(problem, networks, samples),
                replace(problem, objective=Indifferent()),
            )
            starts = screen_apart(free, samples, len(samples) // 2, guesses)
        else:
            starts = screen(problem, samples, len(samples) // 2)
        found = Finalists().fill(problem, starts, count, 0, part(searching, 0.3, 1))
        notes = tuple(unusual_proportions(wanted, family))
        run = replace(run, backend=networks.description, notes=notes)
        wanted = problem.brief
    else:
        found, wanted = _deformations(design, brief, count, distance, seed, searching)
    return finished(found, wanted, count, total, run, threads, part(progress, 0.4, 1))


def _deformations(
    design: Design, brief: Brief | None, count: int, distance: float, seed: int, progress: Progress
) -> tuple[Finalists, Brief]:
    """For a surface that no parameters describe."""
    start, held = starting_point(design, brief)
    problem, origin = deformation_problem(start, held, Indifferent())
    assert isinstance(problem.family, Deformed)
    moves = problem.family.smooth_moves(with_spares(count) + 1, np.random.default_rng(seed))
    positions = settle(problem, origin + _SPREAD * distance * moves, progress=progress)
    hulls = [deformed(start, problem, position) for position in positions]
    return Finalists.of(hulls, count), replace(held, name=design.name + " variation")

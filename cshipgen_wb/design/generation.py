"""From a brief to designs."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from ..analysis.solving import solvers
from ..brief.brief import Brief
from ..errors import checked_choice, checked_integer
from ..files import PathLike
from ..networks.backends import Backend, load_backend
from ..networks.coverage import unusual_proportions
from ..objectives.flow import flow_objective
from ..objectives.thin_ship import ThinShip
from ..progress import Progress, part, silent
from ..search import nsga2
from ..search.flow_stages import FLOW_EFFORTS, refine_on_flow
from ..search.objective import Indifferent
from ..search.problem import Problem
from ..search.stages import EFFORTS, explore, screen, screen_apart
from .choice import with_slack
from .design import Design, Designs, Run
from .finalists import Finalists, with_spares
from .finishing import finished, named
from .problems import Guide, chosen_family, ship_problem, shipd_problem
from .proposals import LARGEST_SEED, guessed_costs, propose

MOST_DESIGNS = 200
METHODS = {
    "diffusion": "guided diffusion, refined on the physics",
    "nsga2": "NSGA-II on the physics",
}
OBJECTIVES = ("auto", "thin_ship", "panel")

_STABILITY_TRIALS = 4
_MOST_THREADS = 3
"""That measure hulls. More would only wait for Python's lock."""
_LOG = logging.getLogger(__name__)


def generate(
    brief: Brief,
    count: int = 12,
    seed: int = 0,
    backend: str = "auto",
    *,
    family: str = "auto",
    effort: str = "normal",
    objective: str = "auto",
    practical: bool = True,
    method: str = "diffusion",
    guide: Guide | None = None,
    models: PathLike | None = None,
    threads: int | None = None,
    progress: Progress = silent,
    on_found: Callable[[list[Design]], None] | None = None,
) -> Designs:
    """Distinct hulls that meet the brief, best first.

    If fewer than `count` do, those are returned, and a `ShortfallWarning` and the list's `notes`
    say why.

    Args:
        brief: What the hulls must meet.
        count: How many to make, up to 200.
        seed: The same seed gives the same hulls, on one back end and machine.
        backend: What runs the networks: "torch", "onnx", "numpy", or "auto" for the first of
            those that loads.
        family: "ship" for real ships' shapes, or "shipd" for the paper's 45 parameters. "auto" is
            "ship", except with `practical=False`, a `guide` or NSGA-II.
        effort: "quick", "normal" or "thorough".
        objective: What ranks the hulls. With "panel" the flow past each is solved, and ships are
            refined on it. "thin_ship" solves none, as in the paper. "auto" is "panel" for
            practical hulls.
        practical: False drops every rule beyond being shipshape and the brief's own.
        method: "diffusion", or "nsga2", which needs pymoo and works on the thin-ship total.
        guide: A cost of your own, which returns values (hulls,) that the search adds to
            ln(resistance). It takes parameters (hulls, 45); or with `family="ship"`, a mapping
            from the names of parameters and hydrostatics to values (hulls,).
        models: A model folder, in place of the one that ships.
        threads: How many cores the networks and the solver use; all, if not given.
        progress: Called with the share done, 0 to 1, and the activity. It cancels by raising.
        on_found: Called with the hulls as soon as they are found, before their flow is solved
            and they are put in order.
    """
    check_options(count, seed, effort, objective)
    checked_choice("method", method, METHODS)
    family = chosen_family(family, practical, guide, method, models)
    networks, total = (
        load_backend(backend, models, threads, family),
        ranking_total(objective, practical),
    )
    on_flow = (family, total, method) == ("ship", "panel", "diffusion")
    searched = 0.7 if on_flow else 0.4 if total == "panel" else 1.0

    def search(problem: Problem, begin: float, end: float) -> Finalists:
        share = part(progress, begin * searched, end * searched)
        if on_flow:
            return _search_on_flow(problem, networks, count, seed, effort, share)
        return _search(problem, networks, count, seed, effort, method, share)

    with solvers(threads, with_spares(count) * (total == "panel")) as running:
        if family == "shipd":
            problem, notes = shipd_problem(brief, practical, guide), list[str]()
        else:
            flow = partial(flow_objective, solvers=running, neighbours=effort != "quick")
            problem, notes = ship_problem(brief, flow if on_flow else ThinShip, practical, guide)
        if on_flow and guide is None:
            # A user's own cost need not be safe to call from several threads.
            problem = replace(problem, threads=min(running.cores, _MOST_THREADS))
        may_yield = problem.brief.imo_variant is not None and brief.imo_intact is None
        found = search(problem, 0, 0.9 if may_yield else 1)
        if may_yield and not found.designs and found.unstable:
            _LOG.info("No hull meets the IMO criteria; searching again without them.")
            without = replace(problem.brief, imo_intact=False)
            found = search(replace(problem, brief=without), 0.9, 1)
            found.hold_to(imo_intact=problem.brief.imo_intact)
        notes += unusual_proportions(problem.brief, family)
        run = Run(
            networks.description, METHODS[method], effort, seed, problem.practical, "", (*notes,)
        )
        if on_found:
            on_found(
                named([design.without_stand_in() for design in found.designs], problem.brief, run)
            )
        return finished(
            found, problem.brief, count, total, run, running, part(progress, searched, 1)
        )


def check_options(count: int, seed: int, effort: str, objective: str) -> None:
    checked_integer("count", count, 1, MOST_DESIGNS)
    checked_integer("seed", seed, 0, LARGEST_SEED)
    checked_choice("effort", effort, EFFORTS)
    checked_choice("objective", objective, OBJECTIVES)


def ranking_total(objective: str, practical: bool) -> str:
    if objective != "auto":
        return objective
    return "panel" if practical else ThinShip.method


def _search(
    problem: Problem,
    networks: Backend,
    count: int,
    seed: int,
    effort: str,
    method: str,
    progress: Progress,
) -> Finalists:
    size = EFFORTS[effort]
    explorers = max(size.explorers, 2 * with_spares(count))
    drawn = max(size.samples, 3 * explorers)
    _LOG.debug("Sampling %d hulls, and refining the best %d.", drawn, explorers)
    samples = propose(problem, networks, drawn, seed, part(progress, 0, 0.15))
    exploring, steps = part(progress, 0.15, 0.5), size.finishing_steps
    if method == "nsga2":
        starts, steps = screen(problem, samples, max(nsga2.POPULATION, explorers)), 0
        score = nsga2.physics_score(problem)
        starts = nsga2.evolve(score, starts, size.generations, seed, exploring)
    else:
        starts = screen(problem, samples, explorers)
        starts = explore(problem, starts, size.exploring_steps, exploring).positions
    return Finalists().fill(problem, starts, count, steps, part(progress, 0.5, 1))


def _search_on_flow(
    problem: Problem, networks: Backend, count: int, seed: int, effort: str, progress: Progress
) -> Finalists:
    size, wanted = FLOW_EFFORTS[effort], with_spares(count)
    drawn, explorers = max(size.samples, 4 * wanted), max(wanted, size.explorers)
    samples = propose(problem, networks, drawn, seed, part(progress, 0, 0.1))
    guesses = guessed_costs(problem, networks, samples)
    screened = screen_apart(problem, samples, explorers + 2 * wanted, guesses)
    starts, unrefined = screened[:-wanted], screened[-wanted:]
    problem = with_slack(problem, starts[:_STABILITY_TRIALS])
    refined = refine_on_flow(problem, starts, wanted, size, part(progress, 0.1, 0.85))
    # The last corrections are blind to the flow, so they do not strive for the whole margin.
    plain = replace(problem, objective=Indifferent(), margin=problem.margin / 2)
    # Should too many hulls miss the brief, unrefined samples make up the number.
    starts = np.vstack([refined, unrefined])
    return Finalists().fill(plain, starts, count, 0, part(progress, 0.85, 1))

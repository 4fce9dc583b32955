"""Less power from a hull that there is, by smooth deformations."""

from __future__ import annotations

import logging
import warnings
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..analysis.panel import PanelError
from ..analysis.solving import solvers
from ..arrays import Floats
from ..brief.brief import Brief
from ..brief.parts import Box
from ..cores import usable_cores
from ..errors import BriefError, checked_choice, checked_integer, checked_number
from ..families.deformed.locks import Lock
from ..objectives.flow import flow_objective
from ..progress import Progress, part, silent
from ..search.problem import Problem
from ..search.refinement import STIFF
from ..search.stages import EFFORTS, settle
from ..search.trust_region import TrustedPopulation
from .deforming import deformation_problem, deformed, starting_point
from .design import Design, Designs, Run, ShortfallWarning
from .ranking import ranked, ranking_name, solve_designs

MOST_IMPROVED = 12
_STEPS = {"quick": 5, "normal": 14, "thorough": 40}
_PROBES, _PROBING = 6, 4
"""Hulls that are solved beside the refined one, and the steps from one such round to the next."""
_SMALLEST_SHARE = 0.35
"""Of the whole change, for the mildest of the hulls that are returned."""
_SPARES = 1
_METHOD = "smooth deformations of a parent, refined on the flow"

_LOG = logging.getLogger(__name__)


def improve(
    parent: Design,
    brief: Brief | None = None,
    count: int = 3,
    *,
    lock: Lock | Sequence[Lock] = (),
    limit: float | None = None,
    effort: str = "normal",
    threads: int | None = None,
    progress: Progress = silent,
) -> Designs:
    """See `api.variations.improve`."""
    checked_integer("count", count, 1, MOST_IMPROVED)
    checked_choice("effort", effort, EFFORTS)
    if limit is not None:
        limit = checked_number("limit", limit, "metres")
    cores = usable_cores() if threads is None else checked_integer("threads", threads, 1, 1024)
    start, held = starting_point(parent, brief)
    here = start.evaluation
    with solvers(cores, 1 if effort == "quick" else 2) as running:
        objective = flow_objective(held, running, effort != "quick", here.water, here.full_scale)
        problem, origin = deformation_problem(start, held, objective, _listed(lock), limit)
        if not problem.free_columns(origin[None]).any():
            raise BriefError("lock", "it leaves nothing free to move; lock less of the hull.")
        best = _refined(problem, origin, _STEPS[effort], part(progress, 0, 0.7))
    # The coarse model may overdo a change, so the full solver is also shown milder ones.
    shares = np.linspace(1, _SMALLEST_SHARE, count + _SPARES)[:, None]
    positions = settle(problem, origin + shares * (best - origin))
    found = [deformed(start, problem, position) for position in positions]
    # A new brief may ask what no deformation gives, and then the hulls say what they miss.
    hulls = [c.design for c in found if c.design and not c.faults and (brief or not c.missed)]
    (start, *hulls), notes = solve_designs([start, *hulls], cores, part(progress, 0.75, 1))
    better = _better(start, hulls)[:count]
    run = Run("", _METHOD, effort, 0, False, ranking_name(start.brief, "panel"), tuple(notes))
    if brief and not better:
        # The parent at its new size is an answer to the brief, though no deformation beats it.
        return _resized(start, run)
    return _gains(start, better, count, run)


def _listed(lock: Lock | Sequence[Lock]) -> list[Lock]:
    if isinstance(lock, tuple | list) and all(
        isinstance(v, str | Box | tuple | list) for v in lock
    ):
        return list(lock)  # type: ignore[arg-type]
    return [lock]  # type: ignore[list-item]


def _refined(problem: Problem, origin: Floats, steps: int, progress: Progress) -> Floats:
    population = TrustedPopulation(problem, origin[None])
    for step in range(steps):
        progress(step / steps, "Refining on the flow")
        if step % _PROBING == 1:
            population.probe(np.arange(1), _PROBES)
        population.step(STIFF)
        if population.knowledge[0] is None:
            raise PanelError("The flow past this hull cannot be solved, so it cannot be improved.")
        _LOG.debug("Step %d: the model has %.6g N.", step + 1, population.measures.resistance[0])
    population.solve(np.arange(1))
    return population.positions[0]


def _better(start: Design, hulls: list[Design]) -> list[Design]:
    """The hulls that need less power than `start`, or that meet more of its brief; best first."""
    before = len(start.unmet), start.mean_power("panel")
    better = [
        hull
        for hull in ranked(hulls, "panel")
        if np.isfinite(power := hull.mean_power("panel")) and (len(hull.unmet), power) < before
    ]
    return sorted(better, key=lambda hull: len(hull.unmet))


def _resized(start: Design, run: Run) -> Designs:
    note = (
        f"No deformation lowers the power, so this is {start.name} transformed to the brief and no "
        "more. More effort may find a gain."
    )
    note += "".join(f" It misses the brief: {check.shortfall}." for check in start.unmet)
    warnings.warn(note, ShortfallWarning, stacklevel=4)
    run = replace(run, notes=(note, *run.notes))
    return Designs([replace(start, name=f"{start.name} transformed", run=run)], run)


def _gains(start: Design, better: list[Design], count: int, run: Run) -> Designs:
    notes = []
    if len(better) < count:
        found = f"Only {len(better)} of {count} hulls need" if better else "No hull needs"
        notes.append(
            f"{found} less power than {start.name} by the full solver, within what must be kept. "
            "Fewer locks, a wider limit or more effort may find more."
        )
    if better and (unmet := better[0].unmet):
        notes.append(f"The best hull misses the brief: {'; '.join(c.shortfall for c in unmet)}.")
    for note in notes:
        warnings.warn(note, ShortfallWarning, stacklevel=4)
    run = replace(
        run,
        practical=bool(start.run and start.run.practical),
        notes=(*notes, *run.notes),
    )
    names = (f"{start.name} improved {rank}" for rank in range(1, count + 1))
    return Designs(
        (replace(hull, name=name, run=run, parent=start) for hull, name in zip(better, names)), run
    )

"""Refinement on an objective that is too costly to try at will, such as the flow past a hull.

Each step solves the objective once for each hull, with its sensitivities, and moves the hull as far
as that model is trusted. The brief and the rules are cheap, and are measured on the hull itself.
The next step's solution shows how good the model was, and takes back a move that did harm.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from ..arrays import Floats, Indices
from ..geometry.offsets import FAST, Resolution
from ..progress import Progress, silent
from .curvature import curvature_after, first_curvature
from .knowledge import NOISE, Knowledge
from .local_model import LocalModel, local_model, total_resistance
from .objective import Costly, Part
from .probes import probe_errors, probe_positions
from .problem import MARGIN, Measures, Problem
from .refinement import Population
from .tilt import Tilts

_ACTIVITY = "Refining on the flow"
_FIRST_DAMPING = 0.3
_LEAST_DAMPING = 0.03
_TURNS, _RETRIES = 4, 3
_CLOSE = 1.04
"""A hull that comes this close to the first may take its place, and must not do so at one speed
only. So its first minor part is solved too."""
_LEAST_REST = 0.5
"""Of the major parts' rest at the anchor. A straight line would promise any saving at all."""


@dataclass(frozen=True)
class _Jobs:
    """The solutions that are on their way for one hull."""

    major: list[Future[LocalModel | None]]
    minor: dict[int, Future[LocalModel | None]]


class TrustedPopulation(Population):
    """Its `measures` hold the models' resistance; infinite for a hull that has none."""

    def __init__(self, problem: Problem, positions: Floats, resolution: Resolution = FAST) -> None:
        self._objective = cast(Costly, problem.objective)
        self.knowledge: list[Knowledge | None] = [None] * len(positions)
        self._curvature = first_curvature(positions.shape[1])
        self._tilts = Tilts.near(problem, positions[0])
        self._minor_tilts = Tilts(self._tilts.metric)
        """What the first minor part has beyond the major ones'. The hulls are much alike, so what
        each shows of these three serves them all."""
        self.thorough_rows = len(positions)
        """So many hulls have their minor parts solved. The others start from the first's models."""
        self.least_damping = _LEAST_DAMPING
        self.progress: Progress = silent
        """Told how far a step has come."""
        super().__init__(problem, positions, resolution)
        self.damping[:] = _FIRST_DAMPING

    def subset(self, rows: Indices) -> TrustedPopulation:
        chosen = cast(TrustedPopulation, super().subset(rows))
        chosen.knowledge = [self.knowledge[row] for row in rows]
        return chosen

    @property
    def major_resistances(self) -> Floats:
        """(hulls,) the objective's major parts where each was last solved, or else infinite."""
        return np.array([self._major_resistance(row) for row in range(len(self))])

    def follow_first(
        self, stiffness: float, shift: Floats, spacings: Sequence[float], rows: Indices
    ) -> None:
        """Move the `rows` apart from all before them, on the first hull's model alone.

        Those that have never been solved first take this `shift`. As the spacing grows by stages,
        each hull turns towards the direction in which leaving the others costs least.
        """
        if not len(rows):
            return
        raw = rows[[self.knowledge[row] is None for row in rows]]
        shifts = shift * self.problem.free_columns(self.positions[raw])
        self.positions[raw] = np.clip(self.positions[raw] + shifts, 0, 1)
        self.damping[rows] = _FIRST_DAMPING
        for row in rows:
            self.knowledge[row] = self.knowledge[0]
        self._bring_up_to_date(rows)
        for spacing in spacings:
            self.spacing = spacing
            self._move(stiffness, 1.0, rows)
        for row in rows:
            self.knowledge[row] = None

    def step(self, stiffness: float, cost_weight: float = 1.0, rows: Indices | None = None) -> None:
        rows = np.arange(len(self)) if rows is None else rows
        # Hulls that keep apart must move in turns, or each would dodge to where another is going.
        # The flows of the later ones are solved meanwhile.
        for some in self._solved_in_turns(rows):
            self._move(stiffness, cost_weight, some)

    def _move(self, stiffness: float, cost_weight: float, rows: Indices) -> None:
        self.damping = np.maximum(self.damping, self.least_damping)
        trusted, before = self.damping.copy(), self.positions.copy()
        super().step(stiffness, cost_weight, rows)
        # The rules may bend more than the objective does, and call for a shorter step.
        for _ in range(_RETRIES):
            stuck = rows[(self.positions == before).all(axis=1)[rows]]
            super().step(stiffness, cost_weight, stuck)
        self.damping = trusted

    def solve(self, rows: Indices) -> None:
        """Bring the models up to date where the hulls now are, and judge the moves to there."""
        for _ in self._solved_in_turns(rows):
            pass

    def probe(self, rows: Indices, count: int) -> None:
        """Solve these thorough `rows`, and so many hulls beside each for its slopes' error."""
        self.solve(rows)
        for row in rows:
            if known := self.knowledge[row]:
                self.progress(1, _ACTIVITY)
                (linear,) = self._linearise(np.array([row]))
                binding = linear.slopes.faults.T[self.measures.faults[row] > -MARGIN]
                trials = probe_positions(known, linear.columns, binding, self.problem.reach, count)
                for trial, major, minor in zip(trials, *probe_errors(self.problem, known, trials)):
                    self._tilts.tell(known.position, trial, major, NOISE / 2)
                    self._minor_tilts.tell(known.position, trial, minor - major, NOISE)
                self._bring_up_to_date(rows)

    def _solved_in_turns(self, rows: Indices) -> Iterator[Indices]:
        pool = ThreadPoolExecutor(self._objective.threads)
        try:
            jobs = {row: self._submit(row, pool) for row in rows if not self._is_solved(row)}
            turns = np.array_split(rows, min(_TURNS, -(-len(rows) // 2)))
            for turn, some in enumerate(turns):
                for place, row in enumerate(some):
                    self.progress((turn + place / len(some)) / len(turns), _ACTIVITY)
                    if row in jobs:
                        self._judge(row, self._gathered(row, jobs[row]))
                self._bring_up_to_date(some)
                yield some
        finally:
            pool.shutdown(cancel_futures=True)

    def _bring_up_to_date(self, rows: Indices) -> None:
        """With all that any hull has shown so far."""
        for row in rows:
            if known := self.knowledge[row]:
                tilt = self._tilts.at(known.position)
                beyond = known.minor_share * self._minor_tilts.at(known.position).slopes
                tilt = tilt._replace(slopes=tilt.slopes + beyond)
                self.knowledge[row] = replace(known, tilt=tilt, curvature=self._curvature)
        self.measures[rows] = self._measure(self.positions[rows], rows, self.resolution)

    def _major_resistance(self, row: int) -> float:
        known = self.knowledge[row]
        return total_resistance(known.major, known.position) if known else np.inf

    def _is_solved(self, row: int) -> bool:
        known = self.knowledge[row]
        return known is not None and np.array_equal(known.position, self.positions[row])

    def _source(self, row: int) -> Knowledge | None:
        return self.knowledge[row] or (self.knowledge[0] if row >= self.thorough_rows else None)

    def _submit(self, row: int, pool: Executor) -> _Jobs:
        source, position = self._source(row), self.positions[row].copy()
        major, minor = self._objective.major, self._objective.minor

        def solve(part: Part) -> Future[LocalModel | None]:
            return pool.submit(local_model, self.problem, part, position)

        models = [solve(part) for part in major]
        turns = {0} if self._major_resistance(row) < _CLOSE * self._major_resistance(0) else set()
        if source and row < self.thorough_rows:
            turns = {0, _turn(source.steps, len(minor))}
        due = {n: solve(part) for n, part in enumerate(minor) if n in turns or not source}
        return _Jobs(models, due)

    def _gathered(self, row: int, jobs: _Jobs) -> Knowledge | None:
        major = tuple(model for job in jobs.major if (model := job.result()))
        minor = {number: model for number, job in jobs.minor.items() if (model := job.result())}
        if len(major) + len(minor) < len(jobs.major) + len(jobs.minor):
            return None
        if known := self.knowledge[row]:
            self._curvature = curvature_after(self._curvature, known.major, major)
        if source := self._source(row):
            found = source.moved(major, self._tilts)
        else:
            here = major[0].anchor
            found = Knowledge(here, major, (), self._tilts.at(here), self._curvature)
        return replace(found, minor=tuple((dict(enumerate(found.minor)) | minor).values()))

    def _judge(self, row: int, found: Knowledge | None) -> None:
        known, here = self.knowledge[row], self.positions[row]
        if known is None:
            self.knowledge[row] = found
            return
        start = known.cost(known.position)
        promised = start - known.cost(here)
        gained = start - found.cost(here) if found else -np.inf
        letdown = (promised - gained) / (abs(promised) + NOISE)
        factor = float(np.interp(letdown, [0.1, 0.5, 1.5], [0.4, 0.8, 2.0]))
        self.damping[row] *= factor
        # A move that was made to meet the brief may cost something, but only about what it said.
        if gained < min(2 * promised, 0) - NOISE and (promised > 0 or not found):
            self.positions[row] = known.position
            self.knowledge[row] = replace(known, steps=known.steps + 1)
        else:
            self.knowledge[row] = found

    def _measure(self, positions: Floats, rows: Indices, resolution: Resolution) -> Measures:
        measures = self.problem.measure(positions, resolution)
        width = (len(self._objective.parts) + 1) * (positions.shape[1] + 1)
        measures.residuals = np.zeros((len(positions), width))
        measures.rest = np.full(len(positions), np.inf)
        for row in np.unique(rows):
            if known := self.knowledge[row]:
                own = rows == row
                residuals, rests = zip(*(model.terms(positions[own]) for model in known.terms))
                least = _LEAST_REST * sum(model.rest for model in known.major)
                measures.residuals[own] = np.hstack(residuals)
                measures.rest[own] = np.maximum(sum(rests), least)
        return measures


def _turn(step: int, parts: int) -> int:
    """The minor part to solve again beside the first: in every third step, the others in turn."""
    return 0 if step % 3 < 2 or parts < 2 else 1 + step // 3 % (parts - 1)

"""Gathering the designs to return, from one search or several."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ..arrays import Floats
from ..cores import in_threads
from ..progress import Progress, part, silent
from ..search.problem import Problem
from ..search.stages import finish
from .choice import Candidate, choose, examine, explain_shortfall
from .design import Design


def with_spares(count: int) -> int:
    return count + 1 + count // 16


class Finalists:
    """Hulls that meet one brief, and differ from each other."""

    def __init__(self) -> None:
        self._chosen: list[Candidate] = []
        self._examined: list[Candidate] = []

    @classmethod
    def of(cls, candidates: list[Candidate], count: int) -> Finalists:
        """The first `count` that are accepted, however alike."""
        found = cls()
        found._examined = candidates
        found._chosen = [candidate for candidate in candidates if candidate.accepted][:count]
        return found

    def fill(
        self, problem: Problem, starts: Floats, count: int, steps: int, progress: Progress = silent
    ) -> Finalists:
        """Up to `count` in all, from `starts`, which are given best first."""
        for begin, end in ((0, 0.9), (0.9, 1)):
            if len(self._chosen) >= count or not len(starts):
                break
            fresh, starts = np.split(starts, [with_spares(count - len(self._chosen))])
            kept = np.reshape([found.position for found in self._chosen], (-1, fresh.shape[1]))
            finished = finish(problem, kept, fresh, steps, part(progress, begin, end - 0.05))
            progress(end - 0.05, "Measuring")
            candidates = in_threads(partial(examine, problem), list(finished), problem.threads)
            self._examined += candidates
            ordered = sorted(candidates, key=lambda each: (each.is_inexact, each.cost))
            self._chosen = choose(problem, self._chosen + ordered)[:count]
        return self

    @property
    def designs(self) -> list[Design]:
        return [candidate.design for candidate in self._chosen if candidate.design]

    @property
    def unstable(self) -> Design | None:
        """The rejected hull with the fewest faults, among those that miss the IMO criteria."""
        missing = [c for c in self._examined if c.design and c.design.misses_criteria]
        nearest = min(missing, key=lambda c: len(c.missed) + len(c.faults), default=None)
        return nearest.design if nearest else None

    def hold_to(self, **fields: Any) -> None:
        """Put fields back into the designs' briefs, which the search had to do without."""
        for candidate in self._chosen:
            assert candidate.design and candidate.design.brief
            brief = replace(candidate.design.brief, **fields)
            candidate.design = replace(candidate.design, brief=brief)

    def shortfall(self, wanted: int) -> str | None:
        found = len(self._chosen)
        return explain_shortfall(self._examined, found, wanted) if found < wanted else None

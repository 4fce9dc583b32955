"""Trial hulls beside a solved one, which show how wrong its slopes are where that matters.

A search that only learns from its own moves creeps along a valley, for it never moves in a
direction that its model wrongly takes for uphill. A probe needs no sensitivities, and so takes half
the time of a step.
"""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import cast

import numpy as np

from ..arrays import Floats, Indices
from .knowledge import Knowledge
from .local_model import total_resistance
from .objective import Costly, Part
from .problem import Problem

_LENGTH = 0.12
"""Of a probe's move, in coordinates."""
_DAMPING, _STIFFNESS = 0.3, 2000.0
_NEAR_BOUND, _LEAST_FREEDOM = 0.1, 0.3
"""A coordinate that is within the first of its bound is less likely to move, down to the second."""


def probe_positions(
    known: Knowledge, columns: Indices, binding: Floats, reach: Floats, count: int
) -> Floats:
    """(count, all columns) along the likely moves whose slopes are most in doubt.

    A move of the free `columns` is likely if the waves' curvature allows it, and if it keeps the
    rules whose slopes are `binding` (rules, free columns).
    """
    here, reach = known.position, reach[columns]
    freedom = reach * np.clip(np.minimum(here, 1 - here)[columns] / _NEAR_BOUND, _LEAST_FREEDOM, 1)
    waves = np.hstack([model.residual_slopes[columns] for model in known.major])
    hessian = 2 * waves @ waves.T / total_resistance(known.major, here)
    hessian += np.diag(_DAMPING / freedom**2) + _STIFFNESS * binding.T @ binding
    likely = np.linalg.cholesky(np.linalg.inv(hessian))
    doubt = likely.T @ known.tilt.doubt[np.ix_(columns, columns)] @ likely
    ways = (likely @ np.linalg.eigh(doubt)[1][:, ::-1][:, :count]).T
    moves = np.zeros((len(ways), len(here)))
    moves[:, columns] = _LENGTH * ways / np.linalg.norm(ways / reach, axis=1, keepdims=True)
    forth, back = (np.clip(here + way * moves, 0, 1) for way in (1, -1))
    is_longer = np.linalg.norm(forth - here, axis=1) >= np.linalg.norm(back - here, axis=1)
    return np.where(is_longer[:, None], forth, back)


def probe_errors(problem: Problem, known: Knowledge, trials: Floats) -> tuple[Floats, Floats]:
    """By how much the models fall short at the `trials`, in ln(resistance): those of the major
    parts, and that of the first minor part. NaN where there is no figure.
    """
    objective = cast(Costly, problem.objective)
    groups = objective.major, objective.minor[:1]
    with ThreadPoolExecutor(objective.threads) as pool:
        found = [pool.map(partial(_solved, problem, parts), trials) for parts in groups]
    foretold = [[total_resistance(m, t) for t in trials] for m in (known.major, known.minor[:1])]
    with np.errstate(all="ignore"):
        major, minor = np.log([list(newtons) for newtons in found]) - np.log(foretold)
    return major, minor


def _solved(problem: Problem, parts: Sequence[Part], position: Floats) -> float:
    try:
        with np.errstate(all="ignore"):
            terms = [p.terms_near(problem.survey(position[None], p.resolution)) for p in parts]
    except ValueError:
        return np.nan
    return float(sum(rest[0] + residuals[0] @ residuals[0] for residuals, rest in terms))

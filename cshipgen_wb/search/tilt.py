"""The error of the local models' slopes, as far as the solutions of a whole search have shown it.

The slopes hold the wave along the hull, the attitude and the boundary layer still. What they miss
is a smooth function of the shape, and of the ends' shape most of all. Every move of every hull
measures one difference of that function, and a Gaussian process gathers them.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..arrays import Floats, row_products
from .local_model import nudged
from .problem import Problem

_SPREAD = 0.11
"""Of that function, in ln(resistance)."""
_SHAPE_REACH, _REACH = 0.9, 4.3
"""It changes altogether over such a change of the ends' half-breadths, as weighed below, or over
so many ranges of any one coordinate. These three are fitted to 1,200 moves on twelve briefs."""
_CHOICE_REACH = 1.4
"""The same for a coordinate that cannot be nudged, such as whether there is a bulb."""
_ALONG, _UP = (np.arange(60) + 0.5) / 60, np.linspace(0.1, 1.4, 14)
"""Shares of the length from the stern, and of the draft."""
_WEIGHTS = 0.1 + np.exp(-_ALONG / 0.12) + 0.5 * np.exp((_ALONG - 1) / 0.1)
_SURPRISE = 2.5
"""Standard deviations. A move that shows more has met something local, and counts for less."""


class Tilt(NamedTuple):
    slopes: Floats
    """(columns,) of ln(resistance), to add to the model's."""
    doubt: Floats
    """(columns, columns) their covariance."""
    first_doubt: Floats
    """The same where nothing has been solved."""


class Tilts:
    """With Matérn's kernel of order 3/2, on distances by the `metric` (columns, columns)."""

    def __init__(self, metric: Floats) -> None:
        self.metric = metric
        self._ends = np.empty((2, 0, len(metric)))
        self._whitening, self._surprises = np.empty((0, 0)), np.empty(0)
        """The inverse of the Cholesky factor of the moves' covariance, and their errors by it."""

    @classmethod
    def near(cls, problem: Problem, position: Floats) -> Tilts:
        """For hulls much like the one at `position`."""
        columns, nudges, nearby = nudged(problem, position)
        sizes = problem.sizes(nearby)
        heights = np.minimum(np.outer(sizes.draft, _UP), sizes.depth[:, None])
        with np.errstate(all="ignore"):
            table = problem.hulls(nearby).half_breadths(
                np.outer(sizes.length, _ALONG - 0.5), heights
            )
        table = (table * _WEIGHTS).reshape(len(nearby), -1) / sizes.beam[:, None]
        shapes, reaches = np.zeros((len(position), table.shape[1])), np.ones(len(position))
        shapes[columns] = np.nan_to_num(table[1:] - table[0]) / nudges[:, None] / _SHAPE_REACH
        reaches *= _CHOICE_REACH
        reaches[columns] = _REACH
        return cls(row_products(shapes, shapes) + np.diag(reaches**-2))

    def tell(self, start: Floats, end: Floats, error: float, noise: float) -> None:
        """The models' ln(resistance) has fallen short by `error` over this move, or NaN."""
        if not np.isfinite(error):
            return
        self._ends = np.concatenate([self._ends, [[start], [end]]], axis=1)
        shared = self._with_moves(end)[0] - self._with_moves(start)[0]
        row = self._whitening @ shared[:-1]
        missed = error - row @ self._surprises
        spread = max(np.sqrt(shared[-1] - row @ row + noise**2), abs(missed) / _SURPRISE)
        last = np.append(-row @ self._whitening, 1) / spread
        self._whitening = np.vstack([np.pad(self._whitening, ((0, 0), (0, 1))), last])
        self._surprises = np.append(self._surprises, missed / spread)

    def at(self, position: Floats) -> Tilt:
        first = _SPREAD**2 * self.metric
        rows = row_products(self._with_moves(position)[1].T, self._whitening)
        return Tilt(rows @ self._surprises, first - row_products(rows, rows), first)

    def _with_moves(self, position: Floats) -> tuple[Floats, Floats]:
        """Each move's covariance with the function at `position`, and with its slopes there."""
        gaps = self._ends - position
        pulls = np.einsum("emc,cd->emd", gaps, self.metric)
        distances = np.sqrt((pulls * gaps).sum(axis=-1))
        fading = _SPREAD**2 * np.exp(-distances)
        values, slopes = (1 + distances) * fading, fading[..., None] * pulls
        return values[1] - values[0], slopes[1] - slopes[0]

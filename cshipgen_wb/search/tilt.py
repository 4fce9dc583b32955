"""The error of a local model's slopes, as far as solutions of nearby hulls have shown it.

The slopes hold the wave along the hull, the attitude and the boundary layer still. That matters
for a few changes only, those that move the ends of the hull most. So a few moves reveal most of the
error, and a Kalman filter gathers what they show.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats
from .local_model import nudged
from .problem import Problem

_SPREAD = 0.4
"""The usual error in ln(resistance) for a change of the ends' half-breadths, as weighed below."""
_LEAST_SPREAD = 0.03
"""The same for a whole range of any one coordinate."""
_ALONG, _UP = (np.arange(60) + 0.5) / 60, np.linspace(0.1, 1.4, 14)
"""Shares of the length from the stern, and of the draft."""
_WEIGHTS = 0.1 + np.exp(-_ALONG / 0.12) + 0.5 * np.exp((_ALONG - 1) / 0.1)
_REACH = 1.5
"""The length of a move over which the error changes altogether."""


@dataclass(frozen=True)
class Tilt:
    slopes: Floats
    """(columns,) of ln(resistance), to add to the model's."""
    doubt: Floats
    """(columns, columns) their covariance."""
    first_doubt: Floats
    """The same where nothing has been solved."""

    @classmethod
    def unknown(cls, problem: Problem, position: Floats) -> Tilt:
        columns, nudges, nearby = nudged(problem, position)
        sizes = problem.sizes(nearby)
        heights = np.minimum(np.outer(sizes.draft, _UP), sizes.depth[:, None])
        with np.errstate(all="ignore"):
            table = problem.hulls(nearby).half_breadths(
                np.outer(sizes.length, _ALONG - 0.5), heights
            )
        table = (table * _WEIGHTS).reshape(len(nearby), -1) / sizes.beam[:, None]
        shapes = np.zeros((len(position), table.shape[1]))
        shapes[columns] = np.nan_to_num(table[1:] - table[0]) / nudges[:, None]
        doubt = _SPREAD**2 * shapes @ shapes.T
        doubt[columns, columns] += _LEAST_SPREAD**2
        return cls(np.zeros(len(position)), doubt, doubt)

    def told(self, move: Floats, error: float, noise: float) -> Tilt:
        """Having seen the model's ln(resistance) fall short by `error` over this `move`."""
        along = self.doubt @ move
        gain = along / (move @ along + noise**2)
        slopes = self.slopes + gain * (error - self.slopes @ move)
        return replace(self, slopes=slopes, doubt=self.doubt - np.outer(gain, along))

    def moved(self, distance: float) -> Tilt:
        kept = np.exp(-distance / _REACH)
        return replace(self, doubt=kept * self.doubt + (1 - kept) * self.first_doubt)

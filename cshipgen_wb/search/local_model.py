"""A costly resistance near one hull, as a quadratic in the hull's position."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..analysis.survey import Survey
from ..arrays import Floats, Indices, row_products
from .objective import Part, Terms
from .problem import Problem

_NUDGE = 0.015
"""Of a coordinate. A shorter one would see the steps from one measured waterline to the next."""
_OUTLIER = 6.0
"""Times the upper quartile of the slopes. A nudge that gives more has met a step in the grid,
unless it moves the hull that much further than the others do, as a long midbody's length does."""


@dataclass(frozen=True)
class LocalModel:
    """Newtons at `anchor` + d: rest + rest_slopes·d + |residuals + d·residual_slopes|²."""

    anchor: Floats
    """(columns,)."""
    rest: float
    rest_slopes: Floats
    residuals: Floats
    """(columns + 1,), however many the objective has."""
    residual_slopes: Floats
    """(columns, columns + 1)."""

    def terms(self, positions: Floats) -> Terms:
        moves = positions - self.anchor
        return Terms(
            self.residuals + moves @ self.residual_slopes, self.rest + moves @ self.rest_slopes
        )

    def resistance(self, positions: Floats) -> Floats:
        residuals, rest = self.terms(positions)
        return rest + (residuals**2).sum(axis=-1)

    def slopes(self, position: Floats) -> Floats:
        return self.rest_slopes + 2 * self.residual_slopes @ self.terms(position).residuals

    def times(self, factor: float) -> LocalModel:
        rest = factor * self.rest, factor * self.rest_slopes
        root = factor**0.5
        return LocalModel(self.anchor, *rest, root * self.residuals, root * self.residual_slopes)

    def sloping(self, slopes: Floats) -> LocalModel:
        """Tilted about its anchor, to have these `slopes` there."""
        return replace(self, rest_slopes=self.rest_slopes + slopes - self.slopes(self.anchor))


def total_resistance(models: Sequence[LocalModel], position: Floats) -> float:
    return float(sum(model.resistance(position) for model in models))


def total_slopes(models: Sequence[LocalModel], position: Floats) -> Floats:
    return np.sum([model.slopes(position) for model in models], axis=0)


def nudged(problem: Problem, position: Floats) -> tuple[Indices, Floats, Floats]:
    """The free columns, a small move for each, and `position` followed by where those lead."""
    columns = np.flatnonzero(problem.free_columns(position[None])[0])
    nudges = _NUDGE * problem.reach * np.where(position > 0.5, -1, 1)
    return columns, nudges[columns], np.vstack([position, position + np.diag(nudges)[columns]])


def local_model(problem: Problem, part: Part, position: Floats) -> LocalModel | None:
    """From one solution of `part`, with its sensitivities. None where it has no figure."""
    columns, nudges, nearby = nudged(problem, position)
    try:
        with np.errstate(all="ignore"):
            hulls = problem.survey(nearby, part.resolution)
            residuals, rest = part.terms_near(hulls)
    except ValueError:
        return None
    if not np.isfinite(rest[0] + residuals[0].sum()):
        return None
    table = np.column_stack([rest, residuals])
    slopes = np.zeros((len(position), table.shape[1]))
    slopes[columns] = _without_steps(table, hulls) / nudges[:, None]
    # Turning the residuals keeps the sum of their squares, and leaves few of them.
    rows = np.vstack([residuals[0], slopes[:, 1:]])
    products = row_products(rows, rows)
    turned = np.linalg.cholesky(products + (1e-13 * products.trace() + 1e-300) * np.eye(len(rows)))
    return LocalModel(position.copy(), float(rest[0]), slopes[:, 0], turned[0], turned[1:])


def _without_steps(table: Floats, hulls: Survey) -> Floats:
    """Each later row of `table` (hulls, rest and residuals) less the first, with outliers cut."""
    changes = table[1:] - table[0]
    changes[~np.isfinite(changes).all(axis=1)] = 0
    waves = np.linalg.norm(changes[:, 1:], axis=1) * np.linalg.norm(table[0, 1:])
    effects = np.abs(changes[:, 0]) + waves
    areas = hulls.areas(np.outer(hulls.sizes.length, np.linspace(-0.48, 0.48, 25)))
    moves = np.nan_to_num(np.linalg.norm(areas[1:] - areas[0], axis=1)) + 1e-300
    most = _OUTLIER * np.percentile(effects, 75) * np.maximum(moves / np.percentile(moves, 75), 1)
    return changes * (most / np.maximum(effects, most + 1e-300))[:, None]

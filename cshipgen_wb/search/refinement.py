"""Correction to the brief and refinement on the physics.

Wave resistance is a sum of squared amplitudes, so their first derivatives also give its curvature,
and a hull reaches a local optimum in tens of Gauss-Newton steps. The brief and the rules enter as
stiff quadratic penalties.
"""

from __future__ import annotations

import copy
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Indices, row_products
from ..geometry.offsets import FAST, ROUGH, Resolution
from .problem import MARGIN, Measures, Problem
from .steps import StepModel

SOFT, STIFF = 300.0, 20_000.0
"""Penalty stiffness while hulls are far from the brief, and once they are near it."""
NUDGE = 3e-4
"""Of a coordinate: the step of a finite difference."""
_LONGEST_STEP = 0.3
_SPACING_WEIGHT = 5.0

_EXACT_VOLUME = 1e-5


@dataclass
class _Linearisation:
    """One hull's derivatives, along its free `columns`, and the box in which they hold."""

    columns: Indices
    slopes: Measures
    lowest: Floats
    highest: Floats


class Population:
    """Hulls that are improved side by side.

    With a `spacing`, each is also kept that far (in RMS half-breadth over beam) from all before it.
    """

    def __init__(self, problem: Problem, positions: Floats, resolution: Resolution = FAST) -> None:
        self.problem, self.resolution = problem, resolution
        self.positions = np.clip(positions, 0, 1)
        self.measures = self._measure(self.positions, np.arange(len(positions)), resolution)
        self.damping = np.full(len(positions), 3.0)
        self.spacing = 0.0
        self._side = 1

    def __len__(self) -> int:
        return len(self.positions)

    def subset(self, rows: Indices) -> Population:
        chosen = copy.copy(self)
        chosen.positions, chosen.measures = self.positions[rows], self.measures[rows]
        chosen.damping = self.damping[rows]
        return chosen

    def merit(self, stiffness: float) -> Floats:
        """ln(resistance) plus the penalty for missing the brief or a rule; lower is better."""
        return _merit(self.measures.cost, self.measures.faults, stiffness)

    def step(self, stiffness: float, cost_weight: float = 1.0, rows: Indices | None = None) -> None:
        """Try one step for each hull, and keep those that help.

        With a `cost_weight` of 0 it is the least change that meets the brief and the rules.
        """
        rows = np.arange(len(self)) if rows is None else rows
        rows = rows[np.isfinite(self.merit(stiffness)[rows])]
        if not len(rows):
            return
        start = self.positions[rows]
        faults = self._faults(self.measures[rows], rows)
        best = before = _merit(cost_weight * self.measures.cost[rows], faults, stiffness)
        models = [
            (linear.columns, self._model(row, linear, stiffness, cost_weight))
            for row, linear in zip(rows, self._linearise(rows))
        ]

        # The later passes correct for the curvature of the rules that the one before revealed.
        aims, winners = faults.copy(), []
        for _ in range(3):
            trial = start.copy()
            predicted = np.empty_like(aims)
            for index, (columns, model) in enumerate(models):
                step = model.solve(aims[index])
                trial[index, columns] += step
                predicted[index] = model.rows[: aims.shape[1]] @ step
            measures = self._measure(trial, rows, self.resolution)
            reached = self._faults(measures, rows)
            merit = _merit(cost_weight * measures.cost, reached, stiffness)
            winners.append((merit < best, trial, measures))
            best = np.minimum(merit, best)
            aims = np.where(np.isfinite(reached), reached - predicted, faults)

        for better, trial, measures in winners:
            self.positions[rows[better]] = trial[better]
            self.measures[rows[better]] = measures[better]
        moved = best < before
        self.damping[rows] = np.clip(self.damping[rows] * np.where(moved, 0.4, 6.0), 0.01, 1e5)

    def correct(self, rows: Indices) -> None:
        """One step of least change for the `rows` that miss the brief, a rule or the spacing."""
        faults = self._faults(self.measures[rows], rows)
        inexact = np.abs(self.measures.volume_error[rows]) > _EXACT_VOLUME
        missing = inexact | (faults.max(axis=1) > MARGIN / 4)
        self.step(10 * STIFF, cost_weight=0, rows=rows[missing])

    def _measure(self, positions: Floats, rows: Indices, resolution: Resolution) -> Measures:
        """`rows` says which hull of the population each position lies near."""
        return self.problem.measure(positions, resolution)

    def _linearise(self, rows: Indices) -> list[_Linearisation]:
        position = self.positions[rows]
        reach = self.problem.reach
        to_kink = self.problem.kinks(position) - position
        # A hull on a kink looks to one side of it in this step, and to the other in the next.
        self._side = -self._side
        side = np.where(np.abs(to_kink) < 1e-6, self._side, -np.sign(to_kink))
        lowest = np.where(side > 0, np.minimum(to_kink, 0), -position)
        highest = np.where(side < 0, np.maximum(to_kink, 0), 1 - position)
        nudges = NUDGE * reach * np.where(highest < 2 * NUDGE, -1, 1)
        lowest = np.maximum(lowest, -_LONGEST_STEP * reach)
        highest = np.minimum(highest, _LONGEST_STEP * reach)

        free = self.problem.free_columns(position)
        blocks = [
            np.vstack([here, here + np.diag(nudge)[columns]])
            for here, nudge, columns in zip(position, nudges, free)
        ]
        measures = self._measure(np.vstack(blocks), np.repeat(rows, 1 + free.sum(axis=1)), ROUGH)
        linearisations, first = [], 0
        for index, block in enumerate(blocks):
            columns = np.flatnonzero(free[index])
            arrays = measures[first : first + len(block)].arrays()
            slopes = [((array[1:] - array[0]).T / nudges[index, columns]).T for array in arrays]
            finite = Measures(*(np.where(np.isfinite(array), array, 0) for array in slopes))
            box = lowest[index, columns], highest[index, columns]
            linearisations.append(_Linearisation(columns, finite, *box))
            first += len(block)
        return linearisations

    def _faults(self, measures: Measures, rows: Indices) -> Floats:
        """The problem's faults, then one for being too near each other hull of the population."""
        if not self.spacing:
            return measures.faults
        gaps = measures.signature[:, None] - self.measures.signature
        crowding = _SPACING_WEIGHT * (self.spacing - np.linalg.norm(gaps, axis=-1))
        ahead = np.arange(len(self)) < rows[:, None]
        return np.hstack([measures.faults, np.where(ahead, crowding, -1.0)])

    def _model(
        self, row: int, linear: _Linearisation, stiffness: float, cost_weight: float
    ) -> StepModel:
        slopes, here = linear.slopes, self.measures[row]
        residuals = slopes.residuals
        gradient = (slopes.rest + 2 * residuals @ here.residuals) / here.resistance
        curvature = 2 * row_products(residuals, residuals) / here.resistance
        fault_slopes = slopes.faults.T
        if self.spacing:
            gaps = here.signature - self.measures.signature
            directions = gaps / (np.linalg.norm(gaps, axis=1, keepdims=True) + 1e-12)
            directions[row:] = 0
            apart = _SPACING_WEIGHT * row_products(directions, slopes.signature)
            fault_slopes = np.vstack([fault_slopes, -apart])
        return StepModel(
            gradient=cost_weight * (gradient + slopes.user_cost),
            hessian=cost_weight * curvature
            + np.diag(self.damping[row] / self.problem.reach[linear.columns] ** 2),
            slopes=fault_slopes,
            stiffness=stiffness,
            lowest=linear.lowest,
            highest=linear.highest,
        )


def _merit(cost: Floats, faults: Floats, stiffness: float) -> Floats:
    merit = cost + stiffness / 2 * (np.maximum(faults, 0) ** 2).sum(axis=-1)
    return np.where(np.isfinite(merit), merit, np.inf)

"""Sparse operators on values at the points of the free surface."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from scipy import sparse

from ...arrays import Floats, Indices
from .surface import Surface

_Entries = tuple[Floats, Indices, Indices]
"""Values, rows and columns."""
_UPSTREAM = 3
"""Columns that a derivative reaches upstream. It reaches one downstream."""


def along_flow(surface: Surface, velocity: Floats) -> sparse.csr_matrix:
    """V·∇ at the points, of values at the points and then at the transom's edge.

    V is the `velocity` (2 or more, points), and the edge has a value for each aft strip.
    Differences lean upstream, which keeps waves from running ahead of the ship.
    """
    fore, aft = surface.patches
    strips, lanes = fore.y.shape[1], aft.y.shape[1]
    covered = covered_shares(surface)
    middles = (surface.lanes[1:] + surface.lanes[:-1]) / 2
    joint = np.maximum(1 - np.abs(np.maximum(middles - 0.5, 0)[:, None] - np.arange(strips)), 0)

    through = _upwind(np.append(fore.x, aft.x), len(fore.x))
    from_edge = _upwind(np.append(surface.stern, aft.x), 0)[1:]
    front = len(fore.x)
    past, behind = np.diag(1 - covered), np.diag(covered)
    points, first_aft = len(surface), fore.y.size
    along = _matrix(
        (points, points + lanes),
        _kron(through[:front, :front], np.eye(strips)),
        _kron(through[front:, :front], past @ joint, first_aft, 0),
        _kron(through[front:, front:], past, first_aft, first_aft),
        _kron(from_edge[:, 1:], behind, first_aft, first_aft),
        _kron(from_edge[:, :1], behind, first_aft, points),
    )
    central = _on_patches(surface, lambda columns, strips: (np.eye(columns), _central(strips)))
    central.resize(along.shape)
    across = scaled(0.5 / surface.each(lambda patch: patch.widths), central)
    outwards = velocity[1] - velocity[0] * (along @ np.append(surface.y, aft.y[0]))
    # Water that seems to come out of the hull would be differenced downstream, and swing wildly.
    beside = surface.tables(outwards)[0][:, 0]
    beside[:] = np.minimum(beside, 0)
    return scaled(velocity[0], along) + scaled(outwards, across)


def scaled(factors: Floats, matrix: sparse.csr_matrix) -> sparse.csr_matrix:
    """`matrix` with each row multiplied by its factor."""
    values = matrix.data * np.repeat(factors, np.diff(matrix.indptr))
    return sparse.csr_matrix((values, matrix.indices, matrix.indptr), matrix.shape)


def covered_shares(surface: Surface) -> Floats:
    """(aft strips,) how much of each starts at the transom."""
    return np.clip(-surface.lanes[:-1] / np.diff(surface.lanes), 0, 1)


def roughness(surface: Surface) -> sparse.csr_matrix:
    """R (any, points), such that Σ (R ζ)² is the rate at which ½ ∫ ζ² dA is damped.

    Diverging waves that the strips are too wide to carry would be turned back towards the hull.
    They are damped within about a period instead.
    """
    rates = [
        np.sqrt(surface.wavenumber * np.pi * patch.widths[:, 1:-1]) / 2 * patch.steps[:, None]
        for patch in surface.patches
    ]
    second = _on_patches(surface, lambda columns, strips: (np.eye(columns), _steps(strips, 2)))
    return scaled(np.sqrt(np.concatenate(rates, axis=None)) / 4, second)


def upwind_losses(surface: Surface) -> sparse.csr_matrix:
    """The same for the damping that is part of the derivative along the strips."""
    widths = np.concatenate([patch.widths[2:-1] for patch in surface.patches], axis=None)
    third = _on_patches(surface, lambda columns, strips: (_steps(columns, 3), np.eye(strips)))
    return scaled(np.sqrt(widths / 24), third)


def beach(surface: Surface) -> Floats:
    """(points,) the rate at which ζ decays where the grid's front would make waves."""
    ahead = (surface.x - surface.nose) / (surface.x[0] - surface.nose)
    return 2 * surface.wavenumber * (np.maximum(ahead - 0.2, 0) / 0.8) ** 2


def _steps(count: int, order: int) -> Floats:
    return np.diff(np.eye(count), order, axis=0)


def _central(count: int) -> Floats:
    central = np.eye(count, k=1) - np.eye(count, k=-1)
    central[0, 0], central[-1, -1] = -1, 1
    return central


def _upwind(x: Floats, joint: int) -> Floats:
    """The matrix that differentiates along a strip. No row before `joint` looks beyond it."""
    rows = np.arange(len(x))
    ahead = (rows > 1) & (rows < len(x) - 1) & (rows != joint - 1)
    first, last = np.maximum(rows - _UPSTREAM + 1 - ahead, 0), rows + ahead
    matrix = np.zeros((len(x), len(x)))
    for size in range(2, _UPSTREAM + 3):
        row = np.flatnonzero(last - first + 1 == size)[:, None]
        span, step = first[row] + np.arange(size), x[row - 1] - x[row]
        powers = ((x[span] - x[row]) / step)[..., None] ** np.arange(size)
        matrix[row, span] = np.linalg.inv(powers)[:, 1] / step
    return matrix


def _on_patches(
    surface: Surface, factors: Callable[[int, int], tuple[Floats, Floats]]
) -> sparse.csr_matrix:
    """One operator for both patches. `factors` gives it along the columns and across the strips."""
    parts, row, column = [], 0, 0
    for patch in surface.patches:
        along, across = factors(*patch.y.shape)
        parts.append(_kron(along, across, row, column))
        row, column = row + len(along) * len(across), column + patch.y.size
    return _matrix((row, column), *parts)


def _kron(along: Floats, across: Floats, row: int = 0, column: int = 0) -> _Entries:
    """The Kronecker product, placed at `row` and `column`, without the overhead of SciPy's."""
    outer, inner = np.nonzero(along), np.nonzero(across)
    rows, columns = ((outer[i][:, None] * across.shape[i] + inner[i]).ravel() for i in (0, 1))
    return np.outer(along[outer], across[inner]).ravel(), row + rows, column + columns


def _matrix(shape: tuple[int, int], *parts: _Entries) -> sparse.csr_matrix:
    values, rows, columns = map(np.concatenate, zip(*parts))
    return sparse.csr_matrix((values, (rows, columns)), shape)

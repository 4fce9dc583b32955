"""The grid on the free surface.

The stream runs towards −x. Columns lie at constant x and are numbered downstream; strips are
numbered outwards. Ahead of the stern the strips follow the waterline. Behind it they start at the
centreline, and there are more of them. The counts depend on the refinement alone, so the grid moves
smoothly with the shape and the speed.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Floats
from .weights import blurring
from .wetted import crowded

_AHEAD, _BESIDE, _ASTERN = 6, 76, 36
"""Columns, at a density of 1."""
_LEAD = 7
"""More columns ahead, at any density. Where they shrink too fast, they make waves of their own."""
_STRIPS, _WAKE_STRIPS = 19, 5
_FROUDES = (0.17, 0.3)
"""The pairs below hold at these. A slow ship's waves are short, and are made at its ends."""
_END_CROWDING = (0.6, 0.3)
"""How much shorter than the mean the cells at the hull's ends are."""
_FIRST_STRIP = (0.5, 0.8)
"""The width of the strips near the hull, over the mean length of their cells."""
_CELLS_PER_WAVE = 22
"""Far astern."""
_GROWTH = 0.11
"""From one column to the next behind the stern, at a density of 1."""
_LEAST_ASPECT = 0.5
"""Width over length. Sources a cell's length up cannot tell much narrower strips apart."""
_BLUR = 0.6
"""Of a strip's distance from the hull: the length of waterline that its course is a mean of."""
_SHIFT = 0.25
"""Of a cell: how far downstream of its point a source lies (Raven, 1996). Without it, sources of
alternating sign are nearly invisible to the conditions, and grow."""
RIPPLE = math.exp(-2 * math.pi) * math.sin(2 * math.pi * _SHIFT)
"""The velocity along x that this adds at a point, over the density of the sources above it."""
_KELVIN_SLOPE = 1 / math.sqrt(8)


@dataclass(frozen=True, eq=False)
class Patch:
    """A rectangle of cells."""

    x: Floats
    """(columns,), decreasing."""
    steps: Floats
    """(columns,) their lengths."""
    edges: Floats
    """(columns, strips + 1) y of the strips' sides."""

    @cached_property
    def y(self) -> Floats:
        """(columns, strips) the middles of the cells."""
        return (self.edges[:, 1:] + self.edges[:, :-1]) / 2

    @cached_property
    def widths(self) -> Floats:
        return np.diff(self.edges)


@dataclass(frozen=True, eq=False)
class Surface:
    """Its points are the middles of the cells of `fore` and then of `aft`, column by column."""

    fore: Patch
    aft: Patch
    lanes: Floats
    """(aft strips + 1,) the sides of the aft strips, counted in fore strips from the waterline.
    They are negative behind the transom."""
    stern: float
    nose: float
    wavenumber: float
    """g/U²."""
    density: float
    """Of the cells in each direction, over that at a refinement of 1."""

    @property
    def patches(self) -> tuple[Patch, Patch]:
        return self.fore, self.aft

    def __len__(self) -> int:
        return self.fore.y.size + self.aft.y.size

    def each(self, value: Callable[[Patch], Floats]) -> Floats:
        """(points,) from what `value` gives for the cells, or the columns, of each patch."""
        return np.concatenate([np.broadcast_to(value(p), p.y.shape).ravel() for p in self.patches])

    def tables(self, values: Floats) -> tuple[Floats, Floats]:
        """`values` (..., points) as (..., columns, strips) for each patch."""
        lead, count = values.shape[:-1], self.fore.y.size
        return (
            values[..., :count].reshape(lead + self.fore.y.shape),
            values[..., count:].reshape(lead + self.aft.y.shape),
        )

    @cached_property
    def x(self) -> Floats:
        return self.each(lambda patch: patch.x[:, None])

    @cached_property
    def y(self) -> Floats:
        return self.each(lambda patch: patch.y)

    @cached_property
    def areas(self) -> Floats:
        return self.each(lambda patch: patch.widths * patch.steps[:, None])

    def corners(self, heights: Floats) -> list[Floats]:
        """Points (columns, strips + 1, 3) on the strips' sides, from `heights` (points,)."""
        grids = []
        for patch, table in zip(self.patches, self.tables(heights)):
            table = np.pad(table, ((0, 0), (1, 1)), mode="edge")
            z = (table[:, 1:] + table[:, :-1]) / 2
            grids.append(np.stack(np.broadcast_arrays(patch.x[:, None], patch.edges, z), axis=-1))
        return grids

    def source_lines(self, heights: Floats) -> tuple[Floats, Floats]:
        """Points (ends, 3), and the indices (points,) of those at which each cell's line starts.

        Sources a cell's length above the water give a smooth flow with the true wavelength.
        """
        ends, starts = [], []
        for grid, patch in zip(self.corners(heights), self.patches):
            # Raised straight up from a slope, they would lie over the wrong points.
            normals = np.cross(np.gradient(grid, axis=1), np.gradient(grid, axis=0))
            normals[:, 0, 1] *= np.minimum(patch.edges[:, 0] / patch.steps, 1)
            normals /= np.linalg.norm(normals, axis=2, keepdims=True)
            grid += _SHIFT * np.gradient(grid, axis=0)
            grid += patch.steps[:, None, None] * normals
            ends.append(grid.reshape(-1, 3))
            starts.append(np.tile(np.arange(grid.shape[1]) < grid.shape[1] - 1, len(grid)))
        return np.concatenate(ends), np.flatnonzero(np.concatenate(starts))


def lay_surface(
    shore: Callable[[Floats], Floats], stern: float, nose: float, wavenumber: float, density: float
) -> Surface:
    """A grid outside the half-breadths `shore`. `density` multiplies its cells each way."""
    length, wavelength = nose - stern, 2 * math.pi / wavenumber
    crowding, first_strip = (
        float(np.interp(wavenumber**-0.5, _FROUDES, pair)) for pair in (_END_CROWDING, _FIRST_STRIP)
    )
    beside = length * np.diff(crowded(round(_BESIDE * density), crowding))
    first = float(beside[0])
    ahead = _growing(first, 0.25 * length + 0.2 * wavelength, _LEAD + round(_AHEAD * density))
    longest = math.hypot(wavelength / _CELLS_PER_WAVE / density, 0.7 * first)
    astern = first * np.exp(_GROWTH / density * np.arange(round(_ASTERN * density)))
    astern = (astern**-4 + longest**-4) ** -0.25
    astern = np.maximum(astern, first)
    steps = np.concatenate([ahead[::-1], beside, astern])
    x = nose + ahead.sum() - np.cumsum(steps) + steps / 2

    strips, front = round(_STRIPS * density), len(ahead) + len(beside)
    width = 1.1 * _KELVIN_SLOPE * (nose - x[-1]) + 0.25 * wavelength
    spread = width * np.diff(np.linspace(0, 1, strips + 1) ** 3)
    least = first_strip * length / len(beside)
    narrowest = (least**4 + (_LEAST_ASPECT * steps) ** 4) ** 0.25
    sides = np.pad(np.cumsum(np.hypot(spread, narrowest[:, None]), axis=1), ((0, 0), (1, 0)))
    inner = shore(x)[:, None]
    # The further out a strip lies, the less of the waterline's detail it follows.
    blur = _BLUR * sides[front, 1:, None, None]
    weights = blurring(x, blur) * steps
    outer = np.hstack([inner, ((weights @ inner)[..., 0] / weights.sum(axis=2)).T])
    widths = np.maximum(np.diff(sides + outer), 0.6 * np.diff(sides))
    edges = np.cumsum(np.hstack([inner, widths]), axis=1)

    covered, extra = inner[-1, 0] / narrowest[front], round(_WAKE_STRIPS * density)
    index = np.arange(strips + extra + 1)
    lanes = index - extra + (extra - covered) * np.maximum(1 - index / (0.7 * index[-1]), 0) ** 1.3
    known = np.append(-covered - 1e-9, np.arange(strips + 1))
    aft = edges[front:] + (covered * narrowest[front:, None] - inner[-1])
    aft = np.array([np.interp(lanes, known, np.append(0, row)) for row in aft])
    patches = Patch(x[:front], steps[:front], edges[:front]), Patch(x[front:], steps[front:], aft)
    return Surface(*patches, lanes, stern, nose, wavenumber, density)


def _growing(first: float, extent: float, count: int) -> Floats:
    """`count` steps that grow by one ratio from about `first`, and together cover `extent`."""
    ratios = np.linspace(1, 4, 300)
    powers = np.arange(count) + 0.5
    ratio = np.interp(math.log(extent / first), np.log((ratios[:, None] ** powers).sum(1)), ratios)
    return first * ratio**powers

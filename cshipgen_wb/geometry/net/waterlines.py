"""The waterlines of a surface that is given as a grid of points, however its rows run."""

from __future__ import annotations

import numpy as np

from ...arrays import Floats, Indices
from ..offsets import Offsets, crowded_fractions

HAIR = 1e-9
"""Of the length. A cut keeps this far from a flat."""
_THIN = 1e-4
"""Of the length. A stern of less half-breadth is no transom."""
_LONGEST_FAN = 0.01
"""Of the length. Where a waterline outruns its neighbour by more, the shell between them is level
enough to be measured station by station."""
_LEAN = 1e-6
"""An end that is square to this slope is square, or rounding would choose among its points."""


def cut_columns(grid: Floats, z: Floats) -> Offsets:
    """The port side `grid` (up, along, 3) at heights `z`, if its columns rise from one level."""
    x, y = (
        np.column_stack([np.interp(z, line[:, 2], line[:, axis]) for line in grid.swapaxes(0, 1)])
        for axis in (0, 1)
    )
    return Offsets(np.maximum.accumulate(x, axis=1)[None], y[None], z[None])


def cut_waterlines(grid: Floats, z: Floats, intervals: int) -> Offsets:
    """The port side `grid` (up, along, 3) at the sorted heights `z` and at common stations.

    A waterline has no breadth where it breaks, as behind a bulb. Where the bottom hangs lower
    outboard, the half-breadth is that of the hull alone, without the water inboard of it.
    """
    aft, fore = grid[..., 0].min(), grid[..., 0].max()
    length = fore - aft
    cuts = np.maximum(z, grid[..., 2].min() + HAIR * length)
    level, start, end = _segments(grid, cuts)
    stations = aft + length * np.pad(crowded_fractions(intervals), 2, mode="edge")
    y = _half_breadths(level, start, end, stations, len(z))

    sterns, bows = _ends(level, start, end, len(z))
    transom = (sterns.imag > _THIN * length) & (cuts >= grid[0, 0, 2])
    fan = _LONGEST_FAN * length
    first_x = np.where(transom, sterns.real, -_reach(-sterns.real, fan))
    x = np.clip(stations, first_x[:, None], _reach(bows.real, fan)[:, None])

    # The two stations beyond each end move on to it, and close it straight across.
    rows = np.arange(len(z))
    first = np.maximum(np.searchsorted(stations, sterns.real, "right"), 3)
    last = np.minimum(np.searchsorted(stations, bows.real), len(stations) - 3)
    index = np.arange(len(stations))
    y = np.where(index < first[:, None], (transom * sterns.imag)[:, None], y)
    y[index >= last[:, None]] = 0
    x[rows, first - 1] = x[rows, first - 2] = sterns.real
    x[rows, last] = x[rows, last + 1] = bows.real
    y[rows, first - 1], y[rows, last] = sterns.imag, bows.imag
    return Offsets(np.maximum.accumulate(x, axis=1)[None], np.maximum(y, 0)[None], z[None])


def _segments(grid: Floats, z: Floats) -> tuple[Indices, Floats, Floats]:
    """Each piece of waterline in a cell: its level, and its start and end as x + iy.

    Pieces run forwards where the hull lies inboard of them. A cell's rim crosses a level upwards
    as often as downwards, so both lists of crossings pair off once they are sorted alike.
    """
    rows, columns = grid.shape[:2]
    plan, heights = (grid[..., 0] + 1j * grid[..., 1]).ravel(), grid[..., 2].ravel()
    below = np.searchsorted(z, heights)
    corners = np.arange(rows * columns).reshape(rows, columns)
    is_cell = np.zeros(rows * columns + columns, dtype=bool)
    is_cell[corners[:-1, :-1]] = True

    starts: list[tuple[Indices, Floats]] = []
    ends: list[tuple[Indices, Floats]] = []
    for tails, step, aside in ((corners[:-1], columns, 1), (corners[:, :-1], 1, columns)):
        tails = tails.ravel()
        low, high = below[tails], below[tails + step]
        edge, level = _expand(np.minimum(low, high), np.abs(high - low))
        tail = tails[edge]
        rise = heights[tail + step] - heights[tail]
        point = plan[tail] + (z[level] - heights[tail]) / rise * (plan[tail + step] - plan[tail])
        enters = (rise > 0) == (step == columns)
        for found, cell in ((starts, tail - aside * ~enters), (ends, tail - aside * enters)):
            kept = is_cell[cell]
            found.append(((cell * len(z) + level)[kept], point[kept]))

    def in_order(found: list[tuple[Indices, Floats]]) -> tuple[Indices, Floats]:
        keys, points = map(np.concatenate, zip(*found))
        order = np.argsort(keys, kind="stable")
        return keys[order], points[order]

    keys, start = in_order(starts)
    return keys % len(z), start, in_order(ends)[1]


def _half_breadths(
    level: Indices, start: Floats, end: Floats, stations: Floats, count: int
) -> Floats:
    """(levels, stations): the sum of the pieces that run forwards, less those that run aft."""
    first, last = np.searchsorted(stations, start.real), np.searchsorted(stations, end.real)
    piece, station = _expand(np.minimum(first, last), np.abs(last - first))
    origin, run = start[piece], (end - start)[piece]
    y = origin.imag + (stations[station] - origin.real) / run.real * run.imag
    cells = level[piece] * len(stations) + station
    return np.bincount(cells, y * np.sign(run.real), count * len(stations)).reshape(count, -1)


def _ends(level: Indices, start: Floats, end: Floats, count: int) -> tuple[Floats, Floats]:
    """Each level's aftmost and foremost point, as x + iy. Of a square end it is the corner."""
    order = np.argsort(level.astype(np.int16), kind="stable")
    groups = np.searchsorted(level[order], np.arange(count))
    # Complex numbers compare by their real parts first.
    sterns = np.minimum.reduceat((start - _LEAN * start.imag)[order], groups)
    bows = np.maximum.reduceat((end + _LEAN * end.imag)[order], groups)
    return sterns + _LEAN * sterns.imag, bows - _LEAN * bows.imag


def _reach(ends: Floats, fan: float) -> Floats:
    """How far forward each waterline runs on without breadth. The top one does not."""
    beside = np.pad(ends, 1, mode="edge")
    reach = np.maximum(ends, np.maximum(beside[:-2], beside[2:]) - fan)
    return np.append(reach[:-1], ends[-1])


def _expand(first: Indices, counts: Indices) -> tuple[Indices, Indices]:
    """For runs of whole numbers: each number's run, and the number."""
    owner = np.repeat(np.arange(len(first)), counts)
    return owner, np.arange(len(owner)) + (first + counts - np.cumsum(counts))[owner]

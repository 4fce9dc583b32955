"""Giving a yacht's mesh back the counter that was cut off it at the end of its waterline."""

from __future__ import annotations

import numpy as np

from ...analysis.panel.table import HullTable
from ...arrays import Floats
from ...geometry.mesh.orientation import mesh_hull
from ...geometry.offsets import Resolution

_OVERHANG = 0.16
"""Of the length, as on the parent of the Delft series."""
_INSETS = (0.002, 0.04)
"""Of the length, ahead of the cut: the two sections that give the counter its direction."""


def with_counter(triangles: Floats) -> Floats:
    """`triangles` (any, 3, 3), bow towards +x, with the keel and the deck edge carried straight
    on. The sections between them keep the shape of the last one.
    """
    shape = mesh_hull(triangles, "m", "+x")
    offsets = shape.offsets(shape.depth, Resolution(waterlines=160, stations=200))
    table = HullTable(offsets.x[0], offsets.y[0], offsets.z[0] - shape.depth)
    stations = offsets.x.min() + shape.length * np.array(_INSETS)
    last, before = (_even_points(y[2:-1], offsets.z[0]) for y in table.sections(stations))
    run = shape.length * (_INSETS[0] + _OVERHANG) * np.linspace(0, 1, 30)[:, None, None]
    slopes = (last - before) / np.ptp(stations)
    deck, keel = (last + run * slopes)[:, -1:, :1], (last + run * slopes)[:, :1, 1:]
    shares = (last - last[0]) / (last[-1] - last[0])
    across = np.concatenate([deck * shares[:, :1], keel + (shape.depth - keel) * shares[:, 1:]], 2)
    low = triangles.min(axis=(0, 1))
    x = np.broadcast_to(low[0] + shape.length * _INSETS[0] - run, across[..., :1].shape)
    port = np.concatenate([x, across + np.array([0, low[2]])], axis=-1)
    grid = np.concatenate([port[:, :0:-1] * [1, -1, 1], port], axis=1)
    corners = grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]
    added = [np.stack([corners[0], *corners[i : i + 2]], axis=2).reshape(-1, 3, 3) for i in (1, 2)]
    is_cut = triangles[..., 0].max(axis=1) < x.max()
    return np.concatenate([triangles[~is_cut], *added])


def _even_points(breadths: Floats, heights: Floats) -> Floats:
    """Half-breadths and heights (points, 2), evenly from the keel up."""
    keel = max(int(np.argmax(breadths > 0)) - 1, 0)
    line = np.column_stack([breadths, heights])[keel:]
    girth = np.append(0, np.cumsum(np.linalg.norm(np.diff(line, axis=0), axis=1)))
    return np.column_stack([np.interp(np.linspace(0, girth[-1], 60), girth, v) for v in line.T])

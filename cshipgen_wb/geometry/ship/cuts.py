"""Waterlines of a batch of ships, quickly and without jumps as their poles move.

Every column of these nets rises, so each meets a waterline once at most. A column that starts above
the waterline stands in for the end of it, on the profile.
"""

from __future__ import annotations

import numpy as np

from ...arrays import Floats
from ..offsets import Offsets, Resolution, interpolate_rows
from .arrangement import Planking
from .lofting import sampling

_HAIR = 1e-7
"""Of the height."""
_FIRST_CUT = 0.15
"""The lowest waterline is cut this far up to the next, so that a bottom which is all but flat
measures much as a flat one does."""


def sample_offsets(
    planking: Planking, poles: Floats, heights: Floats, resolution: Resolution
) -> Offsets:
    """The hulls with these `poles`, from the keel up to `heights` (hulls,) in metres."""
    columns = _columns(planking, poles, resolution)
    top = heights[:, None]
    even = top * resolution.levels(resolution.waterlines)
    z = np.sort(np.hstack([even, np.minimum(_own_levels(planking, poles), top)]), axis=1)
    x, y = _cut(columns, np.maximum(z, _FIRST_CUT * even[:, 1:2]))
    return Offsets(x, y, z)


def half_breadths(
    planking: Planking, poles: Floats, stations: Floats, heights: Floats, resolution: Resolution
) -> Floats:
    """(hulls, heights, stations), for stations and heights that are each (hulls, any)."""
    x, y = _cut(_columns(planking, poles, resolution), heights)
    at = stations[:, None]
    return interpolate_rows(at, x, y) * ((at >= x[..., :1]) & (at <= x[..., -1:]))


def _own_levels(planking: Planking, poles: Floats) -> Floats:
    """Where the breadth changes fastest: across the transom's bottom, and at a chine amidships."""
    below_bilge, bilge_top = planking.transom_bilge
    foot = poles[:, :1, 0, 2] + np.array([-1e-4, 1e-4]) * poles[:, -1:, 0, 2]
    transom = poles[:, [below_bilge, bilge_top - 1], 0, 2]
    bilge = poles[:, planking.bilge[0] + (not planking.has_chine), planking.run, 2]
    return np.maximum(np.column_stack([foot, transom, bilge]), 0)


def _columns(planking: Planking, poles: Floats, resolution: Resolution) -> Floats:
    """x, y and z of points on the surface; (3, hulls, along, up)."""
    spans = (len(np.unique(knots)) - 1 for knots in (planking.row_knots, planking.column_knots))
    wanted = 1.3 * resolution.waterlines, 2.3 * resolution.stations
    up, along = sampling(planking, *(max(round(n / span), 2) for n, span in zip(wanted, spans)))
    return along @ (poles.transpose(3, 0, 2, 1) @ up.T)


def _cut(columns: Floats, levels: Floats) -> tuple[Floats, Floats]:
    """x and y (hulls, levels, along) of the waterlines at `levels` (hulls, any)."""
    x, y, z = columns
    feet = z[..., 0]
    levels = np.maximum(levels, feet.min(axis=1, keepdims=True) + _HAIR * z[:, :1, -1])
    cut_x, cut_y = at_levels(np.maximum.accumulate(z, axis=-1), levels[:, None], x, y)

    ends = []
    for order in (1, -1):
        lowest_yet = np.minimum.accumulate(feet[:, ::order], axis=1)
        (end,) = at_levels(-lowest_yet, -levels, x[:, ::order, 0])
        ends.append((lowest_yet[:, ::order, None] > levels[:, None], end[:, None]))
    (astern, stern), (ahead, stem) = ends
    cut_x = np.where(astern, stern, np.where(ahead, stem, cut_x))
    cut_y = np.where(astern | ahead, 0, cut_y)
    cut_x, cut_y = (np.ascontiguousarray(values.swapaxes(1, 2)) for values in (cut_x, cut_y))
    return np.maximum.accumulate(cut_x, axis=-1), cut_y


def at_levels(z: Floats, levels: Floats, *values: Floats) -> list[Floats]:
    """Each of `values`, known at heights `z` that rise along the last axis, at `levels`."""
    # Each line is laid above the last, so that one search serves them all.
    starts = np.arange(z[..., 0].size).reshape(*z.shape[:-1], 1) * (4 * np.abs(z).max())
    at, known = np.clip(levels, z[..., :1], z[..., -1:]) + starts, (z + starts).ravel()
    return [np.interp(at, known, line.ravel()) for line in values]

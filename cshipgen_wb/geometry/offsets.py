"""Hulls as stacks of waterlines: what the analysis measures, whatever the hull came from."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats

_ABOVE_WATER = 0.4
"""Of the waterlines, where they reach above the water."""


@dataclass(frozen=True)
class Offsets:
    """The port side of a batch of hulls, in metres: x forward from mid-length, z up from the keel.

    Each waterline is a polyline from its aft end to its forward end, and points with the same index
    on neighbouring waterlines are joined by the shell. A waterline that starts with y > 0 starts at
    a transom. Two waterlines at the same height bound a ledge.
    """

    x: Floats
    """(hulls, waterlines, points), not decreasing along a waterline."""
    y: Floats
    """(hulls, waterlines, points)."""
    z: Floats
    """(hulls, waterlines), not decreasing."""

    def half_breadths(self, stations: Floats) -> Floats:
        """Half-breadths at `stations`, 0 outside the hull; (hulls, waterlines, stations)."""
        points = self.x.shape[-1]
        rows = zip(self.x.reshape(-1, points), self.y.reshape(-1, points))
        table = np.array([np.interp(stations, x, y, left=0, right=0) for x, y in rows])
        return table.reshape(*self.z.shape, len(stations))

    def reach(self, direction: int) -> Floats:
        """How far each waterline reaches forwards (1) or aft (-1); (hulls, waterlines).

        A waterline may run on without breadth, and that part does not count.
        """
        x, solid = self.x[..., ::direction] * direction, self.y[..., ::direction] > 0
        last = x.shape[-1] - 1
        beyond = np.minimum(last + 1 - solid[..., ::-1].argmax(axis=-1), last)
        return np.take_along_axis(x, beyond[..., None], axis=-1)[..., 0]

    def grid(self) -> Floats:
        """The first hull as points (waterlines, points, 3)."""
        return np.stack(np.broadcast_arrays(self.x[0], self.y[0], self.z[0, :, None]), axis=-1)


@dataclass(frozen=True)
class Resolution:
    """How finely a hull is sampled. Waterlines at its creases come on top of `waterlines`."""

    waterlines: int
    stations: int
    """Intervals along the entrance, and along the run."""
    water: float = 1.0
    """The share of the height at which a net's waterlines crowd, as they do at the keel."""

    def levels(self, intervals: int) -> Floats:
        """`intervals` + 1 shares of the height, from 0 to 1."""
        if self.water >= 1:
            return crowded_fractions(intervals)
        above = round(_ABOVE_WATER * intervals)
        topsides = self.water + (1 - self.water) * np.linspace(0, 1, above + 1)[1:] ** 2
        return np.append(self.water * crowded_fractions(intervals - above), topsides)


ROUGH = Resolution(waterlines=14, stations=16)
"""For the derivatives that steer a search."""
FAST = Resolution(waterlines=48, stations=36)
"""For the values that a search compares, and for training labels."""
FINE = Resolution(waterlines=200, stations=120)
"""For every figure that is shown."""


def crowded_fractions(intervals: int) -> Floats:
    """`intervals` + 1 fractions from 0 to 1, closer together at both ends."""
    return (1 - np.cos(np.linspace(0, np.pi, intervals + 1))) / 2


def interpolate_rows(at: Floats, known: Floats, values: Floats) -> Floats:
    """`np.interp` along the last axis, for all rows at once. The other axes are broadcast."""
    rows = np.broadcast_shapes(at.shape[:-1], known.shape[:-1], values.shape[:-1])
    first, span = known[..., :1], known[..., -1:] - known[..., :1] + 1e-300
    # Each row is scaled to 0 to 1 and laid after the last, so that one search serves them all.
    starts = 2.0 * np.arange(np.prod(rows)).reshape(*rows, 1)
    at, known = (np.fmin(np.fmax((x - first) / span, 0), 1) + starts for x in (at, known))
    return np.interp(at, known.ravel(), np.broadcast_to(values, known.shape).ravel())

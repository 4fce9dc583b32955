"""A hull's half-breadths at any station and height.

Lengths are in waterline lengths at rest, and z is up from the waterline at rest.
"""

from __future__ import annotations

from functools import cached_property

import numpy as np

from ...arrays import Floats
from ...geometry.offsets import Offsets, crowded_fractions, interpolate_rows

THIN = 5e-5
"""A half-breadth below this is no hull."""
_SAMPLES = 1200
_FAR = 1.0
_BLUNT_END = 0.001
"""A waterline that ends with less half-breadth only grazes a flat counter, and is no transom."""
_CAMBER = 0.001
"""A transom keeps its breadth so far forward, or a station that grazes it would be notched."""
_OVER_NECK = 3.0
"""A transom is at most so many times as wide as any end above it, which leaves out a blunt skeg."""
_FLAT_RISE, _FLAT_BREADTH, _NEAR_WATER = 0.003, 0.04, 0.02
"""A counter is flat where it is so wide, so far above its keel, and the keel is so near z = 0."""
_BEND = 1.5
"""How much steeper the keel may get from one waterline to the next."""


class HullTable:
    """From waterlines: `x` and `y` (..., waterlines, points), and `z` (..., waterlines).

    The leading axis, if there is one, is that of a batch of hulls. Above the waterline at rest the
    sides never lean inwards, so that a wave meets flare and counters but never closes over a deck.
    Above the last waterline they go on upright.
    """

    def __init__(self, x: Floats, y: Floats, z: Floats) -> None:
        self.x, self.y = x, y
        # Two waterlines of a ledge must differ in height to be told apart.
        z = z + 1e-10 * np.arange(z.shape[-1])
        ends = z[..., :1] - _FAR, z[..., :1] - 1e-10, z, z[..., -1:] + _FAR
        self.z = np.concatenate(ends, axis=-1)
        """(..., heights): the waterlines', with two below them and one above."""
        blunt = y[..., 0] * np.clip(y[..., 0] / _BLUNT_END - 1, 0, 1)
        is_under = np.concatenate([z[..., :1], z[..., :-1]], axis=-1) < -1e-7
        above = np.minimum.accumulate(np.where(is_under, blunt, np.inf)[..., ::-1], axis=-1)
        self._transom = np.minimum(blunt, _OVER_NECK * above[..., ::-1])

    @classmethod
    def of(cls, hulls: Offsets) -> HullTable:
        """Of the first of the `hulls` alone."""
        return cls(hulls.x[0], hulls.y[0], hulls.z[0])

    def sections(self, x: Floats) -> Floats:
        """Half-breadths (..., stations, heights) at `x`. A raked transom is drawn out aft."""
        at = x[..., None, :]
        table = np.zeros((*self.z.shape, x.shape[-1]))
        run = at - self.x[..., :1]
        inside = interpolate_rows(at, self.x, self.y) * ((run >= 0) & (at <= self.x[..., -1:]))
        drawn_out = self._transom[..., None] * np.clip(2 - run / _CAMBER, 0, 1)
        table[..., 2:-1, :] = np.maximum(inside, drawn_out)
        table = np.ascontiguousarray(table.swapaxes(-1, -2))
        table[..., -1] = table[..., -2]
        return self._flared(table)

    @cached_property
    def stations(self) -> Floats:
        """Of a single hull, from end to end."""
        aft, fore = self.x.min() - 1e-6, self.x.max() + 1e-6
        return aft + (fore - aft) * crowded_fractions(_SAMPLES)

    @cached_property
    def breadths(self) -> Floats:
        """The `sections` (stations, heights) at `stations`."""
        return self.sections(self.stations)

    @cached_property
    def ends(self) -> Floats:
        """(2, heights) the x of each waterline's stern and bow, of a single hull.

        `breadths` cannot tell: between two waterlines, they reach as far as the longer one.
        """
        bows = Offsets(self.x, self.y - THIN, self.z[2:-1]).reach(1)
        reach = np.pad([-self.x[:, 0], bows], ((0, 0), (2, 1)), mode="edge")
        return self._flared(reach) * [[-1], [1]]

    @cached_property
    def keel(self) -> Floats:
        """(stations,) of a single hull: the height from which each section is whole upwards.

        It is far below where there is no section at all.
        """
        empty = self.breadths <= THIN
        highest = len(self.z) - 1 - empty[:, ::-1].argmax(axis=1)
        heights = self.heights(self.stations, self.breadths)[np.arange(len(empty)), highest]
        return np.where(empty[:, -1], self.z[0], heights)

    @cached_property
    def flatness(self) -> float:
        """From 0 to 1, of a single hull: how far it has a wide, flat counter near the water."""
        x, keel = self.stations, self.keel
        wide = np.minimum(self.at_heights(self.breadths, keel + _FLAT_RISE) / _FLAT_BREADTH, 1)
        weights = np.gradient(x) * np.exp(-((keel / _NEAR_WATER) ** 2)) * np.clip(-4 * x - 1, 0, 1)
        return float(wide**2 @ weights / (weights.sum() + 1e-4))

    def within(self, depth: float, immersion: Floats) -> slice:
        """The few heights that are somewhere between the water at `immersion` and `depth` below."""
        first, last = np.searchsorted(self.z, [immersion.min() - depth, immersion.max()])
        return slice(max(first - 1, 0), last + 1)

    def heights(self, x: Floats, breadths: Floats) -> Floats:
        """(..., stations, heights) for the `breadths` at `x`, with the keel at its own height.

        A flat counter would otherwise climb in steps, from one waterline to the next.
        """
        first = (self.y[..., 1:] > THIN).argmax(axis=-1)[..., None]
        starts = np.take_along_axis(self.x, first, axis=-1)[..., 0]
        runs, rises = -np.diff(starts), np.diff(self.z[..., 2:-1])
        slopes = np.where(runs > 0, rises / np.maximum(runs, 1e-12), 0)
        # The last run may be cut short by a transom, so the keel is no steeper than just ahead.
        below = np.where(runs > 0, slopes, np.inf)
        slopes[..., 1:] = np.minimum(slopes[..., 1:], _BEND * below[..., :-1])
        risen = (starts[..., None, :-1] - x[..., None]) * slopes[..., None, :]
        z = np.repeat(self.z[..., None, :], x.shape[-1], axis=-2)
        z[..., 2:-2] += np.clip(risen, 0, 0.999 * rises[..., None, :]) * (
            breadths[..., 2:-2] <= THIN
        )
        return z

    def girths(self, breadths: Floats) -> Floats:
        """The length of shell from the keel up, for `breadths` (..., stations, heights)."""
        solid = np.minimum((breadths[..., 1:] + breadths[..., :-1]) / THIN, 1)
        steps = np.sqrt(np.diff(breadths) ** 2 + np.diff(self.z)[..., None, :] ** 2)
        girths = np.zeros_like(breadths)
        np.cumsum(steps * solid, axis=-1, out=girths[..., 1:])
        return girths

    def at_heights(self, table: Floats, heights: Floats) -> Floats:
        """One value from each row of `table` (..., stations, heights)."""
        count = self.z.shape[-1]
        place = interpolate_rows(heights, self.z, np.arange(count, dtype=float))[..., None]
        lower = np.minimum(place.astype(int), count - 2)
        under, over = (np.take_along_axis(table, lower + step, -1) for step in (0, 1))
        return (under + (place - lower) * (over - under))[..., 0]

    def _flared(self, table: Floats) -> Floats:
        """`table` (..., any, heights), with no row falling above the waterline at rest."""
        at_rest = self.at_heights(table, np.zeros(table.shape[:-1]))[..., None]
        above = self.z[..., None, :] >= 0
        flared = np.maximum.accumulate(np.where(above, table, at_rest), axis=-1)
        return np.where(above, flared, table)


def cut_at(hulls: Offsets, height: float) -> Offsets:
    """The `hulls` up to `height`, or up to their last waterlines if those are lower."""
    z, each = hulls.z, np.arange(len(hulls.z))
    upper = np.clip((z < height).sum(axis=1), 1, z.shape[1] - 1)
    low, high = z[each, upper - 1], z[each, upper]
    share = np.clip((height - low) / (high - low + 1e-300), 0, 1)
    kept = np.arange(upper.max() + 1) < upper[:, None]

    def cut(values: Floats) -> Floats:
        under, over = values[each, upper - 1], values[each, upper]
        top = under + share[:, None] * (over - under)
        return np.where(kept[..., None], values[:, : kept.shape[1]], top[:, None])

    return Offsets(cut(hulls.x), cut(hulls.y), cut(z[..., None])[..., 0])

"""A hull's sections under the wave, and the panel corners around them.

Arrays may have a leading axis for a batch of hulls. Heights are from the wave at each station.
"""

from __future__ import annotations

from functools import cached_property

import numpy as np
from scipy.integrate import trapezoid

from ...arrays import Floats
from ...geometry.offsets import interpolate_rows
from .table import THIN, HullTable

_APPENDAGE = 0.005
"""The half-breadth up to which a part of the open end is a rudder or skeg, and not transom."""
_BLADE, _BLADE_SHARE = 5e-4, 0.02
"""The half-breadth from which a part of a section counts in full for its height. On a very thin
hull it is that share of the greatest."""
_STEEPEST_PROFILE = 0.8
_LEAST_DEPTH = 2e-4
_CROWDING = 0.3
"""How much smaller than the mean the panels at the top of a section are."""


class Sections:
    """At the stations `x` of a `table`, under water to `immersion` above the waterline at rest.

    The wave meets the stem at the share `stem` of the way from the first station to the last.
    """

    def __init__(self, table: HullTable, x: Floats, immersion: Floats, stem: float) -> None:
        self._table, self.x, self._immersion, self.stem = table, x, immersion, stem
        self._breadths = table.sections(x)
        z = table.heights(x, self._breadths) - immersion[..., None]
        at_wave = table.at_heights(self._breadths, immersion)[..., None]
        self._y, self._z = np.where(z < 0, self._breadths, at_wave), np.minimum(z, 0)

    def corners(self, rows: int) -> Floats:
        """Points (..., rows + 1, stations, 3), from the keel up to the wave."""
        y, z = _girth_points(self._y, np.clip(self._z, *self._profile()), rows)
        y[..., -1, :] = THIN / 10
        return np.stack(np.broadcast_arrays(self.x[..., None], y, z), axis=-1).swapaxes(-2, -3)

    @cached_property
    def opening(self) -> Floats:
        """(2, ..., buttocks) y across the first station, and how far that reaches down."""
        breadths, z = self._y[..., 0, :], self._z[..., 0, :]
        narrowest = np.minimum.accumulate(breadths[..., ::-1], axis=-1)[..., ::-1]
        narrowest = narrowest + 1e-10 * np.arange(z.shape[-1])
        y = breadths[..., -1:] * np.linspace(0, 1, 60)
        depths = -interpolate_rows(np.maximum(y, _APPENDAGE), narrowest, z)
        # A stern that widens from a point becomes a transom by degrees.
        share = np.clip(breadths[..., -1:] / _APPENDAGE - 1, 0, 1)
        return np.array([y, depths * share**2 * (3 - 2 * share)])

    def added_girths(self) -> Floats:
        """(..., stations) the shell of one side that is wet beyond that at rest."""
        table, girths = self._table, self._table.girths(self._breadths)
        at_rest = table.at_heights(girths, np.zeros_like(self._immersion))
        return table.at_heights(girths, self._immersion) - at_rest

    def _profile(self) -> tuple[Floats, Floats]:
        """The heights (..., stations, 1) between which each section is panelled.

        Where the hull's profile steps, as over a bulb or behind a skeg, panels would twist and
        overlap. They run on along the centreplane instead, as a fin that disturbs no flow.
        """
        blade = np.minimum(_BLADE, _BLADE_SHARE * self._y.max(axis=(-2, -1), keepdims=True))
        solid, steps = np.minimum(self._y / blade, 1), np.diff(self._z)
        from_below = np.maximum.accumulate(solid, axis=-1)[..., 1:]
        from_above = np.maximum.accumulate(solid[..., ::-1], axis=-1)[..., :0:-1]
        low, high = -(from_below * steps).sum(axis=-1), -((1 - from_above) * steps).sum(axis=-1)
        slack = _STEEPEST_PROFILE * np.abs(self.x[..., None] - self.x[..., None, :])
        low = np.minimum((low[..., None, :] + slack).min(axis=-1), -_LEAST_DEPTH)
        high = np.maximum((high[..., None, :] - slack).max(axis=-1), low + _LEAST_DEPTH)
        # From the stem itself too, or the fin over a bulb would jump as the stem passes a station.
        ahead = self.x - (1 - self.stem) * self.x[..., :1] - self.stem * self.x[..., -1:]
        high = np.maximum(high, -_STEEPEST_PROFILE * np.maximum(ahead, 0))
        return low[..., None], high[..., None]


def _girth_points(y: Floats, z: Floats, rows: int) -> Floats:
    """Half-breadths and heights (2, ..., rows + 1) that enclose each section's exact area."""
    girth = np.zeros_like(y)
    # Breadth counts for less than height, since a flat bottom makes few waves.
    np.cumsum(np.sqrt(0.64 * np.diff(y) ** 2 + np.diff(z) ** 2), axis=-1, out=girth[..., 1:])
    even, lengths = np.linspace(0, 1, rows + 1), girth[..., -1:]
    marks = lengths * (even + _CROWDING * even * (1 - even))
    points = interpolate_rows(marks, girth, np.array([y, z]))

    # Chords cut the corners off a section; moving the points outwards gives that area back.
    tangents = np.gradient(points, axis=-1)
    outwards = np.array([tangents[1], -tangents[0]])
    outwards *= np.minimum(np.minimum(points[0], -points[1]) / (lengths / rows), 1)
    area = trapezoid(*points)
    gain = np.maximum((trapezoid(*(points + 1e-3 * outwards)) - area) / 1e-3, 1e-30)
    points += outwards * np.clip((trapezoid(y, z) - area) / gain, -0.15, 0.15)[..., None]
    points[0] = np.maximum(points[0], THIN / 10)
    return points

"""The part of a hull that is under the waves at one attitude, and its panels.

Lengths are in waterline lengths at rest, and z is up from the still water. Trim is small, so it
shears the hull: stations stay upright.
"""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from ...arrays import Floats
from .displacement import Layer
from .result import PanelError
from .sections import Sections
from .table import THIN, HullTable

_STEEPEST_RUN = 1.0
"""The flow leaves a waterline that closes more steeply than this, as it leaves a transom."""
_RUN_SPREAD = 0.02
"""That slope grows by 1 in this distance from the end. The place where the flow leaves then moves
smoothly with the shape, even along a straight waterline."""
_LAYER = 0.02
"""The hull must close as steeply over this depth. A film on a flat counter does not count."""
_STERN_LAG = 0.45
"""Under a flat counter the stern would otherwise swing from wet to dry and back with each step."""
_TAIL = 0.02
"""Of the greatest breadth. A narrower tail would move in steps, from one waterline to the next."""
_CLEARANCE = 0.002
"""The hull ends about this far ahead of a transom's corner, so that no panel lies on its face."""
_END_CROWDING = 0.72
"""How much shorter than the mean the panels at the ends of the hull are."""
_SHALLOWS = 1.5
"""The free surface is laid over a bulb only as far as the water is this many times as narrow as it
is deep."""


@dataclass(frozen=True, eq=False)
class Running:
    """How a hull lies in its own waves."""

    sinkage: float = 0.0
    """Downwards, at x = 0."""
    trim: float = 0.0
    """Radians, by the stern."""
    profile: Floats = field(default_factory=lambda: np.zeros((2, 1)))
    """(2, points) x, increasing, and the height of the wave along the hull."""
    layer: Layer = field(default_factory=Layer)

    def drop(self, x: Floats) -> Floats:
        """How far the hull is below its place at rest."""
        return self.sinkage - self.trim * x

    def wave(self, x: Floats) -> Floats:
        return np.interp(x, *self.profile)

    def immersion(self, x: Floats) -> Floats:
        """How far the water stands above the waterline at rest."""
        return self.drop(x) + self.wave(x)


class WettedHull:
    """From `stern`, where it is open, to `nose`, the foremost point under water."""

    def __init__(self, table: HullTable, running: Running, last_stern: float | None = None) -> None:
        """The stern stays part of the way back towards the `last_stern`, if one is given."""
        self.table, self.running = table, running
        x = table.stations
        immersion = running.immersion(x)
        self._breadths = table.at_heights(table.breadths, immersion)
        afloat = self._breadths > THIN
        if np.gradient(x) @ afloat < 0.1 * (x[-1] - x[0]):
            raise PanelError("The hull has almost no waterline at this draft.")
        # Only the waterlines near the surface matter, and they are few.
        lowest = immersion.min() - max(_LAYER, table.y.max() / _SHALLOWS)
        first, last = np.searchsorted(table.z, [lowest, immersion.max()])
        near = slice(max(first - 1, 0), last + 1)
        breadths, depths = table.breadths[:, near], immersion[:, None] - table.z[near]
        under = np.where(depths > 0, breadths, 0)
        sterns, bows = table.ends
        self.nose = _last_zero(x, np.interp(immersion, table.z, np.maximum.accumulate(bows)) - x)
        self._stem = _last_zero(x, np.interp(immersion, table.z, bows) - x)
        shares = -np.diff(np.clip(depths / _LAYER, 0, 1))
        solid = breadths * _ahead(x, sterns[near, None]).T
        layer = ((solid[:, 1:] + solid[:, :-1]) * shares).sum(axis=1) / 2
        inside = _ahead(x, np.interp(immersion, table.z, sterns))
        self.stern = float(min(_separation(x, self._breadths, inside), _separation(x, layer)))
        if last_stern is not None:
            self.stern += _STERN_LAG * (last_stern - self.stern)
        self._shore = np.maximum((under - _SHALLOWS * np.abs(depths)).max(axis=1), self._breadths)

    def waterline(self, x: Floats) -> Floats:
        """Half-breadths at the surface. Aft of the stern they stay as they are there."""
        return np.interp(np.maximum(x, self.stern), self.table.stations, self._breadths)

    def shore(self, x: Floats) -> Floats:
        """The same where the free surface begins, which is clear of any shallow bulb."""
        return np.interp(np.maximum(x, self.stern), self.table.stations, self._shore)

    def sections(self, intervals: int) -> Sections:
        x = self.stern + (self.nose - self.stern) * crowded(intervals, _END_CROWDING)
        stem = (self._stem - self.stern) / (self.nose - self.stern)
        return Sections(self.table, x, self.running.immersion(x), stem)


def crowded(intervals: int, crowding: float) -> Floats:
    """Fractions from 0 to 1 whose steps at both ends are `crowding` less than the mean."""
    even = np.linspace(0, 1, intervals + 1)
    return even - crowding * np.sin(2 * np.pi * even) / (2 * np.pi)


def _ahead(x: Floats, ends: Floats) -> Floats:
    """(..., stations) the share of the length around each of `x` that lies ahead of its end."""
    return np.clip((x - ends) / np.gradient(x) + 0.5, 0, 1)


def _last_zero(x: Floats, values: Floats) -> float:
    """Where the `values` at `x` fall below 0 for the last time."""
    last = np.flatnonzero(values > 0)[-1]
    return float(np.interp(0, -values[last : last + 2], x[last : last + 2]))


def _separation(x: Floats, breadths: Floats, inside: Floats | float = 1.0) -> Floats:
    """Where the flow leaves each waterline (..., points)."""
    breadths = np.maximum(breadths - _TAIL * breadths.max(axis=-1, keepdims=True), 0)
    shares = inside * np.gradient(x, axis=-1) * np.minimum(breadths / (10 * THIN), 1)

    def peak(values: Floats, width: float) -> Floats:
        highest = np.where(shares > 0, values, -np.inf).max(axis=-1, keepdims=True)
        weights = shares * np.exp((values - highest).clip(max=0) / width)
        return np.average(x, -1, weights)

    run = np.maximum(x - peak(-x, _CLEARANCE / 4)[..., None], 0)
    return peak(breadths - _STEEPEST_RUN * run - run**2 / (2 * _RUN_SPREAD), _CLEARANCE / 2)

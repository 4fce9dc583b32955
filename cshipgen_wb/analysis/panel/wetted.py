"""The part of a hull that is under the waves at one attitude, and its panels.

Lengths are in waterline lengths at rest, and z is up from the still water. Trim is small, so it
shears the hull: stations stay upright.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace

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
_WAVE_RELAXATION, _LAYER_RELAXATION = 0.6, 0.4
"""In whole steps, a flat counter would be wide and narrow by turns, and its flow would separate and
attach."""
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
    film: float = 4e-4
    """Water clings to a counter at least this deep, as far aft as the stern. The breadth of a flat
    one would otherwise swing from nothing to its full size with the least change of the wave."""

    def eased(self, last: Running) -> Running:
        """With the wave and the layer only part of the way here from the `last`."""
        x, heights = self.profile
        heights = _WAVE_RELAXATION * heights + (1 - _WAVE_RELAXATION) * last.wave(x)
        layer = last.layer.towards(self.layer, _LAYER_RELAXATION)
        return replace(self, profile=np.array([x, heights]), layer=layer)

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

    def __init__(
        self, table: HullTable, running: Running, last_stern: float = 0.0, lag: float = 0.0
    ) -> None:
        """The stern stays the share `lag` of the way back towards the `last_stern`."""
        x, immersion = table.stations, running.immersion(table.stations)
        if np.gradient(x) @ (immersion > table.keel) < 0.1 * (x[-1] - x[0]):
            raise PanelError("The hull has almost no waterline at this draft.")
        film = _positive(table.keel + running.film - immersion, running.film) * (x < 0)
        self.stern = lag * last_stern + (1 - lag) * _stern(table, running, immersion + film)
        film = np.interp(np.maximum(x, self.stern), x, film)
        immersion = immersion + film
        self.table = table
        self.running = replace(running, profile=np.array([x, running.wave(x) + film]))

        bows = table.ends[1]
        self.nose = _last_zero(x, np.interp(immersion, table.z, np.maximum.accumulate(bows)) - x)
        self._stem = _last_zero(x, np.interp(immersion, table.z, bows) - x)
        self._breadths = table.at_heights(table.breadths, immersion)
        near = _within(table.y.max() / _SHALLOWS, table, immersion)
        breadths, depths = table.breadths[:, near], immersion[:, None] - table.z[near]
        shallows = np.where(depths > 0, breadths, 0) - _SHALLOWS * np.abs(depths)
        self._shore = np.maximum(shallows.max(axis=1), self._breadths)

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


def _within(depth: float, table: HullTable, immersion: Floats) -> slice:
    """The few waterlines that are somewhere between the surface and this `depth` below it."""
    first, last = np.searchsorted(table.z, [immersion.min() - depth, immersion.max()])
    return slice(max(first - 1, 0), last + 1)


def _stern(table: HullTable, running: Running, immersion: Floats) -> float:
    """Where the flow leaves a hull that is wet up to `immersion` (stations,), film and all."""
    x, sterns = table.stations, table.ends[0]
    # Summed along the profile, since a wave may run beside a counter and cross it more than once.
    profile = np.maximum.accumulate(sterns[::-1])[::-1]
    depths = running.immersion(profile) - table.z
    low, high = np.minimum(depths[1:], depths[:-1]), np.maximum(depths[1:], depths[:-1]) + 1e-9
    wet = (_positive(high, running.film) - _positive(low, running.film)) / (high - low)
    end = profile[0] + np.diff(profile) @ wet
    breadths = table.at_heights(table.breadths, immersion)
    immersion = np.interp(np.maximum(x, end), x, immersion)

    near = _within(_LAYER, table, immersion)
    shares = -np.diff(np.clip((immersion[:, None] - table.z[near]) / _LAYER, 0, 1))
    solid = table.breadths[:, near] * _ahead(x, sterns[near, None]).T
    layer = ((solid[:, 1:] + solid[:, :-1]) * shares).sum(axis=1) / 2
    return float(min(_separation(x, breadths, _ahead(x, end)), _separation(x, layer)))


def _positive(values: Floats, rounding: float) -> Floats:
    """The `values`, or 0 for those below 0, with the corner rounded off."""
    return rounding / 2 * np.logaddexp(0, 2 * values / rounding)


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

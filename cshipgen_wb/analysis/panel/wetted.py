"""The part of a hull that is under the waves at one attitude, in the units of `Running`."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ...arrays import Floats
from .running import Running
from .sections import Sections
from .stern import film_heights, stern_of
from .table import HullTable

_END_CROWDING = 0.72
"""How much shorter than the mean the panels at the ends of the hull are."""
_SHALLOWS = 1.5
"""The free surface is laid over a bulb only as far as the water is this many times as narrow as it
is deep."""


class WettedHull:
    """From `stern`, where it is open, to `nose`, the foremost point under water."""

    def __init__(self, table: HullTable, running: Running, stern: float | None = None) -> None:
        """By default the `stern` is where the flow leaves the hull in this very wave."""
        x = table.stations
        self.stern = stern_of(table, running) if stern is None else stern
        film = np.interp(np.maximum(x, self.stern), x, film_heights(table, running))
        immersion = running.immersion(x) + film
        self.table = table
        self.running = replace(running, profile=np.array([x, running.wave(x) + film]))

        bows = table.ends[1]
        self.nose = _last_zero(x, np.interp(immersion, table.z, np.maximum.accumulate(bows)) - x)
        self._stem = _last_zero(x, np.interp(immersion, table.z, bows) - x)
        self._breadths = table.at_heights(table.breadths, immersion)
        near = table.within(table.y.max() / _SHALLOWS, immersion)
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


def _last_zero(x: Floats, values: Floats) -> float:
    """Where the `values` at `x` fall below 0 for the last time."""
    last = np.flatnonzero(values > 0)[-1]
    return float(np.interp(0, -values[last : last + 2], x[last : last + 2]))

"""Where the flow leaves a hull: at its transom, on its counter, or where its waterline closes."""

from __future__ import annotations

import numpy as np

from ...arrays import Floats
from .result import PanelError
from .running import Running
from .table import THIN, HullTable

_STEEPEST_RUN = 1.0
"""The flow leaves a waterline that closes more steeply than this, as it leaves a transom."""
_RUN_SPREAD = 0.02
"""That slope grows by 1 in this distance from the end. The place where the flow leaves then moves
smoothly with the shape, even along a straight waterline."""
_LAYER = 0.02
"""The hull must close as steeply over this depth. A film on a flat counter does not count."""
_TAIL = 0.02
"""Of the greatest breadth. A narrower tail would move in steps, from one waterline to the next."""
_CLEARANCE = 0.002
"""The hull ends about this far ahead of a transom's corner, so that no panel lies on its face."""


def film_heights(table: HullTable, running: Running) -> Floats:
    """(stations,) how far the water that clings to a counter stands above the wave."""
    x = table.stations
    return _positive(table.keel + running.film - running.immersion(x), running.film) * (x < 0)


def stern_of(table: HullTable, running: Running) -> float:
    """Raises `PanelError` if the hull is almost out of the water."""
    x, immersion = table.stations, running.immersion(table.stations)
    if np.gradient(x) @ (immersion > table.keel) < 0.1 * (x[-1] - x[0]):
        raise PanelError("The hull has almost no waterline at this draft.")
    end, immersion = _wetted_end(table, running), immersion + film_heights(table, running)
    breadths = table.at_heights(table.breadths, immersion)
    immersion = np.interp(np.maximum(x, end), x, immersion)
    near = table.within(_LAYER, immersion)
    shares = -np.diff(np.clip((immersion[:, None] - table.z[near]) / _LAYER, 0, 1))
    solid = table.breadths[:, near] * _ahead(x, table.ends[0, near, None]).T
    layer = ((solid[:, 1:] + solid[:, :-1]) * shares).sum(axis=1) / 2
    return min(_separation(x, breadths, _ahead(x, end)), _separation(x, layer))


def _wetted_end(table: HullTable, running: Running) -> Floats:
    """Summed along the profile, since a wave may run beside a counter and cross it many times."""
    profile = np.maximum.accumulate(table.ends[0, ::-1])[::-1]
    depths = running.immersion(profile) - table.z
    low, high = np.minimum(depths[1:], depths[:-1]), np.maximum(depths[1:], depths[:-1]) + 1e-9
    wet = (_positive(high, running.film) - _positive(low, running.film)) / (high - low)
    return profile[0] + np.diff(profile) @ wet


def _positive(values: Floats, rounding: float) -> Floats:
    """The `values`, or 0 for those below 0, with the corner rounded off."""
    return rounding / 2 * np.logaddexp(0, 2 * values / rounding)


def _ahead(x: Floats, ends: Floats) -> Floats:
    """(..., stations) the share of the length around each of `x` that lies ahead of its end."""
    return np.clip((x - ends) / np.gradient(x) + 0.5, 0, 1)


def _separation(x: Floats, breadths: Floats, inside: Floats | float = 1.0) -> float:
    """Where the flow leaves the waterline that has these `breadths` at `x`."""
    breadths = np.maximum(breadths - _TAIL * breadths.max(), 0)
    shares = inside * np.gradient(x) * np.minimum(breadths / (10 * THIN), 1)

    def peak(values: Floats, width: float) -> float:
        highest = np.where(shares > 0, values, -np.inf).max()
        weights = shares * np.exp((values - highest).clip(max=0) / width)
        return float(np.average(x, weights=weights))

    run = np.maximum(x - peak(-x, _CLEARANCE / 4), 0)
    return peak(breadths - _STEEPEST_RUN * run - run**2 / (2 * _RUN_SPREAD), _CLEARANCE / 2)

"""The parameters that a brief settles: what suits the vessel's type and size is not searched."""

from __future__ import annotations

import numpy as np

from ...brief.brief import Brief
from ...brief.requirements.base import SHORTEST_SHIP
from ...geometry.ship.arrangement import Arrangement

_DECK_HEIGHT = 2.5
"""Metres, of a forecastle."""
_FLAT_BOTTOMED = 55.0
"""Metres. A longer ship with a skeg has no rise of floor, and so docks on a plain bed of blocks.
Its transom is upright, which gives all of its length to the water."""
_LONG_FORECASTLES = {"supply vessel": 36.0, "trawler": 32.0, "tug": 0.0, "ferry": 0.0}
"""Per cent of the length; 0 for none."""


def settled_values(brief: Brief, arrangement: Arrangement) -> dict[str, float]:
    """By name, in the parameters' units. Those that are left out keep their usual values."""
    values = {}
    if brief.propeller_diameter:
        values["propeller_diameter"] = 100 * brief.propeller_diameter / brief.limits("draft")[0]
    if brief.bow_bulb is not None:
        values["bulb"] = float(brief.bow_bulb)
    if not arrangement.planking.skeg:
        return values | _boat(brief, arrangement)
    if brief.length >= _FLAT_BOTTOMED:
        values |= {"rise_of_floor": 0.0, "stern_rake": 0.0}
    return _ship(brief) | values


def _ship(brief: Brief) -> dict[str, float]:
    length, block = brief.length, brief.block_coefficient
    kind = brief.vessel_type or ""
    forecastle = _LONG_FORECASTLES.get(kind, float(np.interp(length, [40, 100, 300], [28, 15, 10])))
    height = min(100 * _DECK_HEIGHT / length, 4.5) if forecastle and length >= 30 else 0.0
    # Large tankers and bulkers have freeboard enough at the bow without one.
    is_flush = block > 0.76 and length > 220
    sheer = np.interp(length, [15, 30, 60, 120, 250], [6, 4.8, 1.8, 0.7, 0.3])
    return {
        "forecastle_height": 0.0 if is_flush else height,
        "forecastle_length": forecastle,
        "sheer_fore": float(sheer) * (0.6 if height and length < 60 else 1.0),
        "sheer_aft": float(np.interp(length, [15, 30, 60], [1.8, 1, 0])),
        "deck_fullness_fore": float(np.interp(block, [0.45, 0.65, 0.85], [80, 84, 88])),
        "propeller_diameter": float(np.interp(block, [0.6, 0.8], [58, 48])),
    }


def _boat(brief: Brief, arrangement: Arrangement) -> dict[str, float]:
    freeboard = 100 * (brief.depth - brief.draft) / brief.length
    if arrangement in (Arrangement.CANOE_BODY, Arrangement.DOUBLE_ENDER):
        values = {"sheer_fore": min(0.28 * freeboard + 0.3, 4.0)}
        if arrangement is Arrangement.DOUBLE_ENDER:
            values["sheer_aft"] = 0.6 * values["sheer_fore"]
        return values
    is_ship = brief.length >= 2 * SHORTEST_SHIP
    return {"sheer_fore": float(np.clip(0.5 * freeboard, 1.5, 3.0 if is_ship else 4.0))}

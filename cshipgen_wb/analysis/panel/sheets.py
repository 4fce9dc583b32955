"""The waves as grids of points, for drawing."""

from __future__ import annotations

import math

import numpy as np

from ...arrays import Floats
from .surface import Surface
from .weights import interpolation

_NARROWEST_WAKE = 0.25
"""Strips. Behind a narrower transom the outer sheet runs in to the centreline."""


def wave_sheets(surface: Surface, elevation: Floats) -> tuple[Floats, Floats | None]:
    """Points (rows, columns, 3) outside the hull, and behind its transom if it has one.

    Rows run outwards and columns forwards. The two sheets meet without a gap.
    """
    fore, aft = surface.corners(elevation)
    covered, sides = -surface.lanes[0], np.arange(fore.shape[1], dtype=float)
    wake = None
    if covered < _NARROWEST_WAKE:
        sides[0] = -covered
    else:
        inner = np.linspace(-covered, 0, math.ceil(covered) + 1)
        wake = (interpolation(inner, surface.lanes) @ aft)[::-1].swapaxes(0, 1)
    outer = np.concatenate([fore, interpolation(sides, surface.lanes) @ aft])
    return outer[::-1].swapaxes(0, 1), wake

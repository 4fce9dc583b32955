"""Matrices that take values from one row of places to another."""

from __future__ import annotations

import numpy as np

from ...arrays import Floats


def interpolation(wanted: Floats, known: Floats) -> Floats:
    """The matrix (wanted, known) that interpolates linearly."""
    place = np.interp(wanted, known, np.arange(len(known)))
    return np.maximum(1 - np.abs(place[:, None] - np.arange(len(known))), 0)


def blurring(places: Floats, width: Floats | float) -> Floats:
    """(..., places, places) Gaussian weights, which are 1 at no distance."""
    return np.exp(-(((places[:, None] - places) / width) ** 2) / 2)

"""The curvature that local models lack, since theirs is that of the waves alone."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats
from .local_model import LocalModel, total_resistance, total_slopes

_SHORTEST = 0.04
"""Shorter moves show more of the grid's noise than of the hull."""
_FIRST = 0.05


def first_curvature(columns: int) -> Floats:
    """(columns, columns), of ln(resistance)."""
    return _FIRST * np.eye(columns)


def curvature_after(
    curvature: Floats, old: Sequence[LocalModel], new: Sequence[LocalModel]
) -> Floats:
    """Having moved from the anchor of the models `old` to that of the same parts' `new`.

    By the BFGS formula, unless the slopes have turned too little for it to stay positive.
    """
    start, end = old[0].anchor, new[0].anchor
    move = end - start
    # Each model's slopes at the other's anchor differ from the true ones by what it leaves out.
    missed = [total_slopes(new, place) - total_slopes(old, place) for place in (start, end)]
    turn = np.sum(missed, axis=0) / (total_resistance(old, start) + total_resistance(new, end))
    expected = curvature @ move
    known, seen = float(move @ expected), float(move @ turn)
    if move @ move < _SHORTEST**2 or seen < 0.2 * known:
        return curvature
    # A turn that is nearly square to the move is mostly noise.
    seen = max(seen, 0.2 * float(np.linalg.norm(turn) * np.linalg.norm(move)))
    change = np.outer(turn, turn) / seen - np.outer(expected, expected) / known
    return curvature + change + 1e-6 * np.eye(len(move))

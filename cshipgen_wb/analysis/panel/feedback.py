"""What the factors of one solution miss, since they hold the wave, the attitude and the layer.

That acts mostly at the hull's ends, and in few ways. So the few changes of a set that best span the
rest are solved in full on a coarse grid, and the rest follow by their likeness to those.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from scipy.linalg import qr

from ...arrays import Floats
from .sensitivity import Outline
from .weights import blurring

MOST_TRIALS = 12
_END, _MIDDLE = 0.12, 0.15
"""Of the length, the reach of either end; and what the rest of the hull counts beside them."""
_DEPTH, _BOTTOM = 0.03, 0.3
"""The same for the surface, and what lies deeper."""
_BLURS = 0.04, 0.25
"""Of the length and of the girth. Finer detail makes no waves of its own."""
_HELD_WEIGHT = 0.7
"""Much of what is missed is in proportion to the change that the factors find."""
_DOUBT = 0.003
"""The share of a trial that is taken for second order."""
_NOISE = 3e-9
"""The drag area that rounding may put between two solutions."""


def missed_areas(outline: Outline, held: Floats, solved: Callable[[int], float]) -> Floats:
    """(hulls,) to add to the changes of drag area `held`, which the factors give for `outline`.

    `solved` gives the true change for the hull of an index. The first hull is the unchanged one.
    """
    traits = np.column_stack([_unit(_bulges(outline)), _HELD_WEIGHT * _unit(held)])
    trials = 1 + qr(traits[1:].T, mode="r", pivoting=True)[1][:MOST_TRIALS]
    likeness = traits @ traits[trials].T
    missed = np.array([solved(trial) for trial in trials]) - held[trials]
    noise = _NOISE**2 / (np.mean(held**2) + 1e-60)
    doubts = np.diag(_DOUBT * np.diag(likeness[trials]) + noise)
    return likeness @ np.linalg.solve(likeness[trials] + doubts, missed)


def _bulges(outline: Outline) -> Floats:
    """(hulls, any) how far each hull stands out of the first, blurred, and weighed by its place."""
    first = outline.corners[0]
    shifts, tangents, x = outline.corners - first, np.gradient(first, axis=0), first[0, :, 0]
    areas = shifts[..., 1] * tangents[..., 2] - shifts[..., 2] * tangents[..., 1]
    areas *= _BOTTOM + np.exp((first[..., 2] - first[-1, :, 2]) / _DEPTH)
    areas *= (_MIDDLE + np.exp((x[0] - x) / _END) + np.exp((x - x[-1]) / _END)) * np.gradient(x)
    along, around = map(blurring, (x, np.linspace(0, 1, len(first))), _BLURS)
    return (around @ areas @ along).reshape(len(areas), -1)


def _unit(values: Floats) -> Floats:
    """`values` (hulls, ...), scaled so that a hull's squares sum to 1 on average."""
    return values / np.sqrt((values**2).sum() / len(values) + 1e-300)

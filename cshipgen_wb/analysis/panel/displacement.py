"""The boundary layer, as the waves feel it: water that the hull seems to give off.

The layer thickens where the flow slows down, which fills out the run and lowers the stern wave.
It is that of a towed model at every scale, since ITTC-78 gives a ship its model's waves.
"""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from ...arrays import Floats
from .sources import Panels
from .weights import blurring

_REYNOLDS = 5e6
_THICKNESS = 0.37 * _REYNOLDS**-0.2
"""Of a flat plate's layer at its end, over its length."""
_SHAPE_FACTORS = (1.4, 2.4)
"""Displacement thickness over momentum thickness, where a layer starts and where it separates."""
_THINNEST = 1e-4
"""The momentum thickness of a layer that has just turned turbulent."""
_SLOWEST = 0.6
"""Of the ship's speed. A layer separates before the flow outside it has slowed down further."""
_BLUR = 0.02
"""Of the length. A layer does not follow changes that are shorter than it is thick."""
_FASTEST_GROWTH = 0.2
"""The steepest slope of its edge against the hull."""


@dataclass(frozen=True, eq=False)
class Layer:
    """By default it has no effect on the flow outside it, and ends as a flat plate's does."""

    outflow: Floats = field(default_factory=lambda: np.zeros((2, 1)))
    """(2, points) x, increasing, and the speed at which water seems to leave the hull there."""
    thickness: float = _THICKNESS
    shape_factor: float = 9 / 7
    """Both at the stern."""

    def towards(self, other: Layer, share: float) -> Layer:
        x = other.outflow[0]
        return Layer(
            np.array([x, share * other.outflow[1] + (1 - share) * np.interp(x, *self.outflow)]),
            share * other.thickness + (1 - share) * self.thickness,
            share * other.shape_factor + (1 - share) * self.shape_factor,
        )

    def mean_head(self, depth: float) -> float:
        """The mean square of the speed within `depth` of the shell at the stern, by a power law."""
        inside = min(depth / self.thickness, 1)
        return 1 + (inside ** (self.shape_factor - 1) / self.shape_factor - 1) * min(
            self.thickness / depth, 1
        )


def boundary_layer(panels: Panels, velocity: Floats, rows: int) -> Layer:
    """Taken over whole sections, with the `velocity` (3, panels) outside it.

    The panels come in `rows`, from aft forwards.
    """
    x = panels.centres[: len(panels) // rows, 0]
    areas = panels.areas.reshape(rows, -1)
    flows = (np.linalg.norm(velocity, axis=0).reshape(rows, -1) * areas).sum(axis=0)
    areas = areas.sum(axis=0)
    blur = blurring(x, _BLUR)
    speeds = np.maximum(blur @ flows / (blur @ areas), _SLOWEST)
    missing, thickness, shape = _march(speeds[::-1], areas[::-1], np.gradient(x)[::-1])[:, ::-1]
    growth = blur @ -np.gradient(missing) / (blur @ areas)
    outflow = np.array([x, np.clip(growth, -_FASTEST_GROWTH, _FASTEST_GROWTH)])
    return Layer(
        outflow, *(float(np.average(each, 0, blur[0] * areas)) for each in (thickness, shape))
    )


def _march(speeds: Floats, areas: Floats, steps: Floats) -> Floats:
    """(3, columns), from the bow aft: the flow held back, the thickness and the shape factor.

    By Head's (1958) entrainment method, with Ludwieg and Tillmann's friction.
    """
    shape = _SHAPE_FACTORS[0]
    # Head's own shape factor: the flow inside the layer over its lost momentum.
    fullness, least = (3.3 + 0.8234 * (each - 1.1) ** -1.287 for each in _SHAPE_FACTORS)
    girths = areas / steps
    momentum = _THINNEST * speeds[0] ** 2 * girths[0]
    flow = momentum / speeds[0] * fullness
    found, before = [], speeds[0]
    for speed, area, girth in zip(speeds.tolist(), areas.tolist(), girths.tolist()):
        thickness = max(momentum / (speed**2 * girth), _THINNEST)
        friction = 0.246 * 10 ** (-0.678 * shape) * (_REYNOLDS * speed * thickness) ** -0.268
        momentum = momentum * (before / speed) ** shape + friction / 2 * speed**2 * area
        flow += 0.0306 * (fullness - 3) ** -0.6169 * speed * area
        fullness = max(flow * speed / momentum, least)
        shape = 1.1 + ((fullness - 3.3) / 0.8234) ** (-1 / 1.287)
        found.append((shape * momentum / speed, thickness * (shape + fullness), shape))
        before = speed
    return np.array(found).T

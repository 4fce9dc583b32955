"""How a hull lies in its own waves.

Lengths are in waterline lengths at rest, and z is up from the still water. Trim is small, so it
shears the hull: stations stay upright.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import numpy as np

from ...arrays import Floats
from .displacement import Layer

_WAVE_RELAXATION, _LAYER_RELAXATION = 0.6, 0.4
"""In whole steps, a flat counter would be wide and narrow by turns, and its flow would separate and
attach."""


@dataclass(frozen=True, eq=False)
class Running:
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

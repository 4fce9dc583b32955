"""The water behind a transom, from dead water at low speed to a dry face.

Lengths are in waterline lengths, and `wavenumber` is g/U² in that unit.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from scipy.integrate import trapezoid

from ...arrays import Floats
from .displacement import Layer

_VENTILATION = 0.08057, 2.831
"""The share of a transom's running draft that is dry is the first times the Froude number on that
draft to the power of the second (Doctors, Macfarlane and Young, 2007)."""
_FILM = 0.002
"""A shallower edge holds less and less dead water, so that one that vanishes does so smoothly."""


@dataclass(frozen=True, eq=False)
class Transom:
    y: Floats
    """Buttocks across the port side."""
    depths: Floats
    """Of the edge, below the wave at the transom's side."""
    wavenumber: float
    layer: Layer = field(default_factory=Layer)

    @cached_property
    def fall(self) -> float:
        """How far the dead water stands below the wave at the side."""
        area = trapezoid(self.depths**3, self.y)
        draft = trapezoid(self.depths**4, self.y) / area if area > 0 else 0.0
        factor, power = _VENTILATION
        draft = max(draft, 1e-9)
        # A transom that is shallow beside the boundary layer feels only the slow water in that.
        froude = (self.layer.mean_head(draft) / (self.wavenumber * draft)) ** 0.5
        return float(factor * froude**power * draft)

    def levels(self, edges: Floats) -> tuple[Floats, Floats]:
        """For the strips between `edges`: how far the water has fallen, and how wet the edge is."""
        y = np.linspace(edges[:-1], edges[1:], 9)
        depths = np.interp(np.minimum(y, self.y[-1]), self.y, self.depths)
        inside = np.clip((self.y[-1] - y) / (y[1] - y[0]) + 1, 1e-9, 1)
        wet = np.clip(2 * (depths / self.fall - 0.75), 0, 1) * np.minimum(depths / _FILM, 1)
        fallen = np.minimum(depths, self.fall)
        return np.average(fallen, 0, inside), np.average(wet, 0, inside)

    @property
    def wet_drag_area(self) -> float:
        """Over ½ρU²: the suction of the dead water on what is still wet, on both sides.

        The pressure that the dry part loses is not here, because it goes into the waves.
        """
        wet = 2 * trapezoid(np.maximum(self.depths - self.fall, 0), self.y)
        return float(2 * self.wavenumber * self.fall * wet)

    def dry_drag_area(self, level: float) -> float:
        """Over ½ρU²: the pressure that the dry part lacks, with the wave at `level`."""
        dry = np.minimum(self.depths, self.fall)
        return float(4 * self.wavenumber * trapezoid(dry * (dry / 2 - level), self.y))

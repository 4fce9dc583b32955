"""From a form factor to newtons, by the 1978 ITTC performance prediction method."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ....arrays import Floats
from ...resistance.friction import friction_coefficient
from ...underway import Underway
from ...water import Water
from .layer import REYNOLDS

_ROUGHNESS = 150e-6
"""Metres: the procedure's value for a new hull."""
_LEAST_REYNOLDS = 1e6
"""Of Katsui's line."""
_AIR_DENSITY = 1.225
_AIR_DRAG = 0.8
"""The procedure's coefficient, on the area seen from ahead above the water."""


@dataclass(frozen=True)
class ViscousResistance:
    """Newtons."""

    friction: float
    """ITTC-57."""
    form: float
    """k × friction."""
    correlation: float
    """The allowances for roughness and correlation; 0 for a model."""
    air: float
    """On the hull alone, in still air; 0 for a model."""
    form_factor: float
    """Friction and form, over the ITTC-57 friction on the area at rest."""

    @property
    def total(self) -> float:
        return self.friction + self.form + self.correlation + self.air


def extrapolate(hull: Underway, form_factor: float, added_area: float = 0.0) -> ViscousResistance:
    """The resistance at the speed and in the water of `hull`.

    `form_factor` is 1 + k, and `added_area` is wetted only under way, in m².
    """
    area, length = hull.hydrostatics.wetted_area, hull.hydrostatics.lwl
    reynolds = hull.speed * length / hull.water.viscosity
    pressure = 0.5 * hull.water.density * hull.speed**2
    friction = pressure * (area + added_area) * float(friction_coefficient(reynolds))
    correlation = air = 0.0
    if hull.full_scale:
        correlation = pressure * area * float(allowance(reynolds, length))
        front = hull.shape.beam * max(hull.shape.depth - hull.baseline - hull.draft, 0)
        air = 0.5 * _AIR_DENSITY * hull.speed**2 * _AIR_DRAG * front
    form_factor *= float(_small_model(reynolds))
    running = form_factor * (1 + added_area / area)
    return ViscousResistance(friction, (form_factor - 1) * friction, correlation, air, running)


def hull_coefficient(
    form_factor: Floats, length: Floats, speed: float, water: Water, full_scale: bool
) -> Floats:
    """(1 + k) CF, and the allowances at `full_scale`. `length` is in m and `speed` in m/s."""
    reynolds = speed * length / water.viscosity
    viscous = form_factor * _small_model(reynolds) * friction_coefficient(reynolds)
    return viscous + full_scale * allowance(reynolds, length)


def _small_model(reynolds: Floats | float) -> Floats:
    """The share of 1 + k that is left below the Reynolds number at which it was found.

    There ITTC-57 climbs faster than a plate's friction, which is by Katsui's line.
    """
    both = np.array(
        [np.clip(reynolds, _LEAST_REYNOLDS, REYNOLDS), np.full_like(reynolds, REYNOLDS)]
    )
    power = 0.042612 * np.log10(both) + 0.56725
    here, found = (np.log10(both) - 4.3762) ** -power / friction_coefficient(both)
    return here / found


def allowance(reynolds: Floats | float, length: Floats | float) -> Floats:
    """ΔCF + CA for a waterline of `length` metres. A small, slow boat is smooth, and has none."""
    roughness = 0.044 * ((_ROUGHNESS / length) ** (1 / 3) - 10 * reynolds ** (-1 / 3)) + 0.000125
    return np.maximum(roughness + (5.68 - 0.6 * np.log10(reynolds)) * 1e-3, 0.0)

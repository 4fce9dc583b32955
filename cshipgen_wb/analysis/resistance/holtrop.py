"""Calm-water resistance by Holtrop (1984), with the terms it keeps from Holtrop and Mennen (1982).

The coefficients c1 to c17 and m1 to m4 are named as in the papers.
"""

from __future__ import annotations

from dataclasses import dataclass
from math import cos, exp, sqrt

import numpy as np
from scipy.integrate import trapezoid

from ...arrays import Floats
from ...geometry.offsets import Offsets
from ..hydrostatics import Hydrostatics
from ..water import GRAVITY, Water
from .friction import friction_coefficient

# Customary ranges: greatest Froude number, prismatic coefficient, length/beam and beam/draft.
RANGES = {
    "tankers and bulkers": (0.24, (0.73, 0.85), (5.1, 7.1), (2.4, 3.2)),
    "trawlers, coasters and tugs": (0.38, (0.55, 0.65), (3.9, 6.3), (2.1, 3.0)),
    "container ships and destroyers": (0.45, (0.55, 0.67), (6.0, 9.5), (3.0, 4.0)),
    "cargo liners": (0.30, (0.56, 0.75), (5.3, 8.0), (2.4, 4.0)),
    "ro-ro ships and ferries": (0.35, (0.55, 0.67), (5.3, 8.0), (3.2, 4.0)),
}
_BLUNT_BOW = 45.0
"""Degrees."""


@dataclass(frozen=True)
class HoltropHull:
    """The method's inputs, in SI units, for a hull on an even keel."""

    length: float
    beam: float
    draft: float
    volume: float
    midship_coefficient: float
    waterplane_coefficient: float
    lcb: float
    """Per cent of the length, forward of the middle of the waterline."""
    wetted_area: float
    entrance_angle: float
    """Half angle, in degrees."""
    bulb_area: float = 0.0
    bulb_height: float = 0.0
    transom_area: float = 0.0
    stern_shape: float = 0.0
    appendage_area: float = 0.0
    appendage_factor: float = 1.0

    @property
    def block(self) -> float:
        return self.volume / (self.length * self.beam * self.draft)

    @property
    def prismatic(self) -> float:
        return self.block / self.midship_coefficient

    @property
    def run_length(self) -> float:
        prismatic = self.prismatic
        return self.length * (1 - prismatic + 0.06 * prismatic * self.lcb / (4 * prismatic - 1))

    @property
    def form_factor(self) -> float:
        """1 + k1."""
        return 0.93 + (
            0.487118
            * (1 + 0.011 * self.stern_shape)
            * (self.beam / self.length) ** 1.06806
            * (self.draft / self.length) ** 0.46106
            * (self.length / self.run_length) ** 0.121563
            * (self.length**3 / self.volume) ** 0.36486
            * (1 - self.prismatic) ** -0.604247
        )

    def breakdown(self) -> str | None:
        """Why the formulas give no figure for this hull, if they do not."""
        if self.length <= 2 * self.beam:
            return f"its length/beam, {self.length / self.beam:.2f}, is not above 2"
        if not 0.26 < self.prismatic < 0.99:
            return f"its prismatic coefficient, {self.prismatic:.2f}, is outside 0.26 to 0.99"
        if self.run_length <= 0 or self.entrance_angle >= 89:
            return "it has no run or no entrance"
        if _m1(self) >= 0:
            return f"its length/draft, {self.length / self.draft:.0f}, is too great"
        return None

    def outside_range(self, froude: float) -> str | None:
        """What lies outside the nearest of the customary ranges, if anything does."""
        figures = {
            "Froude number": froude,
            "prismatic coefficient": self.prismatic,
            "length/beam": self.length / self.beam,
            "beam/draft": self.beam / self.draft,
        }
        misses = {}
        for kind, (fastest, *others) in RANGES.items():
            misses[kind] = {
                f"{name} {value:.2f} is outside {low:g} to {high:g}": max(low / value, value / high)
                for (name, value), (low, high) in zip(figures.items(), [(0, fastest), *others])
                if not low <= value <= high
            }
        kind = min(misses, key=lambda kind: sum(misses[kind].values()) - len(misses[kind]))
        return (
            f"for {kind}, the nearest kind, {' and '.join(misses[kind])}" if misses[kind] else None
        )


@dataclass(frozen=True)
class HoltropResistance:
    """Newtons."""

    viscous: float
    appendages: float
    wave: float
    bulb: float
    transom: float
    correlation: float

    @property
    def total(self) -> float:
        return sum(vars(self).values())


def measure_holtrop_hull(
    offsets: Offsets, hydrostatics: Hydrostatics[float], section_area: float
) -> HoltropHull:
    """The inputs of one hull, whose greatest section has `section_area`."""
    x, y, z = offsets.x[0, -1], offsets.y[0, -1], offsets.z[0]
    bulb = offsets.half_breadths(x[-1:] + 1e-4 * hydrostatics.lwl)[0, :, 0]
    bulb_area = 2 * float(trapezoid(bulb, z))
    return HoltropHull(
        length=hydrostatics.lwl,
        beam=hydrostatics.bwl,
        draft=hydrostatics.draft,
        volume=hydrostatics.volume,
        midship_coefficient=min(section_area / (hydrostatics.bwl * hydrostatics.draft), 1.0),
        waterplane_coefficient=hydrostatics.waterplane_coefficient,
        lcb=float(100 * (hydrostatics.lcb - (x[0] + x[-1]) / 2) / hydrostatics.lwl),
        wetted_area=hydrostatics.wetted_area,
        entrance_angle=_entrance_angle(x, y / hydrostatics.bwl, hydrostatics.bwl),
        bulb_area=bulb_area,
        bulb_height=2 * float(trapezoid(bulb * z, z)) / bulb_area if bulb_area else 0.0,
        transom_area=hydrostatics.transom_area,
    )


def _entrance_angle(x: Floats, shares: Floats, beam: float) -> float:
    """Degrees, of a waterline whose half-breadths at `x` are these `shares` of its `beam`.

    Holtrop leaves out the local shape of the stem. So the angle is of the chord to a tenth of the
    beam; or, where that is the rounding of a blunt bow, of the chord to the next tenth.
    """
    places = [x[-1]]
    for share in (0.1, 0.2):
        last = np.flatnonzero(shares >= share)[-1]
        places.append(np.interp(share, shares[last : last + 2][::-1], x[last : last + 2][::-1]))
    first, second = np.degrees(np.arctan2(0.1 * beam, -np.diff(places)))
    return float(min(first, max(second, _BLUNT_BOW)))


def holtrop_resistance(
    hull: HoltropHull, speed: float, water: Water, full_scale: bool = True
) -> HoltropResistance:
    """For a hull without a `breakdown`. A model has no correlation allowance."""
    pressure = 0.5 * water.density * speed**2
    friction = pressure * float(friction_coefficient(speed * hull.length / water.viscosity))
    weight = water.density * GRAVITY
    allowance = correlation_allowance(hull) if full_scale else 0.0
    return HoltropResistance(
        viscous=hull.form_factor * friction * hull.wetted_area,
        appendages=hull.appendage_factor * friction * hull.appendage_area,
        wave=weight * _wave(hull, speed / sqrt(GRAVITY * hull.length)),
        bulb=weight * _bulb(hull, speed),
        transom=pressure * transom_drag_area(hull, speed),
        correlation=pressure * (hull.wetted_area + hull.appendage_area) * allowance,
    )


def correlation_allowance(hull: HoltropHull) -> float:
    shallowness = 0.04 - min(hull.draft / hull.length, 0.04)
    ballast = 0.003 * sqrt(hull.length / 7.5) * hull.block**4 * _c2(hull) * shallowness
    return 0.006 * (hull.length + 100) ** -0.16 - 0.00205 + ballast


def transom_drag_area(hull: HoltropHull, speed: float) -> float:
    """The transom's drag over ½ρU², in m²."""
    if hull.transom_area <= 0:
        return 0.0
    depth = 2 * hull.transom_area / (hull.beam * (1 + hull.waterplane_coefficient))
    return hull.transom_area * 0.2 * max(1 - 0.2 * speed / sqrt(GRAVITY * depth), 0)


def _bulb_height(hull: HoltropHull) -> float:
    return min(hull.bulb_height, 0.6 * hull.draft)


def _c2(hull: HoltropHull) -> float:
    reach = 0.31 * sqrt(hull.bulb_area) + hull.draft - _bulb_height(hull)
    return exp(-1.89 * sqrt(0.56 * hull.bulb_area**1.5 / (hull.beam * hull.draft * reach)))


def _m1(hull: HoltropHull) -> float:
    prismatic = hull.prismatic
    if prismatic < 0.8:
        c16 = 8.07981 * prismatic - 13.8673 * prismatic**2 + 6.984388 * prismatic**3
    else:
        c16 = 1.73014 - 0.7067 * prismatic
    stoutness = 1.75254 * hull.volume ** (1 / 3) + 4.79323 * hull.beam
    return 0.0140407 * hull.length / hull.draft - stoutness / hull.length - c16


def _wave(hull: HoltropHull, froude: float) -> float:
    """Wave resistance over ρg, in m³."""
    breadth, deepness = hull.beam / hull.length, hull.draft / hull.beam
    slenderness = hull.length**3 / hull.volume
    c7 = breadth
    if breadth < 0.11:
        c7 = 0.229577 * breadth**0.33333
    elif breadth > 0.25:
        c7 = 0.5 - 0.0625 / breadth
    c1 = 2223105 * c7**3.78613 * deepness**1.07961 * (90 - hull.entrance_angle) ** -1.37565
    c5 = 1 - 0.8 * hull.transom_area / (hull.beam * hull.draft * hull.midship_coefficient)
    c15 = min(-1.69385 + max(slenderness ** (1 / 3) - 8, 0) / 2.36, 0)
    c17 = 6919.3 * hull.midship_coefficient**-1.3346 * slenderness**-2.00977
    c17 *= (1 / breadth - 2) ** 1.40692
    m3 = -7.2035 * breadth**0.326869 * deepness**0.605375
    wavelength = 1.446 * hull.prismatic - 0.03 * min(1 / breadth, 12)

    def branch(factor: float, exponent: float, at: float) -> float:
        m4 = 0.4 * c15 * exp(-0.034 * at**-3.29)
        humps = exp(exponent * at**-0.9 + m4 * cos(wavelength / at**2))
        return factor * _c2(hull) * c5 * hull.volume * humps

    slow, fast = branch(c1, _m1(hull), min(froude, 0.4)), branch(c17, m3, max(froude, 0.55))
    return slow + (fast - slow) * min(max((froude - 0.4) / 0.15, 0), 1)


def _bulb(hull: HoltropHull, speed: float) -> float:
    """The resistance of a bulb near the surface over ρg, in m³."""
    size, height = sqrt(hull.bulb_area), _bulb_height(hull)
    if size < 1e-3 * hull.draft:
        return 0.0
    emergence = 0.56 * size / (hull.draft - 1.5 * height)
    cover = max(hull.draft - height - 0.25 * size, 0)
    froude = speed / sqrt(GRAVITY * cover + 0.15 * speed**2)
    return 0.11 * exp(-3 / emergence**2) * froude**3 * size**3 / (1 + froude**2)

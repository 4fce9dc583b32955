"""The flow about which the free-surface conditions are taken, and the limits that breaking sets."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from .surface import Patch, Surface
from .weights import interpolation

STREAM = np.array([-1.0, 0.0, 0.0])
_STEEPEST = math.tan(math.radians(30))
"""The slope beside the crest of Stokes's highest wave."""
_HIGHEST = 0.8
"""Of U²/2g, the height at which the water would come to rest."""
_SLOWEST = 0.3
"""Of the ship's speed."""
_SMOOTHING = (0.25, 0.5), (1.4, 3.2)
"""Froude numbers, and the cells at a density of 1 over which a guess is smoothed at each: 1.5 to
3.5% of the length. The bow wave of a fast, beamy hull overturns, and would never settle."""


@dataclass(frozen=True, eq=False)
class Guess:
    """Values at the points of a surface."""

    values: Floats
    """(5, points) the three below."""

    @classmethod
    def linear(cls, surface: Surface, velocity: Floats) -> Guess:
        """The double body's `velocity` (3, points), on the still water."""
        elevation = (1 - (velocity**2).sum(axis=0)) / (2 * surface.wavenumber)
        return cls(np.vstack([np.zeros_like(elevation), elevation, _forwards(velocity)]))

    @classmethod
    def unbroken(cls, surface: Surface, elevation: Floats, velocity: Floats) -> Guess:
        """As much of a solution as water can hold without breaking."""
        highest = _HIGHEST / (2 * surface.wavenumber)
        elevation = elevation / (1 + np.abs(elevation / highest) ** 6) ** (1 / 6)
        disturbance = velocity - STREAM[:, None]
        velocity = STREAM[:, None] + disturbance / (1 + (disturbance**2).sum(0) ** 3) ** (1 / 6)
        tables = surface.tables(np.vstack([elevation, _forwards(velocity)]))
        cells = surface.density * float(np.interp(surface.wavenumber**-0.5, *_SMOOTHING))
        parts = []
        for patch, table in zip(surface.patches, tables):
            table = _smoothed(table, cells)
            table[0] = _no_steeper(patch, table[0])
            parts.append(table.reshape(len(table), -1))
        return cls(np.hstack(parts)[[0, 0, 1, 2, 3]])

    @property
    def heights(self) -> Floats:
        """Where the conditions are met."""
        return self.values[0]

    @property
    def velocity(self) -> Floats:
        return self.values[2:]

    def slopes(self, surface: Surface) -> Floats:
        """(2, points) of the wave, along x and y."""
        parts = []
        for patch, table in zip(surface.patches, surface.tables(self.values[1])):
            across = np.gradient(table, axis=1) / np.gradient(patch.y, axis=1)
            along, drift = (np.gradient(each, patch.x, axis=0) for each in (table, patch.y))
            parts.append([(along - drift * across).ravel(), across.ravel()])
        return np.hstack(parts)

    def profile(self, surface: Surface) -> Floats:
        """(2, columns) x, increasing, and the height of the wave along the hull and behind it."""
        fore, aft = surface.tables(self.heights)
        middles = (surface.lanes[1:] + surface.lanes[:-1]) / 2
        behind = aft @ interpolation(np.array([0.5]), middles)[0]
        x, side = np.append(surface.fore.x, surface.aft.x), fore[:, 0]
        # The hollow behind a transom must not bend the wave along the side.
        last, before, after = x[len(side) - 1], x[len(side) - 2], x[len(side)]
        behind += side[-1] + (side[-1] - side[-2]) * (after - last) / (last - before) - behind[0]
        return np.array([x, np.append(side, behind)])[:, ::-1]

    def moved(self, old: Surface, new: Surface) -> Guess:
        """The same on another grid: as far from the hull's side, or from the transom."""
        parts = []
        shifts = 0.0, old.stern - new.stern
        for before, after, table, shift in zip(
            old.patches, new.patches, old.tables(self.values), shifts
        ):
            along = interpolation(-after.x - shift, -before.x)
            across = interpolation(
                *((p.y[-1] - p.edges[-1, 0]) / np.ptp(p.edges[-1]) for p in (after, before))
            )
            parts.append((along @ table @ across.T).reshape(len(table), -1))
        return Guess(np.hstack(parts))


def _forwards(velocity: Floats) -> Floats:
    """Water that comes to rest at a crest spills, so none runs slower than this."""
    return np.vstack([np.minimum(velocity[0], -_SLOWEST), velocity[1:]])


def _smoothed(table: Floats, cells: float) -> Floats:
    """`table` (any, columns, strips) without what is shorter than a few times `cells`."""
    passes, table = 2 * cells**2, table.copy()
    for done in range(math.ceil(passes)):
        share = min(passes - done, 1) / 4
        table[:, 1:-1] += share * np.diff(table, 2, axis=1)
        table += share * np.diff(np.pad(table, ((0, 0), (0, 0), (1, 1)), mode="edge"), 2, axis=2)
    return table


def _no_steeper(patch: Patch, heights: Floats) -> Floats:
    """Crests cut down and troughs filled until no slope is above the steepest."""
    for axis, places in ((0, -patch.x[:, None]), (1, patch.y)):
        ramp = _STEEPEST * places
        heights = (_under(heights, ramp, axis) - _under(-heights, ramp, axis)) / 2
    return heights


def _under(heights: Floats, ramp: Floats, axis: int) -> Floats:
    """The highest surface under `heights` that is nowhere steeper along `axis` than `ramp`."""
    rising = np.minimum.accumulate(heights - ramp, axis) + ramp
    return np.flip(np.minimum.accumulate(np.flip(rising + ramp, axis), axis), axis) - ramp

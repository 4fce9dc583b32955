"""From the linear solution to the nonlinear one.

The number of steps is fixed, so that the result moves smoothly with the shape and the speed.
"""

from __future__ import annotations

import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.integrate import trapezoid

from ...arrays import Floats
from .attitude import lift, stiffness, within_reach
from .displacement import boundary_layer
from .flow import Body, Flow
from .guess import Guess
from .pressure_drag import PressureDrag
from .running import Running
from .sections import Sections
from .stern import stern_of
from .surface import Surface, lay_surface
from .table import HullTable
from .transom import Transom
from .wave_cut import WaveCuts
from .wetted import WettedHull

COARSEST = 0.25
"""The least refinement."""
ROUGHEST = 0.12
"""The refinement of the early steps, which are cheap and many."""
_EARLY_STEPS = 8
_SHARES = (0.25, 0.25, 0.4, 1.0)
"""Of the refinement, in each later step."""
_PRESSURE_FROUDES = (0.15, 0.22)
"""Between these the pressure on the hull takes over from the wave cuts. On a slower ship, the
waves' part of that pressure is smaller than its error."""
_FILMS = (0.22, 0.3), (0.0008, 0.003)
"""Froude numbers, and a flat counter's further `film` at each: small beside the stern wave."""
_SURGE, _MOST_SURGE = 0.1, 0.01
"""Of U²/g, and of the length: the first stern is that of so much higher a wave. The linear flow
has felt no counter, and leaves a hollow under it that later steps would never fill."""
_STERN_SETTLING = 0.6
"""In each step the stern keeps this share of its freedom to move, so that a wave that runs beside a
flat counter cannot wet and dry it by turns."""
_HANDOVER = 0.05
"""Of the waves' drag. Within this of each other, that and the pressure's drag are blended."""
_STATIONS, _ROWS = 96, 12
"""Panels along the hull and around a side, at a refinement of 1."""
_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Step:
    """One solution. Drag areas are over ½ρU², in squares of the waterline's length."""

    weight: Floats
    """(2,) the hull's `lift` at rest."""
    hull: WettedHull
    sections: Sections
    flow: Flow

    @cached_property
    def cuts(self) -> WaveCuts:
        return WaveCuts(self.flow.surface)

    @cached_property
    def amplitudes(self) -> Floats:
        return self.cuts.amplitudes(self.flow.solution)

    @cached_property
    def pressure_drag(self) -> PressureDrag:
        return PressureDrag(self.flow)

    @property
    def pressure_share(self) -> float:
        """How far the pressure on the hull is trusted, from 0 to 1."""
        share = np.interp(self.flow.surface.wavenumber**-0.5, _PRESSURE_FROUDES, (0, 1))
        return float(share**2 * (3 - 2 * share))

    @cached_property
    def carried(self) -> float:
        """The drag that goes into waves, with those that the grid damps."""
        damped = max(self.flow.ripple_work() @ self.cuts.downstream, 0)
        return float(self.amplitudes @ self.amplitudes + damped)

    def wave_drag_area(self, relieved: bool = True) -> float:
        """What the waves carry away, and what the hull feels beyond that because they break."""
        if not (share := self.pressure_share):
            return self.carried
        pressure = self.pressure_drag.area + (0 if relieved else self.pressure_drag.relief)
        excess, width = pressure - self.carried, _HANDOVER * self.carried
        if abs(excess) < width:
            excess = (excess + width) ** 2 / (4 * width)
        return self.carried + share * max(excess, 0)

    @property
    def drag_area(self) -> float:
        """Of the waves and the transom."""
        return self.wave_drag_area() + self.flow.transom.wet_drag_area

    @cached_property
    def imbalance(self) -> Floats:
        """The further sinkage and trim (2,) that this flow asks for."""
        heads = self.flow.pressure / (2 * self.flow.surface.wavenumber)
        return np.linalg.solve(
            stiffness(self.hull), self.weight - lift(self.flow.body.panels, heads)
        )

    def added_area(self, sections: Sections) -> Floats:
        """The shell of both sides that is wet beyond that at rest, for its friction.

        Each part counts with the square of the water's speed, which is slow under a crest.
        """
        speeds = np.maximum(1 - 2 * self.flow.surface.wavenumber * self.flow.body.levels, 0)
        return 2 * trapezoid(sections.added_girths() * speeds, sections.x)


def linear_step(table: HullTable, wavenumber: float, refinement: float) -> Step:
    """The hull at rest, in waves that are small beside the double-body flow."""
    rest = WettedHull(table, Running())
    sections, flow = _flow(rest, _surface(rest, wavenumber, refinement), None)
    return Step(lift(flow.body.panels), rest, sections, flow)


def nonlinear_step(table: HullTable, wavenumber: float, refinements: Sequence[float]) -> Step:
    """The last of several steps, each on a grid of its own refinement. The first is linear."""
    step = linear_step(table, wavenumber, refinements[0])
    for number, refinement in enumerate(refinements[1:], 2):
        _log.debug("Free-surface step %d of %d.", number, len(refinements))
        weight, (hull, surface, guess) = step.weight, _next(step, refinement, number)
        del step
        step = Step(weight, hull, *_flow(hull, surface, guess))
    return step


def schedule(refinement: float) -> list[float]:
    """Coarse grids find the attitude and the long waves, and finer ones the rest."""
    return [ROUGHEST] * _EARLY_STEPS + [max(share * refinement, COARSEST) for share in _SHARES]


def _next(last: Step, refinement: float, number: int) -> tuple[WettedHull, Surface, Guess]:
    flow, before, table = last.flow, last.hull, last.hull.table
    wavenumber = flow.surface.wavenumber
    guess = Guess.unbroken(flow.surface, flow.solution.elevation, flow.surface_velocity())
    attitude = np.array([before.running.sinkage, before.running.trim]) + last.imbalance
    sinkage, trim = within_reach(attitude)
    layer = boundary_layer(flow.body.panels, flow.solution.on_hull, len(flow.body.grid) - 1)
    film = Running.film + table.flatness * float(np.interp(wavenumber**-0.5, *_FILMS))
    running = Running(sinkage, trim, guess.profile(flow.surface), layer, film)
    if number == 2:
        surge = table.flatness * _MOST_SURGE * math.tanh(_SURGE / wavenumber / _MOST_SURGE)
        stern = stern_of(table, replace(running, sinkage=sinkage + surge))
    else:
        running, freedom = running.eased(before.running), _STERN_SETTLING ** (number - 2)
        stern = freedom * stern_of(table, running) + (1 - freedom) * before.stern
    hull = WettedHull(table, running, stern)
    surface = _surface(hull, wavenumber, refinement)
    return hull, surface, guess.moved(flow.surface, surface)


def _surface(hull: WettedHull, wavenumber: float, refinement: float) -> Surface:
    return lay_surface(hull.shore, hull.stern, hull.nose, wavenumber, math.sqrt(refinement))


def _flow(hull: WettedHull, surface: Surface, guess: Guess | None) -> tuple[Sections, Flow]:
    sections = hull.sections(round(_STATIONS * surface.density))
    grid, levels = sections.corners(round(_ROWS * surface.density)), hull.running.wave(sections.x)
    grid[..., 2] += levels
    y, depths = sections.opening
    transom = Transom(y, depths, surface.wavenumber, hull.running.layer)
    return sections, Flow(Body(grid, levels, hull.running.layer.outflow), surface, transom, guess)

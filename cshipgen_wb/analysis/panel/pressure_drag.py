"""Wave resistance from the pressure on the hull. It includes the waves that break."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from ...arrays import Floats
from .flow import Body, Flow, Solution
from .guess import STREAM
from .swept import Swept
from .weights import interpolation


class PressureDrag:
    """Of one `flow`, on both sides and over ½ρU²."""

    def __init__(self, flow: Flow) -> None:
        self._flow = flow

    @cached_property
    def calm(self) -> Body:
        """The same panels as a double body. That has no drag, so what they give is their error."""
        body = self._flow.body
        grid = body.grid - body.levels[:, None] * [0, 0, 1]
        return Body(grid, np.zeros_like(body.levels), body.outflow)

    @cached_property
    def calm_velocity(self) -> Floats:
        """(3, panels)."""
        return self.calm.along(self.calm.velocities @ self.calm.alone + STREAM[:, None])

    @cached_property
    def area(self) -> float:
        flow = self._flow
        dynamic = _drag(flow.body, flow.solution.on_hull) - _drag(self.calm, self.calm_velocity)
        return float(
            dynamic + self._hydrostatic() + flow.transom.dry_drag_area(flow.body.levels[0])
        )

    @property
    def relief(self) -> float:
        """By how much the boundary layer lowers `area`, where it thickens under a crest.

        That momentum stays in the wake, so it should not be what a search earns its gains by.
        """
        flow = self._flow
        in_waves = flow.body.emitted @ flow.solution.on_hull[0]
        return float(4 * (in_waves - self.calm.emitted @ self.calm_velocity[0]))

    def changes(self, swept: Swept, change: Solution, growth: Floats) -> Floats:
        """(hulls,) for the moves `swept` and the `growth` of ln k0, which bring the flow's
        `change`. The transom's part is left out."""
        flow, calm = self._flow, self.calm
        in_calm = Swept(calm.grid, swept.shifts, self.calm_velocity)
        calm_change = calm.velocities @ calm.strengths(in_calm.fluxes)
        dynamic = _drag_change(flow.body, flow.solution.on_hull, change.on_hull, swept)
        dynamic -= _drag_change(calm, self.calm_velocity, calm_change, in_calm)
        squares = 2 * self._band() * self._beside(change.elevation.T)
        widening = np.diff(flow.body.grid[-1, :, 1])
        dynamic += growth * self._hydrostatic()
        return dynamic - 2 * flow.surface.wavenumber * _middles(squares) @ widening

    def _hydrostatic(self) -> float:
        """Of the water that stands above or below the still level, along the waterline."""
        body = self._flow.body
        breadths = body.grid[-1, :, 1]
        moments = _middles(breadths) @ np.diff(body.levels**2)
        moments += _middles(self._band() ** 2) @ np.diff(breadths)
        return float(-2 * self._flow.surface.wavenumber * moments)

    def _band(self) -> Floats:
        """(stations,) how far the wave stands above the panels. That band is at its pressure."""
        return self._beside(self._flow.solution.elevation) - self._flow.body.levels

    def _beside(self, elevation: Floats) -> Floats:
        """(..., stations) the `elevation` (..., points) at the hull's side."""
        surface, stations = self._flow.surface, self._flow.body.grid[-1, :, 0]
        nearest = surface.tables(elevation)[0][..., :2] @ [1.5, -0.5]
        return nearest @ interpolation(-stations, -surface.fore.x).T


def _drag(body: Body, velocity: Floats) -> float:
    pressure = 1 - (velocity**2).sum(axis=0)
    return float(2 * pressure @ (body.panels.normals[:, 0] * body.panels.areas))


def _drag_change(body: Body, velocity: Floats, change: Floats, swept: Swept) -> Floats:
    facing = body.panels.normals[:, 0] * body.panels.areas
    return 2 * (swept.momentum - 2 * np.tensordot(velocity * facing, change))


def _middles(values: Floats) -> Floats:
    return (values[..., 1:] + values[..., :-1]) / 2

"""One Newton step towards the steady flow past a hull.

The stream has unit speed towards −x, and k0 = g/U². On the wave ζ the pressure is the air's, and
the water, with velocity v, follows the surface. About a guess V and Z these read

    k0 ζ = (1 + V·V)/2 − V·v     and     V·∇ζ + (v − V)·∇Z = vz.

With the double body as the guess, on the still water, this is Dawson's (1977) linear problem.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import linalg, sparse

from ...arrays import Floats
from .differences import along_flow, beach, roughness, scaled
from .equations import Equations
from .guess import STREAM, Guess
from .sources import Panels, at_points, line_velocities, on_panels
from .surface import RIPPLE, Surface
from .transom import Transom

_ROWS = 200
"""Equations worked on at once."""
_SIDE = 0.01
"""The length over which the wave at a transom's side is averaged."""


@dataclass(frozen=True, eq=False)
class Solution:
    """A flow, or the changes of one with a last axis for each."""

    elevation: Floats
    """(points,) ζ."""
    waves: Floats
    """(points,) ζ without the local swell of the hull's own sources."""
    on_hull: Floats
    """(3, panels) the velocity."""


class Body:
    """A wetted hull with its mirror image above the wave, which keeps the sources smooth."""

    def __init__(self, grid: Floats, levels: Floats, outflow: Floats) -> None:
        """`levels` (stations,) are the heights of the wave along the panel corners `grid`.

        `outflow` (2, any) is x and the speed at which the boundary layer seems to give off water.
        """
        image = grid.copy()
        image[..., 2] = 2 * levels - grid[..., 2]
        self.grid, self.levels, self.outflow = grid, levels, outflow
        self.panels, self.mirror = Panels.of(grid), Panels.of(image)
        self.velocities, self.fluxes = on_panels(self.panels, self.mirror)
        self.emitted = np.interp(self.panels.centres[:, 0], *outflow) * self.panels.areas
        through = self.panels.normals @ STREAM * self.panels.areas
        self.inflow = (self.emitted - through).astype(np.float32)

    @cached_property
    def _factors(self) -> tuple[Floats, Floats]:
        return linalg.lu_factor(self.fluxes, check_finite=False)

    @cached_property
    def alone(self) -> Floats:
        """The strengths (panels,) without a free surface."""
        return self.strengths(self.inflow)

    def strengths(self, fluxes: Floats) -> Floats:
        """(panels, ...) that send `fluxes` through the panels, without a free surface."""
        return linalg.lu_solve(self._factors, fluxes.astype(np.float32), check_finite=False)

    def along(self, velocity: Floats) -> Floats:
        """The part of a `velocity` (3, panels) that runs along the hull."""
        normals = self.panels.normals.T
        return velocity - normals * (velocity * normals).sum(axis=0)


class Flow:
    """The equations about one `guess`, and their `solution`.

    Without a guess they are taken about the double body.
    """

    def __init__(self, body: Body, surface: Surface, transom: Transom, guess: Guess | None) -> None:
        self.body, self.surface, self.transom = body, surface, transom
        heights = np.zeros(len(surface)) if guess is None else guess.heights
        points = np.column_stack([surface.x, surface.y, heights])
        self._from_hull = at_points(body.panels, body.mirror, points)
        if guess is None:
            guess = Guess.linear(surface, self._from_hull @ body.alone + STREAM[:, None])
        self.guess, self._points = guess, points
        self._ends, self._starts = surface.source_lines(heights)
        wavenumber, base = surface.wavenumber, guess.velocity

        convection = along_flow(surface, base)
        self._from_edge = convection[:, len(surface) :]
        fallen, wet = transom.levels(surface.aft.edges[0])
        rough = roughness(surface)
        self._convection = convection = (
            convection[:, : len(surface)]
            + self._from_edge @ sparse.csr_matrix(wet[:, None]) @ _beside_transom(surface)
            + scaled(1 / surface.areas, (rough.T @ rough).tocsr())
        ).tocsr()
        slopes = wavenumber * guess.slopes(surface)
        self._equations = self._assembled(convection, slopes)

        head = (1 + (base**2).sum(axis=0)) / 2 - STREAM @ base
        forcing = convection @ head + (slopes * (STREAM[:, None] - base)[:2]).sum(axis=0)
        self._edge_levels = (1 - wet) * body.levels[0] - fallen
        self.strengths = self._solve(body.inflow, self._edge_levels, forcing)
        part = self._response(self.strengths)
        self.solution = Solution(
            part.elevation + head / wavenumber,
            part.waves + head / wavenumber,
            body.along(part.on_hull + STREAM[:, None]),
        )

    @property
    def pressure(self) -> Floats:
        """(panels,) over ½ρU², without the hydrostatic part."""
        return 1 - (self.solution.on_hull**2).sum(axis=0)

    def ripple_work(self) -> Floats:
        """(points,) over ½ρU², the drag whose waves the row of sources damps at each point.

        Below separate lines the velocity has a ripple. It acts as a small pressure on the water.
        """
        rise = self._convection @ self.solution.elevation + self._from_edge @ self._edge_levels
        return -4 * RIPPLE * self.strengths[len(self.body.panels) :] * rise

    def surface_velocity(self) -> Floats:
        """(3, points)."""
        on_hull = len(self.body.panels)
        velocity = self._from_hull @ self.strengths[:on_hull] + STREAM[:, None]
        strengths = np.zeros(len(self._ends), np.float32)
        strengths[self._starts] = self.strengths[on_hull:]
        for rows, block in line_velocities(self._ends, self._starts, self._points):
            velocity[:, rows] += block @ strengths
        return velocity

    def changes(self, fluxes: Floats, edge_levels: Floats, growth: Floats) -> Solution:
        """For several cases, each with its `fluxes` (panels, cases) through the hull, its rise of
        `edge_levels` (aft strips, cases) at the transom, and its `growth` (cases,) of ln k0."""
        elevation, waves = self.solution.elevation, self.solution.waves
        forcing = np.outer(self._convection @ elevation, -self.surface.wavenumber * growth)
        part = self._response(self._solve(fluxes, edge_levels, forcing))
        return Solution(
            part.elevation - np.outer(elevation, growth),
            part.waves - np.outer(waves, growth),
            part.on_hull,
        )

    def _assembled(self, convection: sparse.csr_matrix, slopes: Floats) -> Equations:
        panels, surface = self.body.panels, self.surface
        on_hull, count = len(panels), len(panels) + len(surface)
        system = np.empty((count, count), np.float32)
        system[:on_hull, :on_hull] = self.body.fluxes
        vectors = (panels.normals * panels.areas[:, None]).astype(np.float32)[:, None]
        self._lines_on_hull = np.empty((3, on_hull, len(surface)), np.float32)
        for rows, block in line_velocities(self._ends, self._starts, panels.centres):
            self._lines_on_hull[:, rows] = block = block.take(self._starts, axis=2)
            system[rows, on_hull:] = (vectors[rows] @ block.swapaxes(0, 1))[:, 0]

        # What a velocity adds to k0 ζ, and to the condition that the water follows the surface.
        upwards = np.vstack([slopes, np.full(len(surface), -surface.wavenumber)])
        weights = np.stack([-self.guess.velocity.T, upwards.T], axis=1).astype(np.float32)
        self._heads = heads = np.empty((len(surface), count), np.float32)
        conditions = system[on_hull:]
        for rows, block in line_velocities(self._ends, self._starts, self._points):
            both = weights[rows] @ self._from_hull[:, rows].swapaxes(0, 1)
            heads[rows, :on_hull], conditions[rows, :on_hull] = both.swapaxes(0, 1)
            both = (weights[rows] @ block.swapaxes(0, 1)).take(self._starts, axis=2)
            heads[rows, on_hull:], conditions[rows, on_hull:] = both.swapaxes(0, 1)
        convection = convection.astype(np.float32)
        for start in range(0, len(surface), _ROWS):
            conditions[start : start + _ROWS] += convection[start : start + _ROWS] @ heads
        rates = beach(surface).astype(np.float32)
        front = np.count_nonzero(rates)
        system[on_hull : on_hull + front, on_hull:] += (
            rates[:front, None] * self._heads[:front, on_hull:]
        )
        return Equations(system, on_hull)

    def _solve(self, fluxes: Floats, edge_levels: Floats, forcing: Floats | float) -> Floats:
        forcing = forcing + self._from_edge @ (self.surface.wavenumber * edge_levels)
        known = np.concatenate([fluxes, -forcing]).astype(np.float32)
        return self._equations.solve(known)

    def _response(self, strengths: Floats) -> Solution:
        on_hull, wavenumber = len(self.body.panels), self.surface.wavenumber
        hull, lines = strengths[:on_hull], strengths[on_hull:]
        waves = self._heads[:, on_hull:] @ lines / wavenumber
        velocity = self.body.velocities @ hull + self._lines_on_hull @ lines
        return Solution(waves + self._heads[:, :on_hull] @ hull / wavenumber, waves, velocity)


def _beside_transom(surface: Surface) -> sparse.csr_matrix:
    """(1, points) the weights that give the wave's height at the transom's side."""
    weights = np.zeros(len(surface))
    fore = surface.fore
    surface.tables(weights)[0][:, 0] = fore.steps * np.exp((surface.stern - fore.x) / _SIDE)
    return sparse.csr_matrix(np.where(weights > 1e-4 * weights.max(), weights / weights.sum(), 0))

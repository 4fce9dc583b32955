"""Where a hull loses momentum: in its boundary layer, where that separates, and at sharp edges."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ....arrays import Floats
from ...resistance.friction import friction_coefficient
from .body import BLADE
from .cells import Cells, dot, norm
from .layer import REYNOLDS, march
from .outer_flow import outer_potential

SEPARATION, EDGES, DIFFUSION = 0.60, 1.13, 0.76
"""The weights of those losses, as `research.form_factors` fits them to RANS runs."""
_HIGHEST_PEAK = 1.2
"""Of the stream's speed. A higher one lies at an edge, and is paid for there."""
_LEAST_BEND = 0.2
"""Radians in a row's width, over which an edge comes to count as convex."""
_SEPARATED_PRESSURE, _SEPARATED_SHEDDING = 0.25, 0.012
"""Where either loss is this strong, the flow is drawn as having left the hull."""


@dataclass(frozen=True, eq=False)
class Losses:
    """Drags (hulls,) over the ITTC-57 friction on the hull's area."""

    layer: Floats
    """The momentum that the boundary layer carries into the wake."""
    separation: Floats
    """The pressure that the layer cannot recover, on the shell that faces aft. It is squared, since
    a little of it only thickens the layer, and that is in the wake already."""
    edges: Floats
    """The energy of the flow across convex edges, which feeds their vortices."""
    diffusion: Floats
    """The fourth power of the fall of the speed since its peak, on the shell that slopes. It grows
    behind a hard shoulder or a blunt bulb, where the layer nears separation and drifts sideways."""
    separated: Floats
    """(hulls, rows, columns), from 0 to 1."""

    @property
    def form_factors(self) -> Floats:
        detached = SEPARATION * self.separation + EDGES * self.edges + DIFFUSION * self.diffusion
        return self.layer + detached


def losses(grids: Floats) -> Losses:
    """Of `grids`, as `Cells` takes them: a hull of length 1, and small changes of it."""
    cells = Cells(grids)
    velocity = cells.velocity(outer_potential(grids))
    layer = march(cells, velocity)
    friction = friction_coefficient(REYNOLDS) * layer.shell.sum(axis=(1, 2))
    facing_aft = np.maximum(-cells.normals[0], 0) * cells.areas
    shedding = _shedding(cells, velocity)
    strength = np.hypot(layer.lost_pressure / _SEPARATED_PRESSURE, shedding / _SEPARATED_SHEDDING)
    strength *= layer.shell / cells.areas
    speed = np.minimum(norm(velocity), _HIGHEST_PEAK)
    fall = np.maximum.accumulate(speed, axis=-1) - speed
    return Losses(
        layer=layer.wake / friction,
        separation=(layer.lost_pressure**2 * facing_aft).sum(axis=(1, 2)) / friction,
        edges=(shedding * layer.shell).sum(axis=(1, 2)) / friction,
        diffusion=(fall**4 * np.abs(cells.normals[0]) * layer.shell).sum(axis=(1, 2)) / friction,
        separated=1 - np.exp(-(strength**2)),
    )


def _shedding(cells: Cells, velocity: Floats) -> Floats:
    """The cube of the speed across an edge times its sharpness, whichever way the edge runs."""
    aft, up = cells.steps(cells.normals)
    # An edge is as sharp as the turn that it makes within one row's width.
    turning = dot(velocity, cells.column_gradient) * aft + dot(velocity, cells.row_gradient) * up
    bend = (dot(aft, cells.column_gradient) + dot(up, cells.row_gradient)) * cells.widths
    convex = np.tanh(np.maximum(bend, 0) / _LEAST_BEND) ** 2
    # The corners of a blade's cut-off edge and of the first column are the grid's, not the hull's.
    real = np.tanh((cells.centres[1] / BLADE) ** 2)
    real[..., 0] = 0
    # Water is not turned by much more than a radian at the stream's speed: it leaves instead.
    return np.tanh((norm(turning) * cells.widths) ** 3) * convex * real

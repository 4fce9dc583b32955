"""The total resistance of one hull at one speed, free to sink and trim."""

from __future__ import annotations

import math

import numpy as np

from ...geometry.mesh.mesh_hull import HullFileError
from ...geometry.offsets import Offsets, Resolution
from ..underway import Underway
from .iteration import COARSEST, Step, nonlinear_step, schedule
from .result import PanelError, PanelResult
from .sheets import wave_sheets
from .table import HullTable
from .viscous import ViscousFlow, viscous_flow

GREATEST_FROUDE = 0.7
REFINEMENTS = (COARSEST, 4.0)
_WIDEST = 0.5
_FREEBOARDS = (0.07, 0.04, 0.02, 0.01)
"""Of the waterline's length: the first of these up to which the hull is whole is measured."""
_DISAGREEMENT = 4.0
"""The greatest ratio of the totals by the waves' energy and by the pressure on the hull."""
_RESOLUTION = Resolution(waterlines=320, stations=200)
"""On coarser offsets a flat counter has ripples, which the moving stations run over."""


def solve_panels(evaluation: Underway, refinement: float = 1.0) -> PanelResult:
    """Solve the flow past the hull of `evaluation`, at its draft and speed.

    `refinement`, from 0.25 to 4, multiplies the number of panels. Raises `PanelError` where the
    method does not hold.
    """
    check(evaluation, refinement)
    table = HullTable.of(hull_offsets(evaluation, evaluation.hydrostatics.lwl))
    step = nonlinear_step(table, evaluation.froude_number**-2, schedule(refinement))
    return result_of(evaluation, step, viscous_flow(evaluation))


def check(evaluation: Underway, refinement: float) -> None:
    """Refuse a hull, speed or `refinement` for which the method does not hold."""
    if not REFINEMENTS[0] <= refinement <= REFINEMENTS[1]:
        least, most = REFINEMENTS
        raise PanelError(f"The refinement is {refinement:g}; give {least:g} to {most:g}.")
    hull = evaluation.hydrostatics
    if not (hull.lwl > 0 and hull.bwl > 0 and hull.draft > 0):
        raise PanelError("The hull has no waterline at this draft.")
    if hull.bwl > _WIDEST * hull.lwl:
        raise PanelError(
            f"The waterline's beam/length is {hull.bwl / hull.lwl:.2f}, above {_WIDEST}: the flow "
            "would separate, and its waves are not small."
        )
    if evaluation.froude_number > GREATEST_FROUDE:
        raise PanelError(
            f"The Froude number is {math.ceil(1e3 * evaluation.froude_number) / 1e3:.3f}, above "
            f"{GREATEST_FROUDE}: the hull begins to plane, and the panel method does not hold."
        )


def hull_offsets(evaluation: Underway, length: float) -> Offsets:
    """The hull as high as its waves may reach, in units of `length` and with the water at z = 0."""
    shape, level = evaluation.shape, evaluation.draft + evaluation.baseline
    for freeboard in _FREEBOARDS:
        try:
            hull = shape.offsets(min(level + freeboard * length, shape.depth), _RESOLUTION)
            break
        except HullFileError:
            # A mesh need only be whole under the water.
            continue
    else:
        hull = shape.offsets(level, _RESOLUTION)
    return Offsets(hull.x / length, hull.y / length, (hull.z - level) / length)


def result_of(evaluation: Underway, step: Step, layer: ViscousFlow) -> PanelResult:
    """A `step`'s figures in newtons and metres, with those of the boundary `layer`."""
    length, flow, running = evaluation.hydrostatics.lwl, step.flow, step.hull.running
    force = 0.5 * evaluation.water.density * (evaluation.speed * length) ** 2
    viscous = layer.resistance(evaluation, length**2 * float(step.added_area(step.sections)))
    _check_settled(step, viscous.total / force)
    outer, wake = wave_sheets(flow.surface, flow.solution.elevation)
    grid = flow.body.grid.copy()
    grid[..., 2] += running.drop(grid[..., 0])
    return PanelResult(
        wave=force * step.wave_drag_area(),
        friction=viscous.friction,
        form=viscous.form,
        transom=force * flow.transom.wet_drag_area,
        correlation=viscous.correlation,
        air=viscous.air,
        form_factor=viscous.form_factor,
        sinkage=running.sinkage * length,
        trim=math.degrees(running.trim),
        panel_count=len(flow.body.panels) + len(flow.surface),
        surface=outer * length,
        wake=None if wake is None else wake * length,
        hull=grid * length + [0, 0, evaluation.draft + evaluation.baseline],
        pressure=np.asarray(flow.pressure, float).reshape(len(grid) - 1, -1),
        separation=layer.separation,
    )


def _check_settled(step: Step, viscous_area: float) -> None:
    """An iteration that has run away shows in two measures of one drag that no longer agree."""
    least, most = np.sort([step.carried, step.pressure_drag.area]) + viscous_area
    if not most <= _DISAGREEMENT * max(least, viscous_area):
        raise PanelError(
            "The waves do not settle: the hull is too blunt, or too near the surface somewhere, "
            "for the panel method at this speed."
        )

"""How one solution changes with small changes of the hull, from its own factors.

A hull that has moved by δr is the old one with the flux ∮ (dl × δr)·V through each panel. The wave
along the hull, and so the grid of the free surface, stay as they are.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...arrays import Floats
from ...geometry.offsets import Offsets
from .iteration import Step
from .sections import Sections
from .swept import Swept
from .table import THIN, HullTable, cut_at
from .transom import Transom

_PRESSURE_SHARE, _SLIGHT_EXCESS = 0.55, 0.15
"""To a search, the slopes of the pressure's drag count for at most the first: at a stern, the wave
that is held still would undo half of each. They fade as its excess over the waves' falls below the
second."""
_ABOVE_WAVE = 0.01
"""The stern moves as the hull's end does up to this height. The place where the flow leaves a
counter would move much further, but only because the wave is held still."""


@dataclass(frozen=True, eq=False)
class Outline:
    """What the flow sees of a batch of hulls, in the solution's own lengths and wave."""

    stretches: Floats
    """(hulls,) their wetted lengths over the solved hull's. Each is drawn to that one's length."""
    corners: Floats
    """(hulls, rows + 1, stations, 3)."""
    opening: Floats
    """(hulls, 2, buttocks), as `Sections.opening`."""
    added_area: Floats
    """(hulls,), as `Step.added_area`."""

    @classmethod
    def of(cls, step: Step, hulls: Offsets, base: Offsets) -> Outline:
        """`hulls` are near the solved one, `base`, and sampled alike, with the water at z = 0."""
        x = step.sections.x
        immersion = step.hull.running.immersion(x)
        stern, nose = _ends(hulls, immersion) - _ends(base, immersion)
        stations = x + stern[:, None] + np.outer(nose - stern, (x - x[0]) / np.ptp(x))
        table = HullTable(hulls.x, hulls.y, hulls.z)
        immersions = np.broadcast_to(immersion, stations.shape)
        sections = Sections(table, stations, immersions, step.sections.stem)
        corners = sections.corners(len(step.flow.body.grid) - 1)
        stretches = 1 + (nose - stern) / np.ptp(x)
        corners[..., 0] = x
        corners[..., 2] += step.flow.body.levels
        corners[..., 1:] /= stretches[:, None, None, None]
        opening = sections.opening.swapaxes(0, 1) / stretches[:, None, None]
        return cls(stretches, corners, opening, step.added_area(sections))

    @classmethod
    def joined(cls, outlines: list[Outline]) -> Outline:
        return cls(*map(np.concatenate, zip(*(vars(each).values() for each in outlines))))


class DragChanges(NamedTuple):
    """The waves' and the transom's drag areas of a batch, whose first hull is the solved one."""

    amplitudes: Floats
    """(hulls, any) of the wave cuts, scaled so that the first's squares sum to its wave drag."""
    rest: Floats
    """(hulls,)."""
    dead_water: Floats
    """(hulls,) the part of `rest` that a wet transom makes."""

    @property
    def linear(self) -> Floats:
        """(hulls,) each one's drag area less the first's, to first order."""
        areas = self.rest + 2 * self.amplitudes @ self.amplitudes[0]
        return areas - areas[0]


def drag_changes(step: Step, outline: Outline, cautious: bool = False) -> DragChanges:
    """The first hull of `outline` is the solved one. `cautious` is for a search."""
    flow, level = step.flow, step.flow.body.levels[0]
    shifts = outline.corners - outline.corners[0]
    growth, wavenumbers = outline.stretches - 1, flow.surface.wavenumber * outline.stretches
    transoms = [
        Transom(y, depths, wavenumber, flow.transom.layer)
        for (y, depths), wavenumber in zip(outline.opening, wavenumbers)
    ]
    # The strips stay where they are, so a wider transom counts as a deeper hollow of the same area.
    widths = outline.opening[:, 0, -1] + THIN
    sides, widths = flow.surface.aft.edges[0], widths / widths[0]
    fallen = np.array([each.levels(sides * wide)[0] * wide for each, wide in zip(transoms, widths)])
    swept = Swept(flow.body.grid, shifts, flow.solution.on_hull)
    change = flow.changes(swept.fluxes, (fallen[0] - fallen).T, growth)

    moved = step.cuts.amplitudes(change) + np.outer(growth / 2, step.amplitudes)
    squares = step.amplitudes @ step.amplitudes + 1e-300
    gain = 2 * moved @ step.amplitudes
    waves = gain * step.carried / squares
    whole = step.wave_drag_area(relieved=not cautious)
    if (excess := whole / step.carried - 1) > 0:
        dry = np.array([each.dry_drag_area(level) for each in transoms])
        pressure = step.pressure_drag.changes(swept, change, growth) + dry - dry[0]
        trust = _PRESSURE_SHARE * excess / (excess + _SLIGHT_EXCESS) if cautious else 1
        waves += trust * step.pressure_share * (pressure - waves)
    scale = whole / squares
    wet = np.array([each.wet_drag_area for each in transoms])
    amplitudes = np.sqrt(scale) * (step.amplitudes + moved) * outline.stretches[:, None]
    rest = (wet + waves - scale * gain) * outline.stretches**2
    return DragChanges(amplitudes, rest, wet * outline.stretches**2)


def _ends(hulls: Offsets, immersion: Floats) -> Floats:
    """(2, hulls) the x of each stern and bow."""
    aft, fore = (
        cut_at(hulls, float(immersion[0]) + _ABOVE_WAVE),
        cut_at(hulls, float(immersion[-1])),
    )
    return np.array([-aft.reach(-1).max(axis=1), fore.reach(1).max(axis=1)])

"""The total resistance of hulls that differ a little from one that is solved."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...arrays import Floats
from ...geometry.offsets import Offsets
from ...geometry.shape import HullShape
from ..hydrostatics import measure_hydrostatics
from ..resistance.friction import friction_coefficient
from ..underway import Underway
from ..water import GRAVITY, Water
from .feedback import missed_areas
from .iteration import COARSEST, ROUGHEST, nonlinear_step, schedule
from .sensitivity import Outline, drag_changes
from .solver import check, hull_offsets
from .table import HullTable, cut_at
from .viscous import ViscousFlow, viscous_flow

_COARSE_STEPS = (*[ROUGHEST] * 5, COARSEST)
"""Their refinements. The linear flow alone is blind to flare and counters."""
_FINEST_TRIAL = 0.5
"""The greatest refinement of the changed hulls that are solved themselves."""


class CoarseResistance(NamedTuple):
    """A total in newtons: `rest`, and the squares of the `amplitudes`."""

    amplitudes: Floats
    """(hulls, any), of the waves."""
    rest: Floats
    """(hulls,)."""
    detached: Floats
    """(hulls,) the part of `rest` that comes of separation and of sharp edges."""
    form: Floats
    """(hulls,) the whole of the form drag at rest."""
    dead_water: Floats
    """(hulls,) the drag of a wet transom."""
    plate: Floats
    """(hulls,) ITTC-57 friction on the area at rest."""

    @property
    def totals(self) -> Floats:
        return self.rest + (self.amplitudes**2).sum(axis=1)


def coarse_resistance(
    offsets: Offsets, draft: float | Floats, speed: float, water: Water, full_scale: bool = True
) -> CoarseResistance:
    """The panel total of a batch of hulls on a coarse grid, for a search.

    It leaves out the air, and the `relief` that a thick boundary layer gives the pressure drag.

    `offsets` run from keel to deck, in metres. The first hull is solved. The others must be tiny
    changes of it with the same points, and are right to first order. `draft` is in metres from
    z = 0, for all or for each (hulls,), `speed` is in m/s, and `full_scale` adds a ship's
    allowances. Raises `PanelError` if the first hull has no waterline to speak of.
    """
    offsets = replace(offsets, z=offsets.z - np.reshape(draft, (-1, 1)))
    afloat = cut_at(offsets, 0.0)
    length = float(measure_hydrostatics(_first(afloat)).lwl[0])
    hulls = Offsets(offsets.x / length, offsets.y / length, offsets.z / length)
    step = nonlinear_step(HullTable.of(hulls), GRAVITY * length / speed**2, _COARSE_STEPS)
    outline = Outline.of(step, hulls, _first(hulls))
    amplitudes, rest, dead_water = drag_changes(step, outline, cautious=True)
    viscous = ViscousFlow(afloat)
    friction = friction_coefficient(speed * length / water.viscosity)
    rest += viscous.form_factors * friction * outline.added_area
    force = 0.5 * water.density * (speed * length) ** 2
    totals = viscous.totals(speed, water, full_scale)
    plate = force * friction * viscous.at_rest.wetted_area / length**2
    drag = plate * viscous.form_factors
    detached = drag - plate * viscous.losses.layer
    return CoarseResistance(
        amplitudes=force**0.5 * amplitudes,
        rest=force * rest + totals,
        detached=detached,
        form=drag - plate,
        dead_water=force * dead_water,
        plate=plate,
    )


def resistance_changes(
    evaluation: Underway, shapes: Sequence[HullShape], refinement: float = 1.0
) -> Floats:
    """By how many newtons (shapes,) the panel total of each of `shapes` is above `evaluation`'s.

    They should differ from its hull by well under 1% of the beam, and float at its draft and speed.
    Their waves follow from its factors to first order. However many they are, at most twelve are
    solved themselves, coarsely, for what the factors miss. `refinement` is that of `solve_panels`.
    """
    length, wavenumber = evaluation.hydrostatics.lwl, evaluation.froude_number**-2
    check(evaluation, refinement)
    hulls = [evaluation, *(replace(evaluation, shape=shape) for shape in shapes)]
    base = hull_offsets(evaluation, length)
    step = nonlinear_step(HullTable.of(base), wavenumber, schedule(refinement))
    changed = [Outline.of(step, hull_offsets(hull, length), base) for hull in hulls[1:]]
    outline = Outline.joined([Outline.of(step, base, base), *changed])

    def coarsely(offsets: Offsets) -> float:
        refinements = schedule(min(refinement, _FINEST_TRIAL))
        return nonlinear_step(HullTable.of(offsets), wavenumber, refinements).drag_area

    unchanged = step.drag_area if refinement <= _FINEST_TRIAL else coarsely(base)
    areas = drag_changes(step, outline).linear
    areas += missed_areas(
        outline, areas, lambda index: coarsely(hull_offsets(hulls[index], length)) - unchanged
    )
    viscous = [
        viscous_flow(hull).resistance(hull, length**2 * added).total
        for hull, added in zip(hulls, outline.added_area)
    ]
    totals = 0.5 * evaluation.water.density * (evaluation.speed * length) ** 2 * areas + viscous
    return totals[1:] - totals[0]


def _first(hulls: Offsets) -> Offsets:
    return Offsets(hulls.x[:1], hulls.y[:1], hulls.z[:1])

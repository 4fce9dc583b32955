"""What a change of the wave along the hull does to the drag in its turn.

One solution's factors hold that wave still, and so miss this. It acts mostly at the hull's ends,
and in few ways, so seven trial changes that are solved in full measure it for all others.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...geometry.offsets import Offsets
from .guess import interpolation
from .iteration import Step, nonlinear_step, schedule
from .sensitivity import Outline, drag_changes
from .table import HullTable, cut_at

_SLIGHT, _PLAIN = 0.01, 0.04
"""The sizes of a trial for the factors, and for a full solution, which has more noise."""
_END = 0.1
"""Of the length: the reach of the wave that counts, from either end."""
_DOUBT = 0.02
"""The share of the trials' effect on the wave that is taken for noise."""
_FINEST = 0.5
"""The greatest refinement of the trials."""


@dataclass(frozen=True, eq=False)
class Feedback:
    x: Floats
    slopes: Floats
    """(stations,) the drag area for a unit rise of the wave at each `x`."""

    @classmethod
    def measured(cls, hull: Offsets, wavenumber: float, refinement: float) -> Feedback:
        """For one `hull`, in waterline lengths and with the water at z = 0."""
        refinements = schedule(min(refinement, _FINEST))

        def solved(shape: Offsets) -> Step:
            return nonlinear_step(HullTable.of(shape), wavenumber, refinements)

        def drags(size: float) -> Floats:
            steps = map(solved, _trials(hull, size))
            return np.array([s.wave_drag_area() + s.flow.transom.wet_drag_area for s in steps])

        step = solved(hull)
        outlines = [Outline.of(step, each, hull) for each in (hull, *_trials(hull, _SLIGHT))]
        held = drag_changes(step, Outline.joined(outlines))
        missed = (drags(_PLAIN) - drags(-_PLAIN)) / (2 * _PLAIN) - held.linear[1:] / _SLIGHT

        x = step.sections.x
        weights = np.exp((x[0] - x) / _END) + np.exp((x - x[-1]) / _END)
        rises = held.rises[1:] * weights / _SLIGHT
        products = rises @ rises.T
        products += _DOUBT * np.diag(products).mean() * np.eye(len(rises))
        return cls(x, np.linalg.solve(products, missed) @ rises * weights)

    def drag_areas(self, x: Floats, rises: Floats) -> Floats:
        """(hulls,) for the `rises` (hulls, stations) of the wave at `x`."""
        return rises @ interpolation(self.x, x).T @ self.slopes


def _trials(hull: Offsets, size: float) -> list[Offsets]:
    """Wider at the end, the shoulder and the bilge, both aft and forward; and lying deeper."""
    afloat, draft = cut_at(hull, 0.0).x, -hull.z.min()
    along = np.clip((hull.x - afloat.min()) / np.ptp(afloat), 0, 1)
    depths = np.clip(-hull.z[..., None] / draft, 0, 1)
    fuller = [
        hull.y * (1 + size * place)
        for end in (1 - along, along)
        for place in (1.5 * end**6, 3 * end**2 * (1 - end), 2 * depths * end**4)
    ]
    deeper = Offsets(hull.x, hull.y, hull.z - 0.3 * size * draft)
    return [*(Offsets(hull.x, y, hull.z) for y in fuller), deeper]

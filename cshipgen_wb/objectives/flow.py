"""The panel solver's total as an objective: waves, transom and viscous resistance together."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from ..analysis.solving import Solvers
from ..analysis.survey import Survey
from ..analysis.water import GRAVITY, Water
from ..brief.brief import Brief
from ..geometry.offsets import Resolution
from ..search.objective import Costly, Terms

_NEIGHBOURS = ((1.1, 1.0, 0.4), (0.9, 0.95, 0.1))
"""Speed and draft as shares of the design's, and a weight. They keep a hull from being good at one
point only."""
_FRICTION = 0.3
"""Friction counts this much more than it costs. It is paid at every speed and draft, and grows as
the shell fouls, while a saving in waves may hold in calm water only."""
_FORM = 0.9
"""The same for form drag. RANS tells a blunt stern from a fair one more sharply than the viscous
model does, and a propeller wants its flow attached."""
_WET_FROUDES = 0.3, 0.35
"""The dead water behind a transom counts as form drag below the first, and not above the second.
There a deep transom that is not yet dry can save far more in waves than it costs."""
_MOST_DETACHED, _STIFFNESS = 0.2, 6.0
"""Of the friction. Beyond this the viscous model is unsure, and no saving in waves is trusted to
pay for it. A stubby hull may have no choice, so the limit gives."""
_MAJOR = 0.3
"""Of the mean power over a profile."""


@dataclass(frozen=True)
class _FlowAt:
    speed: float
    weight: float
    water: Water
    full_scale: bool
    solvers: Solvers
    resolution: Resolution
    draft: float | None = None
    """Metres; or else `loading` times each hull's own."""
    loading: float = 1.0
    is_minor: bool = False

    def terms_near(self, hulls: Survey) -> Terms:
        drafts = self.loading * hulls.sizes.draft * (self.draft is None) + (self.draft or 0)
        flow = self.solvers.coarse(hulls.whole, drafts, self.speed, self.water, self.full_scale)
        excess = np.maximum(flow.detached / flow.plate - _MOST_DETACHED, 0)
        froude = self.speed / np.sqrt(GRAVITY * hulls.sizes.length[0])
        form = flow.form + np.interp(froude, _WET_FROUDES, (1, 0)) * flow.dead_water
        rest = flow.rest + _FRICTION * flow.plate + _FORM * form
        rest += _STIFFNESS * flow.plate * excess**2
        return Terms(self.weight**0.5 * flow.amplitudes, self.weight * rest)


def flow_objective(
    brief: Brief,
    solvers: Solvers | None = None,
    neighbours: bool = True,
    water: Water | None = None,
    full_scale: bool = True,
) -> Costly:
    """The mean power over the brief's profile, divided by its design speed.

    With `neighbours`, a brief of one speed has a slower and a faster one weighed in.
    """
    solvers = solvers or Solvers()
    setting, conditions = (water or brief.fluid, full_scale, solvers), brief.conditions
    power = sum(each.share * each.speed**3 for each in conditions)
    parts = [
        _FlowAt(
            each.speed,
            each.share * each.speed / brief.speed,
            *setting,
            resolution=_resolution(each.draft or brief.draft, brief),
            draft=each.draft,
            is_minor=each.share * each.speed**3 < min(_MAJOR, 1 / len(conditions)) * power,
        )
        for each in sorted(conditions, key=lambda condition: -condition.speed)
    ]
    if neighbours and len(parts) == 1:
        (main,), rest = parts, 1 - sum(share for *_, share in _NEIGHBOURS)
        parts = [replace(main, weight=rest * main.weight)] + [
            replace(
                main,
                speed=faster * main.speed,
                weight=share * main.weight / faster**2,
                loading=loading,
                resolution=_resolution(loading * (main.draft or brief.draft), brief),
                is_minor=True,
            )
            for faster, loading, share in _NEIGHBOURS
        ]
    return Costly("panel", parts, max(solvers.cores, 1))


def _resolution(draft: float, brief: Brief) -> Resolution:
    """Without waterlines close to the surface, a flat counter's drag ripples as it moves past them,
    and a search comes to rest in the ripples.
    """
    return Resolution(waterlines=40, stations=24, water=draft / brief.depth)

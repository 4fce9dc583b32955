"""Bulbs, required or forbidden.

On the surface, a bulb is what stands out below the waterline beyond the hollow of the profile above
it, its neck. Its section is taken at the neck.
"""

from __future__ import annotations

import math
from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy.integrate import trapezoid

from ...analysis.checks import Check
from ...analysis.survey import ShapeSurvey, Survey
from ...arrays import Floats
from ..field import Field
from ..particulars import Particulars
from .base import SHORTEST_SHIP, Requirement, listed

LEAST_SECTION, LEAST_REACH = 0.03, 0.005
"""For a bulb to count as one: of beam × draft, and of the length."""


@dataclass(frozen=True)
class _Protrusion:
    """Each is (hulls,), and 0 where nothing stands out."""

    section: Floats
    """Over beam × draft."""
    reach: Floats
    """Over the length."""
    widest_height: Floats
    """Of the section, in metres."""
    top_heaviness: Floats
    """Its greatest half-breadth above the water less that below, over the beam. Unlike
    `widest_height`, this has a slope for a search to follow."""


class _Bulb(Requirement):
    field: ClassVar[Field]
    direction: int
    """Along x, outwards."""

    @abstractmethod
    def profile(self, hulls: Survey) -> Floats:
        """How far outwards each waterline of `hulls.whole` reaches; (hulls, waterlines)."""

    def faults(self, hulls: Survey) -> Floats:
        bulb = self._protrusion(hulls)
        if not self.value:
            return (bulb.section - LEAST_SECTION)[:, None]
        return np.column_stack(
            [LEAST_SECTION - bulb.section, LEAST_REACH - bulb.reach, bulb.top_heaviness]
        )

    def checks(self, hull: ShapeSurvey) -> list[Check]:
        bulb, name = self._protrusion(hull), self.field.label
        limit = 100 * LEAST_SECTION
        limits = (limit, math.inf) if self.value else (-math.inf, limit)
        checks = [Check(f"{name} section", 100 * bulb.section.item(), "% of beam × draft", *limits)]
        if self.value:
            widest, draft = bulb.widest_height.item(), hull.sizes.draft.item()
            checks += [
                Check(f"{name} reach", 100 * bulb.reach.item(), "% of length", 100 * LEAST_REACH),
                Check(f"{name}'s widest height", widest, "m", greatest=draft),
            ]
        return checks

    def _protrusion(self, hulls: Survey) -> _Protrusion:
        z, sizes, profile = hulls.whole.z, hulls.sizes, self.profile(hulls)
        hollows = np.minimum.accumulate(profile[:, ::-1], axis=1)[:, ::-1]
        wet = z <= sizes.draft[:, None]
        reaches = np.where(wet, profile - hollows, 0)
        tip = reaches.argmax(axis=1)[:, None]
        neck = np.take_along_axis(hollows, tip, axis=1)
        y = hulls.sections(self.direction * neck)[..., 0] * ((hollows <= neck) & (profile > neck))
        return _Protrusion(
            section=2 * trapezoid(y, z) / (sizes.beam * sizes.draft),
            reach=reaches.max(axis=1) / sizes.length,
            widest_height=np.take_along_axis(z, y.argmax(axis=1)[:, None], axis=1)[:, 0],
            top_heaviness=((y * ~wet).max(axis=1) - (y * wet).max(axis=1)) / sizes.beam,
        )


@listed
class BowBulb(_Bulb):
    field = Field(
        "bow_bulb",
        "Bow bulb",
        "Free leaves it to the resistance.",
        kind="flag",
        headings="Bulb, Bulbous bow",
    )
    direction = 1

    @classmethod
    def practical(cls, size: Particulars) -> bool | None:
        return False if size.length < SHORTEST_SHIP else None

    def profile(self, hulls: Survey) -> Floats:
        return hulls.whole.reach(self.direction)


@listed
class SternBulb(_Bulb):
    field = Field(
        "stern_bulb", "Stern bulb", "A practical hull has one only if required.", kind="flag"
    )
    direction = -1

    @classmethod
    def practical(cls, size: Particulars) -> bool:
        return False

    def profile(self, hulls: Survey) -> Floats:
        """Below the transom, which is no bulb however it is raked."""
        profile = hulls.whole.reach(self.direction)
        at_transom = hulls.whole.y[..., 0] > 1e-3 * hulls.sizes.beam[:, None]
        return np.where(at_transom, profile.max(axis=1, keepdims=True), profile)

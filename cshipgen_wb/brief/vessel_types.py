"""Customary requirements for kinds of vessel: rules of thumb, to start from and to edit."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from .particulars import Particulars

_WIDE = 2.5
"""Beam over depth. From here on, the Code allows the greatest GZ to come early."""


@dataclass(frozen=True)
class Custom:
    lcb: float
    """Per cent of the length."""
    kg: float
    """Of the depth."""
    gm: float
    """Of the beam."""
    bow_bulb: bool | None
    transom_immersion: float
    """Of the draft."""
    deck_area: float | None
    """Of length × beam."""
    stern_width: float | None
    """Of the beam."""
    propeller: float | None
    """Of the draft. None where screws hang below the keel, or there are none."""
    imo_variant: str | None = "general"
    """None for craft that the Code is not written for."""
    screws: int = 1
    bilge: str = "round"


_TANKER = Custom(2.5, 0.54, 0.04, None, 0.1, 0.86, 0.45, 0.53)
VESSEL_TYPES = {
    "tanker": _TANKER,
    "bulker": replace(_TANKER, kg=0.56),
    "tanker or bulker": _TANKER,
    "general cargo": Custom(0.5, 0.6, 0.03, None, 0.05, 0.84, 0.65, 0.58),
    "container ship": Custom(-1.2, 0.65, 0.02, True, 0.03, 0.84, 0.85, 0.62),
    "ferry": Custom(-2.0, 0.75, 0.07, None, 0.2, 0.86, 0.9, 0.5, screws=2),
    "supply vessel": Custom(-1.0, 0.75, 0.06, False, 0.25, 0.86, 0.9, 0.48, "wide", 2),
    "trawler": Custom(-2.5, 0.7, 0.07, None, 0.15, 0.8, 0.7, 0.52, "fishing"),
    "tug": Custom(-1.0, 0.72, 0.09, False, 0.15, 0.8, 0.6, 0.55, screws=2),
    "workboat": Custom(-6.5, 0.7, 0.09, False, 0.8, 0.8, 0.8, None, screws=2, bilge="chine"),
    "patrol vessel": Custom(-6.0, 0.6, 0.06, False, 0.6, 0.76, 0.72, None, screws=2),
    "yacht": Custom(-4.0, 0.55, 0.12, False, 0.0, 0.72, 0.6, None, None, 0),
    "kayak": Custom(-1.0, 0.5, 0.05, False, 0.0, None, None, None, None, 0),
}


def customary_requirements(vessel_type: str, brief: Particulars) -> dict[str, Any]:
    """Values for the optional fields, scaled to the brief and eased to what its size allows."""
    custom = VESSEL_TYPES[vessel_type]
    length, beam, draft = (brief.limits(field)[0] for field in ("length", "beam", "draft"))
    block = min(brief.block_coefficient, 0.87)
    # A full hull cannot move its buoyancy far, and a narrow one cannot carry its weight high.
    reach = 20 * (0.92 - block)
    highest = 0.53 * draft + 0.07 * beam**2 / draft - custom.gm * beam
    is_wide = custom.imo_variant == "general" and brief.beam >= _WIDE * brief.depth
    values = {
        "lcb": max(min(custom.lcb, reach), -reach),
        "kg": min(custom.kg * brief.depth, highest),
        "min_gm": custom.gm * beam,
        "imo_intact": custom.imo_variant is not None,
        "imo_variant": "wide" if is_wide else custom.imo_variant,
        "bow_bulb": custom.bow_bulb,
        "stern_bulb": False,
        "bilge": custom.bilge,
        "screws": custom.screws,
        "max_transom_immersion": custom.transom_immersion * draft,
        "min_midbody": 1.2 * (block - 0.6) * length if block > 0.62 else None,
        "min_deck_area": custom.deck_area and custom.deck_area * length * beam,
        "min_stern_width": custom.stern_width and custom.stern_width * beam,
        "propeller_diameter": custom.propeller and custom.propeller * draft,
    }
    return {name: float(f"{v:.3g}") if isinstance(v, float) else v for name, v in values.items()}

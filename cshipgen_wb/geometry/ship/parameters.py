"""The form parameters, with each arrangement's range and usual value."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from ...arrays import Floats
from .arrangement import Arrangement
from .curves import bent, odds

Span = tuple[float, float, float] | float
"""The least, the usual and the greatest value; or the one value of a parameter that is unused."""


@dataclass(frozen=True)
class Parameter:
    name: str
    unit: str
    description: str
    spans: tuple[Span, ...]
    """In the order of `Arrangement`."""
    searched: bool = True
    """False for what suits the vessel's type and size, whatever the resistance."""

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()


_L, _B, _T, _D = "% of length", "% of beam", "% of draft", "% of propeller diameter"

# fmt: off
PARAMETERS = (
    Parameter("midbody_length", _L, "From the aft shoulder to the forward one. The exactly parallel part is somewhat shorter.",
              ((5, 18, 64), (5, 18, 62), 0, (5, 8, 55), 0, 0)),
    Parameter("entrance_share", "%", "The entrance's share of the length outside the midbody.",
              ((34, 48, 66), (38, 50, 62), (44, 56, 70), (42, 60, 76), (44, 55, 66), (40, 52, 62))),
    Parameter("rise_of_floor", _T, "Of the midship section's bottom, carried out to the side.",
              ((0, 0, 35), (0, 0, 45), (5, 35, 85), (8, 55, 90), (0, 8, 50), (0, 20, 70))),
    Parameter("bilge_width", "% of half-beam", "Of the turn of the bilge amidships.",
              ((9, 18, 60), (10, 28, 70), (25, 60, 88), 0, (55, 85, 92), (30, 70, 88))),
    Parameter("bilge_height", _T, "Of the turn of the bilge amidships.",
              ((11, 26, 75), (14, 40, 90), (35, 70, 130), 0, (80, 180, 280), (40, 95, 170))),
    Parameter("bilge_fullness", "%", "Of the corner that the bilge rounds off; an ellipse fills 79.",
              ((76, 79, 84), (74, 79, 85), (72, 79, 86), 79, (72, 80, 89), (70, 79, 87))),
    Parameter("side_flare", "% of half-beam", "By which the side, carried down to the baseline, is narrower than the deck.",
              (0, 0, (0, 8, 22), (2, 14, 28), (0, 10, 28), (0, 10, 28))),

    Parameter("entrance_fullness", "%", "The waterplane coefficient of the entrance.",
              ((52, 70, 89), (50, 65, 84), (48, 60, 78), (50, 64, 82), (50, 62, 76), (48, 61, 78))),
    Parameter("entrance_hollow", "%", "Negative for an elliptic waterline, 0 for a wedge, positive for a hollow one with a hard shoulder.",
              ((-60, 35, 100), (-50, 20, 80), (-40, 0, 45), (-40, 0, 40), (-40, 0, 40), (-40, 10, 60))),
    Parameter("fore_section_vee", "%", "How much finer the entrance is at the keel than at the waterline: U sections at 0, V at 100.",
              ((-20, 55, 130), (-15, 50, 130), (-25, 20, 90), (0, 20, 70), (-20, 0, 50), (-20, 10, 80))),
    Parameter("fore_deadrise", "%", "The bottom of the bow's sections, from round at 0 to a straight V at 100.",
              ((0, 20, 90), (0, 35, 100), (10, 70, 100), (40, 85, 115), (0, 25, 100), (0, 55, 100))),
    Parameter("fore_bilge_rise", "%", "The share of its rise to the stem that the bilge or chine has made halfway along the entrance.",
              ((6, 30, 68), (8, 34, 60), (12, 32, 55), (10, 24, 40), (12, 30, 55), (12, 30, 55))),
    Parameter("stem_radius", _B, "The half-breadth that rounds the stem at the waterline.",
              ((0.3, 1, 4), (0.3, 0.9, 3), (0.2, 0.5, 1.2), (0.2, 0.4, 1), (0.3, 0.7, 1.8), (0.3, 0.8, 2))),
    Parameter("stem_rake", "°", "From upright, above the water.",
              ((2, 24, 38), (2, 26, 45), (14, 30, 48), (20, 36, 54), (0, 18, 52), (12, 28, 55))),
    Parameter("forefoot_length", "% of entrance", "How far aft of the stem's line the keel begins.",
              ((3, 12, 45), (3, 12, 35), (3, 14, 45), (6, 24, 50), (2, 8, 30), (3, 14, 40))),
    Parameter("forefoot_height", _T, "Where the forefoot, or the chine, meets the stem.",
              ((20, 55, 100), (25, 65, 110), (45, 105, 180), (90, 165, 230), (70, 150, 240), (50, 110, 170))),
    Parameter("keel_rise_fore", _T, "The rocker of the keel, at the stem.",
              (0, 0, (0, 10, 60), (0, 15, 60), (30, 85, 125), (0, 35, 90))),
    Parameter("keel_fullness_fore", "%", "The share of the rocker's rectangle that the profile fills.",
              (75, 75, (66, 78, 86), (68, 80, 88), (63, 70, 82), (64, 74, 86))),

    Parameter("bulb", "", "There is a bow bulb from 0.5 up.",
              ((0, 1, 1), (0, 0, 1), 0, 0, 0, 0)),
    Parameter("bulb_length", _L, "Ahead of the stem at the waterline.",
              ((0.8, 3, 5), (1, 3.2, 5.5), 3, 3, 3, 3)),
    Parameter("bulb_breadth", _B, "Where it leaves the stem.",
              ((7, 15, 26), (7, 14, 22), 14, 14, 14, 14)),
    Parameter("bulb_top", _T, "The height of its back.",
              ((60, 88, 99), (60, 88, 99), 90, 90, 90, 90)),
    Parameter("bulb_centre", "% of bulb top", "The height of its tip and greatest breadth: low for a delta section, high for a nabla.",
              ((38, 60, 74), (38, 60, 74), 60, 60, 60, 60)),
    Parameter("bulb_fairing", "%", "How gradually it merges into the hull: added on at 0, faired in at 100.",
              ((0, 50, 100), (0, 50, 100), 50, 50, 50, 50)),

    Parameter("run_fullness", "%", "The waterplane coefficient of the run, outboard of the transom's side.",
              ((48, 66, 82), (58, 72, 88), (58, 68, 82), (60, 68, 84), (60, 68, 80), (48, 62, 78))),
    Parameter("run_hollow", "%", "Negative for round waterlines aft, positive for hollow ones with a hard shoulder.",
              ((-25, 15, 60), (-40, 0, 40), (-20, 0, 40), (-20, 0, 40), (-25, 0, 30), (-40, 10, 60))),
    Parameter("aft_section_vee", "%", "How much finer the run is at the keel than at the waterline: U sections at 0, V at 100.",
              ((-20, 45, 120), (-20, 20, 90), 0, 0, 0, (-20, 20, 80))),
    Parameter("aft_bilge_rise", "%", "The share of its change to the stern's that the section has made halfway along the run.",
              ((15, 35, 60), (12, 32, 60), (15, 32, 60), (15, 30, 55), (15, 28, 68), (12, 30, 55))),
    Parameter("buttock_fullness", "%", "The share of the rectangle round the rise of the stern that the hull fills.",
              ((48, 62, 78), (48, 62, 80), (52, 63, 78), (54, 66, 80), (58, 65, 76), (64, 74, 86))),
    Parameter("buttock_hollow", "%", "0 for buttocks that are steepest at the transom, more for those that level off over the propeller.",
              ((0, 25, 70), (0, 35, 90), (0, 20, 70), (0, 15, 80), (0, 5, 80), 0)),
    Parameter("keel_slope", "%", "The share of the rise to the transom that a straight keel makes, from the forefoot aft.",
              (0, 0, (0, 20, 95), 0, 0, 0)),
    Parameter("transom_immersion", _T, "Of its foot; negative is clear of the water.",
              ((-16, -3, 20), (-16, 8, 38), (5, 30, 90), (5, 60, 100), (-70, -20, 10), 0)),
    Parameter("transom_width", _B, "At the deck.",
              ((35, 80, 100), (60, 94, 100), (62, 85, 100), (70, 92, 100), (35, 74, 96), 0)),
    Parameter("transom_flare", "% of its half-width", "By which its side, carried down to its foot, is narrower than the deck.",
              ((0, 10, 45), (0, 3, 25), (0, 8, 25), (0, 10, 25), (0, 10, 35), 0)),
    Parameter("transom_deadrise", _T, "The rise of its bottom, carried out to the side.",
              ((4, 18, 50), (2, 10, 40), (2, 12, 55), (3, 30, 70), (0, 8, 50), 0)),
    Parameter("transom_bilge_width", "% of its half-width", "Of the turn of its bilge.",
              ((30, 55, 72), (14, 30, 65), (15, 42, 85), 0, (30, 82, 92), 0)),
    Parameter("transom_bilge_height", "% of its side", "Of the turn of its bilge.",
              ((28, 58, 88), (20, 45, 70), (14, 30, 65), 0, (35, 65, 82), 0)),
    Parameter("stern_rake", "°", "Of the transom or the sternpost; positive leans aft.",
              ((0, 4, 20), (0, 6, 25), (-10, 6, 20), (-5, 8, 20), (-30, -12, 30), (0, 25, 55)), False),
    Parameter("heel_length", "% of run", "How far ahead of the sternpost's line the keel ends.",
              ((1.5, 5, 12), (0, 1, 8), 0, 0, 0, (3, 14, 40))),
    Parameter("keel_rise_aft", _T, "The rocker of a double-ender's keel, at the sternpost.",
              (0, 0, 0, 0, 0, (0, 30, 90))),

    Parameter("counter_length", _D, "From the transom to the end of the skeg or boss.",
              ((125, 145, 210), (125, 165, 300), 150, 150, 150, 150)),
    Parameter("skeg_width", "% of half-beam", "Where a centre skeg runs out into the bottom.",
              (0, (8, 20, 55), 0, 0, 0, 0)),
    Parameter("skeg_thickness", _D, "Of its trailing edge, or of the boss.",
              ((12, 26, 50), (6, 14, 30), 0, 0, 0, 0), False),
    Parameter("boss_length", _D, "How far the boss stands out of the sternpost.",
              ((5, 42, 70), 0, 0, 0, 0, 0), False),
    Parameter("stern_bulb", "%", "How much fuller the run is at the shaft than above it.",
              ((0, 10, 50), 0, 0, 0, 0, 0)),
    Parameter("propeller_diameter", _T, "That the stern leaves room for.",
              ((25, 60, 90), (25, 52, 90), (20, 50, 110), (20, 55, 130), (20, 60, 130), (20, 50, 110)), False),

    Parameter("deck_fullness_fore", "%", "The waterplane coefficient of the deck over the entrance, which sets the bow's flare.",
              ((66, 82, 92), (66, 82, 92), (60, 73, 86), (62, 76, 88), (54, 66, 80), (54, 67, 82)), False),
    Parameter("flare_hollow", "%", "0 for straight topsides forward, 100 for a hollow flare.",
              ((0, 55, 100), (0, 50, 100), (0, 45, 100), (0, 45, 100), (0, 0, 100), (0, 15, 100)), False),
    Parameter("stem_hollow", "%", "Negative for a spoon bow, 0 for a straight stem, positive for a clipper's.",
              ((-30, 20, 80), (-30, 15, 80), (-40, 10, 80), (-40, 0, 60), (-50, -10, 50), (-50, -20, 50)), False),
    Parameter("sheer_fore", _L, "The rise of the deck's edge at the stem.",
              ((0, 0.6, 8), (0, 1.5, 8), (0, 2.5, 8), (0, 3, 8), (0, 2, 8), (0, 2.5, 8)), False),
    Parameter("sheer_aft", _L, "The rise of the deck's edge at the stern.",
              ((0, 0, 4), (0, 0, 4), (0, 0.2, 4), (0, 0, 4), (0, 0.3, 4), (0, 1.5, 6)), False),
    Parameter("forecastle_height", _L, "Above the sheer line.",
              ((0, 1.4, 8), (0, 2.5, 8), (0, 0, 8), (0, 0, 8), 0, 0), False),
    Parameter("forecastle_length", _L, "From the stem to the middle of its break.",
              ((6, 13, 45), (6, 28, 45), (6, 35, 45), (6, 35, 45), 20, 20), False),
    Parameter("camber", _B, "The crown of the deck over its edge.",
              ((0, 2, 12), (0, 2, 12), (0, 2, 12), (0, 2.5, 12), (0, 4, 12), (0, 6, 12)), False),
)
# fmt: on

COLUMN = {parameter.name: column for column, parameter in enumerate(PARAMETERS)}


class Ranges(NamedTuple):
    """Each is (columns,), in the parameters' units."""

    least: Floats
    usual: Floats
    greatest: Floats

    @property
    def _odds(self) -> Floats:
        """They bend each range so that the middle of the cube is at or near the usual value."""
        width = self.greatest - self.least
        middle = np.clip((self.usual - self.least) / np.where(width > 0, width, 1), 0.2, 0.8)
        middle[COLUMN["bulb"]] = 0.5
        return odds(middle)

    def values(self, coordinates: Floats) -> Floats:
        return self.least + bent(coordinates, self._odds) * (self.greatest - self.least)

    def coordinates(self, values: Floats) -> Floats:
        """Within the unit cube. An unused parameter is at 0.5."""
        width = self.greatest - self.least
        shares = np.clip((values - self.least) / np.where(width > 0, width, 1), 0, 1)
        return np.where(width > 0, np.clip(bent(shares, 1 / self._odds), 0, 1), 0.5)


@cache
def ranges(arrangement: Arrangement) -> Ranges:
    place = list(Arrangement).index(arrangement)
    spans = [np.broadcast_to(parameter.spans[place], 3) for parameter in PARAMETERS]
    return Ranges(*np.array(spans, dtype=float).T)

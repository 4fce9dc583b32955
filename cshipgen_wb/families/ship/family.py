"""Ships of one arrangement for one brief, in coordinates that span each parameter's range."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...analysis.survey import ShapeSurvey, Sizes, Survey
from ...arrays import Flags, Floats, Indices
from ...brief.brief import Brief, completed
from ...brief.requirements.base import SHORTEST_SHIP
from ...geometry.net.control_net import ControlNet
from ...geometry.net.soundness import is_sound
from ...geometry.offsets import ROUGH, Offsets, Resolution
from ...geometry.ship import cuts
from ...geometry.ship.arrangement import Arrangement
from ...geometry.ship.fairness import bilge_radius, winding
from ...geometry.ship.form import Form
from ...geometry.ship.lofting import loft, net_of
from ...geometry.ship.parameters import COLUMN, PARAMETERS, ranges
from ...geometry.ship.skeg import SHAFT_HEIGHT
from ...geometry.ship.stern_gear import ROOM, TIP_CLEARANCE, aperture
from ...search.family import ShapeError
from .style import settled_values

NamedCost = Callable[[Form, Survey], Floats]
"""What a user adds to each hull's ln(resistance)."""

_OF_BULB = np.array([parameter.name.startswith("bulb_") for parameter in PARAMETERS])
_MOST_WIGGLE, _MOST_KINKS = 9.3, 0.1
"""Degrees, as `winding` measures them."""
_LEAST_BILGE = 0.03
"""Of the beam: the radius from which a bilge counts as round."""
_LARGEST_BULB = 0.135
"""Its breadth times its height, over beam times draft: a section of about a tenth of the midship
one. RANS charges larger bulbs far more than the viscous model does."""
_RULES = (
    "The counter is too low for the propeller.",
    "There is no room for the propeller and rudder behind the skeg.",
)


class Ships:
    """A `Family`. Its columns are those of `PARAMETERS`, whatever the arrangement."""

    reach = np.ones(len(PARAMETERS))

    def __init__(
        self,
        brief: Brief,
        arrangement: Arrangement,
        screws: int,
        practical: bool = True,
        user_cost: NamedCost | None = None,
    ) -> None:
        self.brief, self.arrangement, self.screws = completed(brief), arrangement, screws
        self.user_cost, self.ranges = user_cost, ranges(arrangement)
        self.practical = practical
        is_round = self.brief.bilge == "round" or practical
        self.has_round_bilge = is_round and not arrangement.planking.has_chine
        settled = settled_values(self.brief, arrangement)
        if practical and brief.length < SHORTEST_SHIP:
            settled.setdefault("bulb", 0.0)
        values = self.ranges.usual.copy()
        values[[COLUMN[name] for name in settled]] = list(settled.values())
        self.centre = self.ranges.coordinates(values)
        """The usual values, and those that the brief settles."""
        is_open = [item.searched and item.name not in settled for item in PARAMETERS]
        self._open = np.array(is_open) & (self.ranges.least < self.ranges.greatest)

    def admitted(self, coordinates: Floats) -> Floats:
        admitted = np.where(self._open, coordinates, self.centre)
        if self._open[COLUMN["bulb"]]:
            admitted[:, COLUMN["bulb"]] = admitted[:, COLUMN["bulb"]] >= 0.5
        return admitted

    def free_columns(self, coordinates: Floats) -> Flags:
        has_bulb = self.ranges.values(coordinates)[:, COLUMN["bulb"], None] >= 0.5
        free = self._open & (has_bulb | ~_OF_BULB)
        free[:, COLUMN["bulb"]] = False
        free[:, COLUMN["forefoot_height"]] &= ~has_bulb[:, 0]
        return free

    def kinks(self, sizes: Sizes) -> Floats:
        return np.full((len(sizes.length), len(PARAMETERS)), np.nan)

    def batches(self, coordinates: Floats, most: int) -> list[Indices]:
        return np.array_split(np.arange(len(coordinates)), -(-len(coordinates) // most))

    def form(self, coordinates: Floats, sizes: Sizes) -> Form:
        dimensions = np.column_stack([sizes.length, sizes.beam, sizes.draft, sizes.depth])
        values, column = self.ranges.values(coordinates), COLUMN["propeller_diameter"]
        if diameter := self.brief.propeller_diameter:
            values[:, column] = np.maximum(100 * diameter / sizes.draft, self.ranges.least[column])
        return Form(self.arrangement, values, dimensions.astype(float))

    def hulls(self, coordinates: Floats, sizes: Sizes) -> ShipHulls:
        form = self.form(coordinates, sizes)
        return ShipHulls(self, form, loft(form))

    def shape(self, coordinates: Floats, sizes: Sizes) -> ControlNet:
        hulls = self.hulls(coordinates, sizes)
        if broken := [rule for rule, fault in zip(_RULES, hulls.room()[0]) if fault > 0]:
            raise ShapeError(*broken)
        net = net_of(hulls.form, hulls.poles)
        if not is_sound(net):
            raise ShapeError("The surface folds over on itself.")
        return net

    def broken_rules(self, hull: ShapeSurvey) -> list[str]:
        """None: `shape` refuses a hull without room for its gear, and fairness is only aimed at."""
        return []


@dataclass(frozen=True)
class ShipHulls:
    family: Ships
    form: Form
    poles: Floats
    """(hulls, rows, columns, 3), for the knots of `form.planking`."""

    def __getitem__(self, rows: Indices) -> ShipHulls:
        return ShipHulls(self.family, self.form.subset(rows), self.poles[rows])

    def offsets(self, heights: Floats, resolution: Resolution) -> Offsets:
        return cuts.sample_offsets(self.form.planking, self.poles, heights, resolution)

    def half_breadths(self, stations: Floats, heights: Floats) -> Floats:
        return cuts.half_breadths(self.form.planking, self.poles, stations, heights, ROUGH)

    def faults(self, survey: Survey, densely: bool) -> Floats:
        faults = [self.room()]
        if self.family.has_round_bilge:
            faults.append(_LEAST_BILGE - bilge_radius(self.form, self.poles))
        if self.form.planking.skeg:
            wiggle, kinks = winding(self.form, self.poles)
            faults += [(wiggle - _MOST_WIGGLE) / 100, (kinks - _MOST_KINKS) / 20]
        if self.form.planking.skeg and self.family.practical:
            has, breadth, top = (self.form[name] for name in ("bulb", "bulb_breadth", "bulb_top"))
            faults.append(((has >= 0.5) * breadth * top - _LARGEST_BULB)[:, 0])
        return np.column_stack(faults)

    def room(self) -> Floats:
        """By how much the aperture is too low and too short, over the draft; (hulls, 2)."""
        if not (self.form.planking.skeg and self.family.screws):
            return np.full((len(self.poles), len(_RULES)), -1.0)
        _, length, height = aperture(self.form, self.poles, self.family.screws)
        diameter = self.form.propeller[:, 0, 0]
        needed = (SHAFT_HEIGHT + 0.5 + TIP_CLEARANCE) * diameter, ROOM * diameter
        return np.column_stack([needed[0] - height, needed[1] - length]) / self.form.draft[:, 0]

    def user_costs(self, survey: Survey) -> Floats:
        if self.family.user_cost is None:
            return np.zeros(len(self.poles))
        return self.family.user_cost(self.form, survey)

"""A brief as a problem for a search: what is minimised, and what must hold."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache, cached_property, partial

import numpy as np

from ..analysis.survey import Sizes, Survey
from ..arrays import Flags, Floats, Indices
from ..brief.brief import Brief
from ..brief.particulars import RANGED
from ..brief.requirements import Requirement
from ..cores import in_threads
from ..geometry.offsets import Resolution
from .family import Family, Hulls
from .objective import Objective

MARGIN = 2e-3
"""How far inside each rule a search aims, so that the hull still obeys it when measured finely."""

_POINTS_AT_ONCE = 60_000
"""Batches are cut to about this many offsets, which keeps their arrays in the processor's cache."""


@dataclass
class Measures:
    """What a search needs to know of a batch of hulls; the first axis is the hull."""

    residuals: Floats
    rest: Floats
    """These two are the objective's `Terms`."""
    user_cost: Floats
    volume_error: Floats
    """Over the brief's volume."""
    rules: Floats
    """Positive where a hull comes within the margin of a rule or a requirement."""
    signature: Floats
    """The underwater body, scaled so that the distance of two is their RMS difference over beam."""

    @property
    def resistance(self) -> Floats:
        return self.rest + (self.residuals**2).sum(axis=-1)

    @property
    def cost(self) -> Floats:
        return np.log(self.resistance) + self.user_cost

    @property
    def faults(self) -> Floats:
        """All that must not be above 0."""
        return np.column_stack([self.volume_error, -self.volume_error, self.rules])

    def arrays(self) -> list[Floats]:
        return [getattr(self, item.name) for item in fields(self)]

    def __getitem__(self, rows: Floats | int | slice) -> Measures:
        return Measures(*(array[rows] for array in self.arrays()))

    def __setitem__(self, rows: Floats, other: Measures) -> None:
        for array, values in zip(self.arrays(), other.arrays()):
            array[rows] = values


@dataclass(frozen=True)
class Problem:
    """A search moves *positions* (hulls, columns): the family's coordinates, and then a fraction of
    its range for each main dimension that the brief leaves open.
    """

    brief: Brief
    family: Family
    objective: Objective
    practical: bool = True
    densely: bool = False
    """Whether the family tests its rules about as densely as its verdict does."""
    built_in: tuple[type[Requirement], ...] = ()
    """What the family meets by construction. It is checked, but does not steer."""
    margin: float = MARGIN
    likeness: tuple[int, int] = (80, 16)
    """The stations and waterlines at which hulls are told apart."""
    slack: Mapping[type[Requirement], Floats] = field(default_factory=dict)
    """By how much the smooth form of a requirement has been found stricter than its measurement."""
    threads: int = 1
    """That measure batches of hulls at once."""

    @cached_property
    def requirements(self) -> list[Requirement]:
        return self.brief.requirements(self.practical)

    @cached_property
    def reach(self) -> Floats:
        return np.pad(self.family.reach, (0, self._open.sum()), constant_values=1)

    def draw_fractions(self, count: int, generator: np.random.Generator) -> Floats:
        """The open dimensions' part of `count` positions, among those that suit the volume best."""
        drawn = generator.random((8 * count, self._open.sum()))
        sizes = self.sizes(drawn)
        block = self.brief.volume / (sizes.length * sizes.beam * sizes.draft)
        return drawn[np.argsort(np.abs(block - np.clip(block, 0.3, 0.8)), kind="stable")[:count]]

    def positions(self, coordinates: Floats, fractions: Floats | None = None) -> Floats:
        admitted = self.family.admitted(coordinates)
        return admitted if fractions is None else np.hstack([admitted, fractions])

    def coordinates(self, positions: Floats) -> Floats:
        return positions[:, : len(self.family.reach)]

    def sizes(self, positions: Floats) -> Sizes:
        """Of positions, or of their fractions alone."""
        fractions = np.zeros((len(positions), len(RANGED)))
        fractions[:, self._open] = positions[:, positions.shape[1] - self._open.sum() :]
        least, greatest = self._limits
        length, beam, draft = (least + np.clip(fractions, 0, 1) * (greatest - least)).T
        return Sizes(length, beam, draft, np.full(len(positions), self.brief.depth))

    def hulls(self, positions: Floats) -> Hulls:
        return self.family.hulls(self.coordinates(positions), self.sizes(positions))

    def free_columns(self, positions: Floats) -> Flags:
        return self._widened(self.family.free_columns(self.coordinates(positions)), True)

    def kinks(self, positions: Floats) -> Floats:
        return self._widened(self.family.kinks(self.sizes(positions)), np.nan)

    def survey(self, positions: Floats, resolution: Resolution) -> Survey:
        return self._survey(self.hulls(positions), self.sizes(positions), resolution)

    def measure(self, positions: Floats, resolution: Resolution) -> Measures:
        """Hulls that are far from feasible may measure as NaN."""
        _keep_freed_memory()
        most = max(_POINTS_AT_ONCE // ((resolution.waterlines + 10) * 2 * resolution.stations), 1)
        batches = self.family.batches(self.coordinates(positions), most)
        with np.errstate(all="ignore"):
            hulls, sizes = self.hulls(positions), self.sizes(positions)

        def measured(rows: Indices) -> Measures:
            with np.errstate(all="ignore"):
                return self._measure(hulls[rows], sizes[rows], resolution)

        parts = in_threads(measured, batches, self.threads)
        joined = Measures(*map(np.concatenate, zip(*(part.arrays() for part in parts))))
        return joined[np.argsort(np.concatenate(batches))]

    @cached_property
    def _limits(self) -> Floats:
        return np.array([self.brief.limits(name) for name in RANGED]).T

    @cached_property
    def _open(self) -> Flags:
        least, greatest = self._limits
        return least < greatest

    def _widened(self, columns: Floats, value: float) -> Floats:
        return np.pad(columns, ((0, 0), (0, self._open.sum())), constant_values=value)

    def _survey(self, hulls: Hulls, sizes: Sizes, resolution: Resolution) -> Survey:
        kg = self.brief.centre_of_gravity_height
        return Survey(partial(hulls.offsets, resolution=resolution), sizes, kg)

    def _measure(self, hulls: Hulls, sizes: Sizes, resolution: Resolution) -> Measures:
        survey = self._survey(hulls, sizes, resolution)
        rules = [
            each.faults(survey) - self.slack.get(type(each), 0)
            for each in self.requirements
            if type(each) not in self.built_in
        ]
        return Measures(
            *self.objective.terms(survey),
            user_cost=hulls.user_costs(survey),
            volume_error=survey.hydrostatics.volume / self.brief.volume - 1,
            rules=np.hstack([hulls.faults(survey, self.densely), *rules]) + self.margin,
            signature=signature(hulls, sizes, *self.likeness),
        )


def signature(hulls: Hulls, sizes: Sizes, stations: int, waterlines: int) -> Floats:
    """Half-breadths over the length × draft rectangle, scaled as `Measures.signature`."""
    x = sizes.length[:, None] * (0.5 - (np.arange(stations) + 0.5) / stations)
    z = sizes.draft[:, None] * (np.arange(waterlines) + 0.5) / waterlines
    table = hulls.half_breadths(x, z).reshape(len(x), -1)
    return table / (sizes.beam[:, None] * math.sqrt(stations * waterlines))


@cache
def _keep_freed_memory() -> None:
    """glibc hands large temporary arrays back to the system, which takes half of a search's time,
    unless it has once seen a larger block freed. The block is never written to.
    """
    np.empty(30_000_000, np.uint8)

"""The models that were towed in tanks, and what was measured on them."""

from __future__ import annotations

import csv
import gzip
import math
import statistics
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Literal

from ...analysis.evaluation import Evaluation
from ...analysis.water import GRAVITY, Water, water_at
from ...arrays import Floats
from ...geometry.mesh.orientation import mesh_hull
from ...geometry.mesh.stl import parse_stl
from ...geometry.shape import HullShape
from .counter import with_counter

BENCHMARKS = {
    "DTMB5415": ("DTMB 5415", "naval combatant"),
    "KCS": ("KCS", "container ship"),
    "KVLCC2": ("KVLCC2", "tanker"),
}
_FLEET = {
    "dsyhs_01": ("Delft 1", "sailing yacht"),
    "dsyhs_25": ("Delft 25", "sailing yacht"),
    "athena": ("Athena", "fast transom hull"),
    "npl_3b": ("NPL 3b", "fast round-bilge hull"),
    "npl_5b": ("NPL 5b", "slender round-bilge hull"),
}
"""Name and kind, by the key that the data files use."""
_CUT_SHORT = ("dsyhs_25",)
"""These meshes end where the waterline does, though the models had counters."""
_TANK_WATER = water_at("fresh", 15)


@dataclass(frozen=True)
class TankPoint:
    source: str
    froude: float
    """As the tank gives it."""
    speed: float
    water: Water
    total: float
    """Newtons."""
    sinkage: float | None = None
    """Metres, downwards."""
    trim: float | None = None
    """Degrees, by the stern."""


@dataclass(frozen=True, eq=False)
class Ship:
    """A hull in a gzipped STL file in metres, with its bow towards `bow`."""

    name: str
    kind: str
    mesh: Path
    bow: str
    draft: float
    points: tuple[TankPoint, ...] = ()
    afloat_in_file: bool = False
    """Whether the file has its waterline at z = 0. A sonar dome may then hang below the keel."""
    counter: Literal["as towed", "missing", "drawn on"] = "as towed"

    def evaluation(self, speed: float, water: Water = _TANK_WATER) -> Evaluation:
        """As a model, at `speed` in m/s."""
        lowest = float(self._triangles[..., 2].min())
        baseline = -lowest - self.draft if self.afloat_in_file else 0.0
        return Evaluation(self._shape, self.draft, speed, water, False, baseline)

    @cached_property
    def _triangles(self) -> Floats:
        triangles = parse_stl(gzip.decompress(self.mesh.read_bytes()))
        return with_counter(triangles) if self.counter == "drawn on" else triangles

    @cached_property
    def _shape(self) -> HullShape:
        shape = mesh_hull(self._triangles, "m", self.bow)
        # Every speed asks for the same waterlines, which are slow to cut from a mesh.
        vars(shape)["offsets"] = lru_cache(maxsize=6)(shape.offsets)
        return shape


def fleet_folder(benchmarks: Path) -> Path:
    return benchmarks.resolve().parent / "fleet"


def load_ships(benchmarks: Path) -> list[Ship]:
    """The benchmark models, and the towed ones of the folder `fleet` if that lies beside them."""
    ships = [benchmark_ship(benchmarks, key) for key in BENCHMARKS]
    if (fleet := fleet_folder(benchmarks)).is_dir():
        towed = dict.fromkeys(row["name"] for row in read_rows(fleet / "tank.csv"))
        for key in towed:
            ship = fleet_ship(fleet, key)
            if ship.counter == "missing":
                ships.append(replace(ship, name=f"{ship.name} as supplied"))
                ship = replace(ship, counter="drawn on")
            ships.append(ship)
    for ship in ships:
        if not ship.mesh.is_file():
            raise FileNotFoundError(f"The hull of {ship.name} should be in {ship.mesh}.")
    return ships


def benchmark_ship(benchmarks: Path, key: str) -> Ship:
    """One of `BENCHMARKS`, from the folder of benchmark files."""
    particulars = read_rows(benchmarks / "particulars.csv")
    model = next(row for row in particulars if row["hull"] == key and float(row["scale"]) > 1)
    runs: dict[str, list[tuple[float, str, float]]] = {}
    for row in read_rows(benchmarks / "tank_points.csv"):
        if row["hull"].startswith(key):
            run = float(row["Fn"]), row["Re"], float(row["CT_x1000"]) / 1000
            runs.setdefault(row["hull"].partition("_")[2] or "workshop", []).append(run)
    if key == "DTMB5415":
        rows = read_rows(benchmarks / "dtmb5415_ct_insean.csv")
        runs["INSEAN"] = [(float(row["Fn"]), row["Re"], float(row["CT"])) for row in rows]
    length, area = float(model["Lpp_m"]), float(model["S_m2"])
    points = [point for each in runs.items() for point in _series(*each, length, area)]
    points.sort(key=lambda point: point.froude)
    mesh = benchmarks / f"{key.lower()}_model.stl.gz"
    return Ship(*BENCHMARKS[key], mesh, "-x", float(model["T_m"]), tuple(points), True)


def _series(
    source: str, runs: list[tuple[float, str, float]], length: float, area: float
) -> list[TankPoint]:
    """From Froude numbers, Reynolds numbers or blanks, and totals over ½ρU² `area`."""
    unit = math.sqrt(GRAVITY * length)
    # One water for a series, since its Reynolds numbers are rounded. Repeats then share a solve.
    viscosities = [froude * unit * length / float(given) for froude, given, _ in runs if given]
    water = Water(_TANK_WATER.density, statistics.median(viscosities or [_TANK_WATER.viscosity]))
    force = 0.5 * water.density * unit**2 * area
    return [
        TankPoint(source, froude, froude * unit, water, coefficient * force * froude**2)
        for froude, _, coefficient in runs
    ]


def fleet_ship(fleet: Path, key: str) -> Ship:
    """A hull of the fleet's index, with its tank points if it has any."""
    entry = next(row for row in read_rows(fleet / "index.csv") if row["name"] == key)
    points = tuple(
        TankPoint(
            source="fleet",
            froude=float(row["froude"]),
            speed=float(row["speed"]),
            water=Water(float(row["density"]), float(row["viscosity"])),
            total=float(row["total"]),
            sinkage=float(row["sinkage_mm"]) / 1000 if row["sinkage_mm"] else None,
            trim=float(row["trim_deg"]) if row["trim_deg"] else None,
        )
        for row in read_rows(fleet / "tank.csv")
        if row["name"] == key
    )
    name, kind = _FLEET.get(key, (key, entry["kind"]))
    ship = Ship(name, kind, fleet / f"{key}.stl.gz", "+x", float(entry["draft"]), points)
    return replace(ship, counter="missing") if key in _CUT_SHORT else ship


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))

"""A hull heeled and trimmed: what it displaces, and how it comes to rest."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...arrays import Floats, Indices
from ...errors import BriefError, checked_number
from ...geometry.meshes import area_vectors, closed_mesh
from ...geometry.shape import HullShape

_FILL_TOLERANCE = 3e-4


@dataclass(frozen=True)
class WaterSurface:
    """The water as a heeled and trimmed hull sees it: where `axes[2]` · point = `level`."""

    heel: float
    """Radians, port side down."""
    trim: float
    """Radians, by the stern."""
    level: float

    @property
    def axes(self) -> Floats:
        """Rows: the level directions forward and to port, and up."""
        heel, trim = (np.array([np.cos(angle), np.sin(angle)]) for angle in (self.heel, self.trim))
        port, upright = np.array([0, *heel]), np.array([0, -heel[1], heel[0]])
        ahead = np.array([1.0, 0, 0])
        return np.array(
            [trim[0] * ahead - trim[1] * upright, port, trim[1] * ahead + trim[0] * upright]
        )

    def draft_at(self, x: float) -> float:
        """Height of the water on the centreline."""
        up = self.axes[2]
        return float((self.level - up[0] * x) / up[2])


@dataclass(frozen=True)
class _Immersion:
    volume: float
    moment: Floats
    """Of the volume, in the hull's axes."""
    waterplane: Floats
    """Its area, and its first and second moments along the level forward direction."""
    across: Floats
    """The same along the level direction to port."""


@dataclass(frozen=True)
class Filling:
    """A volume under a level surface: the water that a hull displaces, or a tank's liquid."""

    surface: WaterSurface
    centre: Floats
    pivot: Floats
    """The centre of the surface. Both are in the hull's axes."""
    inertias: Floats
    """Of the surface about its centre, in m⁴: against trim, and against heel."""


class ClosedMesh:
    """The space inside triangles (any, 3) that index `vertices` (any, 3) and face outwards."""

    def __init__(self, vertices: Floats, triangles: Indices) -> None:
        corners = vertices[triangles]
        keep = np.abs(area_vectors(corners)).any(axis=1)
        self.vertices, self.triangles = vertices, triangles[keep]
        # Laid out by axis, since every immersion runs through all three.
        self._points, self._corners = vertices.T.copy(), self.triangles.T.copy()
        self._cones = _cones(corners[keep]).T.copy()
        self.capacity = float(self._cones[0].sum())

    @property
    def centroid(self) -> Floats:
        return self._cones[1:].sum(axis=1) / (self.capacity or 1)

    def fill(self, volume: float, heel: float, trim: float, pivot: Floats) -> Filling:
        """With `volume` m³, at angles in radians. The search starts at the level of `pivot`."""
        axes = WaterSurface(heel, trim, 0).axes
        heights = self._heights(axes[2])
        low, high, level = heights.min(), heights.max(), float(pivot @ axes[2])
        for _ in range(80):
            level = level if low < level < high else float(low + high) / 2
            found = self.immerse(WaterSurface(heel, trim, level))
            missing, area = volume - found.volume, found.waterplane[0]
            if area > 0 and abs(missing) < _FILL_TOLERANCE * min(volume, self.capacity - volume):
                break
            low, high = (level, high) if missing > 0 else (low, level)
            level = level + missing / area if area > 0 else high
        # What is still missing is a thin layer on the surface.
        _, first, second = np.transpose([found.waterplane, found.across])
        area = max(area, 1e-12)
        level = float(level + missing / area)
        pivot = np.append(first / area, level) @ axes
        centre = (found.moment + missing * pivot) / volume
        return Filling(WaterSurface(heel, trim, level), centre, pivot, second - first**2 / area)

    def immerse(self, surface: WaterSurface) -> _Immersion:
        axes = surface.axes
        heights = self._heights(axes[2]) - surface.level
        wet = (heights < 0).take(self._corners)
        count = wet[0].astype(np.int8) + wet[1] + wet[2]
        total = np.einsum("mt,t->m", self._cones, (count >= 2).astype(float))

        # Each cut triangle has one corner alone on its side: add that tip, or take it away.
        cut = np.flatnonzero((count == 1) | (count == 2))
        tip_is_wet = count[cut] == 1
        alone = np.argmax(wet[:, cut] == tip_is_wet, axis=0)
        rolled = self.triangles[cut[:, None], (alone[:, None] + np.arange(3)) % 3]
        tips, height = self.vertices[rolled], heights[rolled]
        shares = height[:, :1] / (height[:, :1] - height[:, 1:])
        tips[:, 1:] = tips[:, :1] + shares[..., None] * (tips[:, 1:] - tips[:, :1])
        sign = np.where(tip_is_wet, 1.0, -1.0)
        total += sign @ _cones(tips)

        lid = tips[:, [0, 2, 1]]
        lid[:, 0] = axes[2] * surface.level
        total += sign @ _cones(lid)
        areas = sign * (area_vectors(lid) @ axes[2])
        a, b = (lid[:, 1:] @ axes[:2].T).transpose(1, 2, 0)
        moments = np.array([np.ones_like(a), (a + b) / 3, (a * a + a * b + b * b) / 6]) @ areas
        return _Immersion(float(total[0]), total[1:], *moments.T)

    def _heights(self, up: Floats) -> Floats:
        return np.einsum("a,av->v", up, self._points)


class FloatingBody(ClosedMesh):
    """A hull closed by its deck. z = 0 is `baseline` metres above its lowest point."""

    def __init__(self, shape: HullShape, baseline: float = 0.0) -> None:
        vertices, triangles = closed_mesh(shape.grid)
        super().__init__(vertices - (0, 0, baseline), triangles)
        self.length = shape.length
        self.deck_edge = _deck_edge(shape) - (0, 0, baseline)

    def freeboards(self, surface: WaterSurface) -> Floats:
        """How far each point of `deck_edge` is above the water, in metres."""
        return self.deck_edge @ surface.axes[2] - surface.level

    def settle(self, volume: float, centre: Floats | None, start: WaterSurface) -> WaterSurface:
        """At `start`'s heel, displacing `volume`, and trimmed to carry its weight at `centre`.

        With no centre the trim is held.
        """
        if checked_number("volume", volume, "cubic metres") >= self.capacity:
            advice = f"{volume:.6g} m³ sinks the hull, which holds {self.capacity:.6g} m³."
            raise BriefError("volume", advice)
        surface = start
        for _ in range(60):
            axes, found = surface.axes, self.immerse(surface)
            heights = self._heights(axes[2])
            area, first, second = found.waterplane
            missing, turn = volume - found.volume, 0.0
            if area <= 0:
                surface = WaterSurface(surface.heel, surface.trim, float(heights.mean()))
                continue
            if centre is not None and abs(missing) < 0.2 * volume:
                lever = axes @ (found.moment - found.volume * centre)
                stiffness = second - first**2 / area + lever[2]
                pivot = first / area - axes[0] @ centre
                turn = float(np.clip((lever[0] + pivot * missing) / abs(stiffness), -0.05, 0.05))
            if abs(missing) < 1e-7 * volume and abs(turn) < 1e-7:
                return surface
            limits = 0.5 * (heights.min() - surface.level), 0.5 * (heights.max() - surface.level)
            rise = np.clip(missing / area, *limits) + turn * first / area
            surface = WaterSurface(surface.heel, surface.trim + turn, float(surface.level + rise))
        raise ValueError(
            f"The hull finds no rest at {np.degrees(start.heel):g}° of heel with this weight and "
            "centre; check that the centre lies within it."
        )

    def buoyancy_centre(self, surface: WaterSurface) -> Floats:
        found = self.immerse(surface)
        return found.moment / found.volume

    def trim_stiffness(self, surface: WaterSurface, centre: Floats) -> float:
        """The volume times the longitudinal GM, in m⁴, with the weight at `centre`."""
        found = self.immerse(surface)
        area, first, second = found.waterplane
        rise = surface.axes[2] @ (found.moment - found.volume * centre)
        return float(second - first**2 / area + rise)

    def even_keel(self, volume: float) -> WaterSurface:
        guess = self.vertices[:, 2].max() * min(volume / self.capacity, 1)
        return self.settle(volume, None, WaterSurface(0.0, 0.0, float(guess)))


def _deck_edge(shape: HullShape) -> Floats:
    """Points (any, 3) on the port side. A mesh's grid runs on without breadth above its sheer."""
    grid = shape.grid
    top_rows = len(grid) - 1 - (grid[::-1, :, 1] > 0).argmax(axis=0)
    tops = grid[top_rows, np.arange(grid.shape[1])]
    # A column that ends well below the deck ends on a bulb or a transom.
    tops = tops[tops[:, 2] > shape.depth - 0.02 * grid[..., 2].max()]
    return np.maximum(tops, [-np.inf, 0, shape.depth])


def _cones(corners: Floats) -> Floats:
    """Volume and its three moments, (any, 4), of the cone from the origin to each triangle."""
    volumes = np.einsum("ti,ti->t", corners[:, 0], np.cross(corners[:, 1], corners[:, 2])) / 6
    return np.column_stack([volumes, volumes[:, None] * corners.sum(axis=1) / 4])

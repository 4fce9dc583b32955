"""The B-spline control net: the shape that a document stores."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...arrays import Floats
from ..offsets import FINE, Offsets, Resolution
from .splines import basis, insert_knot, subdivide
from .waterlines import HAIR, cut_columns, cut_waterlines

GAP = 2e-5
"""Of the length. A rim this near the centreplane counts as lying on it. Nets of version 1 keep
this half-breadth there, and this step between poles."""


@dataclass(frozen=True, eq=False)
class ControlNet:
    """The port side as one cubic surface, in metres and in the axes of `Offsets`.

    Rows run from stern to bow and are stacked from keel to deck. A triple knot is a crease. The rim
    is closed straight across to its mirror image wherever it has breadth: the first row by a flat
    keel or bottom, the first column by a transom, and the last row by the deck. Elsewhere it lies
    at y = 0. Poles may turn back in x and z, as they do round a bulb or an aperture.
    """

    poles: Floats
    """(rows, columns, 3)."""
    row_knots: Floats
    """Upwards: rows + 4 of them."""
    column_knots: Floats
    """Forwards: columns + 4 of them."""
    camber: float = 0.0
    """The crown of the deck over its edge, as a share of the deck's whole breadth there."""
    notes: tuple[str, ...] = ()
    """What a user should know of how the net was made."""

    def __post_init__(self) -> None:
        if self.poles.shape != (len(self.row_knots) - 4, len(self.column_knots) - 4, 3):
            raise ValueError("the net's poles do not match its knots")
        if not np.isfinite(self.poles).all():
            raise ValueError("some of the net's poles are not numbers")

    @property
    def length(self) -> float:
        return float(np.ptp(self.grid[..., 0]))

    @property
    def ends(self) -> tuple[float, float]:
        """The least and the greatest x."""
        return float(self.grid[..., 0].min()), float(self.grid[..., 0].max())

    @property
    def beam(self) -> float:
        return 2 * float(self.grid[..., 1].max())

    @property
    def depth(self) -> float:
        """To the lowest point of the deck's edge."""
        return float(self.grid[-1, :, 2].min())

    @cached_property
    def grid(self) -> Floats:
        """Points (up, along, 3) that follow the surface closely."""
        return self.points(subdivide(self.row_knots, 10), subdivide(self.column_knots, 10))

    def points(self, up: Floats, along: Floats, derivative: tuple[int, int] = (0, 0)) -> Floats:
        """The surface, or a derivative of it, at pairs of parameters; (up, along, 3)."""
        rows = np.tensordot(basis(self.row_knots, up, derivative[0]), self.poles, axes=1)
        return basis(self.column_knots, along, derivative[1]) @ rows

    def mesh_grid(self, deflection: float = 2e-5) -> Floats:
        """Points (up, along, 3) whose chords stay within `deflection`, a share of the length."""
        fine = self.points(subdivide(self.row_knots, 4), subdivide(self.column_knots, 4))
        corners = fine[::4, ::4]
        normals = np.cross(corners[1:, 1:] - corners[:-1, :-1], corners[1:, :-1] - corners[:-1, 1:])
        normals /= np.linalg.norm(normals, axis=-1, keepdims=True) + 1e-300
        # Triangles zigzag across a twisted cell, even if its rows and columns are straight.
        twists = np.abs((np.diff(np.diff(corners, axis=0), axis=1) * normals).sum(axis=-1))
        parameters = []
        for axis, knots in enumerate((self.row_knots, self.column_knots)):
            points = np.moveaxis(fine, axis, 0)
            sag = np.linalg.norm(points[2:-1:4] - (points[:-1:4] + points[4::4]) / 2, axis=-1)
            worst = np.maximum(2 * sag.max(axis=1), twists.max(axis=1 - axis))
            parts = np.ceil(np.sqrt(worst / (deflection * self.length))).astype(int)
            edges = np.unique(knots)
            spans = map(np.linspace, edges[:-1], edges[1:], np.maximum(parts, 1) + 1)
            parameters.append(np.unique(np.concatenate(list(spans))))
        return self.points(parameters[0], parameters[1])

    def with_freeboard_rows(self, draft: float) -> ControlNet:
        """The same surface with two or more rows that act above `draft` alone, for a sheer."""
        up = subdivide(self.row_knots, 20)
        heights = self.points(up, self.column_knots[:1])[:, 0, 2]
        knots, poles = self.row_knots, self.poles
        dry = np.interp(draft + 0.03 * (self.depth - draft), heights, up)
        while len(above := knots[(knots >= dry) & (knots < up[-1])]) < 2:
            edges = np.concatenate([[dry], above, up[-1:]])
            widest = np.diff(edges).argmax()
            knots, poles = insert_knot(knots, poles, edges[widest : widest + 2].mean())
        return replace(self, poles=poles, row_knots=knots)

    def offsets(self, height: float, resolution: Resolution = FINE) -> Offsets:
        """The hull from the keel up to `height` metres, as a batch of one.

        Above the edge of the deck the sides go on upright.
        """
        x, y, z = np.moveaxis(self.poles, -1, 0)
        rises = (np.diff(z, axis=0) > 0).all() and not z[0].any()
        has_stem = y[:, -1].max() < 3 * GAP * np.ptp(x)
        if rises and has_stem and (np.diff(x) > 0).all() and (y > 0).all():
            return self._offsets_by_columns(height, resolution)
        return self._offsets_by_stations(height, resolution)

    def _offsets_by_columns(self, height: float, resolution: Resolution) -> Offsets:
        """Where no waterline breaks, the columns follow the ends more closely than stations do."""
        parts = -(-3 * resolution.stations // (len(np.unique(self.column_knots)) - 1))
        rows = max(resolution.waterlines // 8, 4)
        grid = self.points(subdivide(self.row_knots, rows), subdivide(self.column_knots, parts))
        own = grid[::4, grid.shape[1] // 2, 2]
        even = height * resolution.levels(resolution.waterlines // 2)
        return cut_columns(grid, np.union1d(own[own < height], even))

    def _offsets_by_stations(self, height: float, resolution: Resolution) -> Offsets:
        up, along = (len(np.unique(knots)) - 1 for knots in (self.row_knots, self.column_knots))
        rows = 2 * max(resolution.waterlines // (2 * up), 2)
        columns = max(-(-2 * resolution.stations // along), 3)
        grid = self.points(subdivide(self.row_knots, rows), subdivide(self.column_knots, columns))
        # Levels from the midship section and the stern crowd where those turn, and lie on creases.
        middle = grid[:, np.abs(grid[0, :, 0]).argmin(), 2]
        lowest, hair = grid[..., 2].min(), 2 * HAIR * np.ptp(grid[..., 0])
        flats = np.add.outer([middle[0], grid[0, 0, 2]], [-hair, hair])
        own = np.append(middle[2::2], grid[2::4, 0, 2])
        # A level that lies in a flat bottom would cut it raggedly, as the rounding falls.
        own = np.append(own[np.abs(own - middle[0]) > hair], flats)
        even = lowest + (height - lowest) * resolution.levels(resolution.waterlines // 2)
        z = np.append(np.union1d(own[(own > lowest + hair) & (own < height)], even[:-1]), height)
        rail = grid[-1:].copy()
        rail[..., 2] = np.maximum(rail[..., 2], height) + hair
        return cut_waterlines(np.concatenate([grid, rail]), z, 4 * resolution.stations)


def spread(values: Floats, gap: float) -> Floats:
    """The nearest rows (any, count) that grow by at least `gap` and keep their ends."""
    ramp = gap * np.arange(values.shape[1])
    level = values - ramp
    level = np.clip(level, level[:, :1], level[:, -1:])
    rising = np.maximum.accumulate(level, axis=1)
    falling = np.minimum.accumulate(level[:, ::-1], axis=1)[:, ::-1]
    return (rising + falling) / 2 + ramp

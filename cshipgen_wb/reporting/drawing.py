"""A line drawing in millimetres on paper, and its SVG and DXF forms."""

from __future__ import annotations

from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import KDTree

from ..arrays import Floats


class Pen(NamedTuple):
    colour: str
    width: float
    """In heights of a letter."""
    dxf_colour: int


_LETTER_WIDTH = 0.52
"""Of its size, on average."""
_INK = "#1c2733"
LAYERS = {
    "GRID": Pen("#aab2bb", 0.05, 8),
    "DATUM": Pen(_INK, 0.08, 7),
    "DIAGONALS": Pen("#2c7d4f", 0.07, 3),
    "AREAS": Pen("#1470c4", 0.13, 5),
    "LINES": Pen(_INK, 0.08, 7),
    "OUTLINE": Pen(_INK, 0.16, 7),
    "WATERLINE": Pen("#1470c4", 0.13, 5),
    "ARRANGEMENT": Pen("#c2571a", 0.08, 30),
    "FRAME": Pen(_INK, 0.2, 7),
}
LETTER_WIDTH = 0.58
"""Of its height, on average."""
_ANCHORS = ("start", "middle", "end")
"""In the order of DXF's numbers for them."""


class Label(NamedTuple):
    text: str
    x: float
    y: float
    """Of the middle of its height."""
    anchor: str = "middle"
    size: float = 1.0
    """In heights of the drawing's letter."""


@dataclass
class Drawing:
    """y is up."""

    letter: float
    """The height of ordinary text, which also sets the widths of the pens."""
    strokes: list[tuple[str, Floats]] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)

    def line(self, layer: str, points: ArrayLike) -> None:
        self.strokes.append((layer, np.asarray(points, float)))

    def box(self, layer: str, left: float, bottom: float, right: float, top: float) -> None:
        self.line(layer, [(left, top), (left, bottom), (right, bottom), (right, top), (left, top)])

    def write(self, text: str, x: float, y: float, anchor: str = "middle", size: float = 1) -> None:
        self.labels.append(Label(text, x, y, anchor, size))

    def add(self, other: Drawing, x: float, y: float) -> None:
        self.strokes += [(layer, np.add(points, (x, y))) for layer, points in other.strokes]
        self.labels += [label._replace(x=label.x + x, y=label.y + y) for label in other.labels]

    def name_curves(self, curves: dict[str, list[Floats]], size: float = 0.85) -> None:
        """Write each name on its curves where there is most room, if there is any."""
        height = size * self.letter
        along = {
            name: np.vstack([_evenly(line, height / 3) for line in lines])
            for name, lines in curves.items()
            if lines
        }
        drawn = [_evenly(line, height / 3) for layer, line in self.strokes if layer != "GRID"]
        everything = np.vstack(drawn)
        for name, points in along.items():
            reach = np.array([LETTER_WIDTH * len(name) + 0.4, 1.1]) * height / 2
            all_near, own_near = (
                KDTree(each / reach).query_ball_point(points / reach, 1.5, return_length=True)
                for each in (everything, points)
            )
            costs = all_near - own_near + 4 * np.linspace(-1, 1, len(points)) ** 4
            for label in self.labels:
                half = np.array([LETTER_WIDTH * len(label.text), 1]) * label.size * self.letter / 2
                costs[(np.abs(points - (label.x, label.y)) < reach + half).all(axis=1)] = np.inf
            if np.isfinite(costs.min()):
                x, y = points[costs.argmin()]
                self.write(name, x, y, size=size)

    def svg(self) -> str:
        """With its size on paper stated in millimetres."""
        corners = np.vstack([points for _, points in self.strokes])
        low, high, margin = corners.min(axis=0), corners.max(axis=0), 2 * self.letter
        width, height = high - low + 2 * margin

        def on_paper(points: ArrayLike) -> Floats:
            return (np.subtract(points, (low[0], high[1])) * (1, -1) + margin).round(2)

        parts, texts = [], []
        for layer, pen in LAYERS.items():
            path = "".join(
                "M" + " ".join(f"{x:g},{y:g}" for x, y in thinned(on_paper(points), 0.02))
                for name, points in self.strokes
                if name == layer
            )
            style = f'stroke="{pen.colour}" stroke-width="{pen.width * self.letter:.2f}"'
            parts += [f'<path class="{layer}" {style} d="{path}"/>'] * bool(path)
        for label in self.labels:
            size = label.size * self.letter
            x, y = on_paper((label.x, label.y - 0.36 * size))
            place = f'x="{x:g}" y="{y:g}" font-size="{size:.2f}" text-anchor="{label.anchor}"'
            # Not every printer can draw a letter's outline under it, so a patch clears the lines.
            across = _LETTER_WIDTH * size * len(label.text)
            left = x - across * ("start", "middle", "end").index(label.anchor) / 2
            patch = f'x="{left:.2f}" y="{y - 0.75 * size:.2f}" width="{across:.2f}"'
            parts.append(f'<rect {patch} height="{0.8 * size:.2f}" fill="#fff"/>')
            texts.append(f'<text {place} fill="{_INK}">{escape(label.text)}</text>')
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.2f}mm" '
            f'height="{height:.2f}mm" viewBox="0 0 {width:.2f} {height:.2f}" fill="none" '
            f'stroke-linejoin="round" '
            f'font-family="Helvetica, Arial, sans-serif">{"".join(parts + texts)}</svg>'
        )

    def dxf(self, scale: float) -> str:
        """Release 12, in millimetres. It is enlarged by `scale`, to be plotted at 1:`scale`."""
        pairs: list[object] = [0, "SECTION", 2, "HEADER", 9, "$ACADVER", 1, "AC1009"]
        pairs += [9, "$INSUNITS", 70, 4, 0, "ENDSEC", 0, "SECTION", 2, "ENTITIES"]
        for layer, points in self.strokes:
            pairs += [0, "POLYLINE", 8, layer, 62, LAYERS[layer].dxf_colour]
            pairs += [66, 1, 10, 0, 20, 0, 30, 0]
            for x, y in (scale * thinned(points, 0.002)).round(3):
                pairs += [0, "VERTEX", 8, layer, 10, x, 20, y, 30, 0]
            pairs += [0, "SEQEND", 8, layer]
        for label in self.labels:
            plain = "".join(
                c if " " <= c <= "~" else f"\\U+{min(ord(c), 0xFFFD):04X}" for c in label.text
            )
            capital = 0.7 * label.size * self.letter * scale
            x, y = round(scale * label.x, 3), round(scale * label.y - capital / 2, 3)
            pairs += [0, "TEXT", 8, "TEXT", 10, x, 20, y, 30, 0, 40, round(capital, 3), 1, plain]
            pairs += [72, _ANCHORS.index(label.anchor), 11, x, 21, y, 31, 0]
        return "\n".join(map(str, [*pairs, 0, "ENDSEC", 0, "EOF"])) + "\n"


def _evenly(points: Floats, step: float) -> Floats:
    """Points along a polyline, at most `step` apart."""
    girth = np.append(0, np.cumsum(np.linalg.norm(np.diff(points, axis=0), axis=1)))
    places = np.linspace(0, girth[-1], 2 + int(girth[-1] / step))
    return np.column_stack([np.interp(places, girth, values) for values in points.T])


def thinned(points: Floats, tolerance: float) -> Floats:
    """Without the points that lie within `tolerance` of a chord (Douglas and Peucker, 1973)."""
    if len(points) < 3:
        return points
    offsets, chord = points - points[0], points[-1] - points[0]
    share = np.clip(offsets @ chord / max(chord @ chord, 1e-30), 0, 1)
    distances = np.linalg.norm(offsets - share[:, None] * chord, axis=1)
    worst = int(distances.argmax())
    if distances[worst] <= tolerance:
        return points[[0, -1]]
    halves = thinned(points[: worst + 1], tolerance), thinned(points[worst:], tolerance)
    return np.vstack([halves[0][:-1], halves[1]])

"""What a search knows of a costly objective around one hull."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats
from .local_model import LocalModel, total_resistance, total_slopes
from .tilt import Tilt, Tilts

NOISE = 0.002
"""In ln(resistance): what the grid alone may put between two solutions."""
_TWIST, _TURN = 0.01, 0.15
"""What the slopes at both ends of a move may miss: over the square of its length, and as a share of
the difference between what they foretell."""
_LEAN_REACH = 1.0
"""The length of a move over which a minor part's lean fades."""
_CAUTION, _LASTING_CAUTION = 20.0, 0.7
"""Curvature for each unit of doubt. It keeps moves short where the slopes may be wrong."""


@dataclass(frozen=True)
class Knowledge:
    """From the last `position` that was solved and kept."""

    position: Floats
    major: tuple[LocalModel, ...]
    minor: tuple[LocalModel, ...]
    """These two are models of the objective's parts."""
    tilt: Tilt
    curvature: Floats
    """(columns, columns) of ln(resistance), to add to the models'."""
    steps: int = 0

    @cached_property
    def terms(self) -> tuple[LocalModel, ...]:
        """The parts, and then what they leave out."""
        newtons = total_resistance(self.major + self.minor, self.position)
        caution = _CAUTION * self.tilt.doubt + _LASTING_CAUTION * self.tilt.first_doubt
        root = np.linalg.cholesky(newtons / 2 * (self.curvature + caution))
        root = np.pad(root, ((0, 0), (0, 1)))
        slopes, nothing = newtons * self.tilt.slopes, np.zeros(len(self.position) + 1)
        return *self.major, *self.minor, LocalModel(self.position, 0.0, slopes, nothing, root)

    @property
    def minor_share(self) -> float:
        """Of the first minor part in the total."""
        first = total_resistance(self.minor[:1], self.position)
        return first / total_resistance(self.major + self.minor, self.position)

    def cost(self, position: Floats) -> float:
        return float(np.log(max(total_resistance(self.terms, position), 1e-300)))

    def moved(self, major: tuple[LocalModel, ...], tilts: Tilts) -> Knowledge:
        """To where the `major` parts have been solved again. The `tilts` learn from the move.

        The minor parts are taken to change as the major ones do, but for the lean that each had
        away from them. That fades with distance, or a search would chase it for ever.
        """
        start, end = self.position, major[0].anchor
        move, distance = end - start, float(np.linalg.norm(end - start))
        before, after = total_resistance(self.major, start), total_resistance(major, end)
        first, last = total_slopes(self.major, start) / before, total_slopes(major, end) / after
        error = float(np.log(after / before) - (first + last) @ move / 2)
        noise = np.linalg.norm([NOISE / 2, _TWIST * distance**2, _TURN * (last - first) @ move])
        tilts.tell(start, end, error, float(noise))
        kept, minor = np.exp(-distance / _LEAN_REACH), []
        for model in self.minor:
            newtons = total_resistance([model], start)
            lean = model.slopes(start) / newtons - first
            newtons *= after / before * np.exp((1 + kept) / 2 * lean @ move)
            like = major[0].times(newtons / total_resistance(major[:1], end))
            wanted = newtons * (last + kept * lean)
            minor.append(like.sloping(wanted))
        return Knowledge(end, major, tuple(minor), tilts.at(end), self.curvature, self.steps + 1)

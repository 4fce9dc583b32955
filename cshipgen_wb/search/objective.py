"""What a search asks of the thing that it minimises."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from ..analysis.survey import Survey
from ..arrays import Floats
from ..geometry.offsets import Resolution


class Terms(NamedTuple):
    """A resistance in newtons: `rest`, and the squares of `residuals`."""

    residuals: Floats
    """(hulls, any). Their slopes give a step its curvature too."""
    rest: Floats
    """(hulls,)."""


class Objective(Protocol):
    method: str
    """The total of `Resistance` that is the same figure, measured finely, and so ranks."""

    def terms(self, hulls: Survey) -> Terms:
        """The mean power over the brief's operating profile, divided by its design speed."""


class Indifferent:
    """Every hull is as good as any other. What is left is to meet the brief."""

    method = ""

    def terms(self, hulls: Survey) -> Terms:
        count = len(hulls.sizes.draft)
        return Terms(np.zeros((count, 0)), np.ones(count))


class Part(Protocol):
    """One term of a `Costly` objective, such as the resistance at one speed."""

    @property
    def resolution(self) -> Resolution: ...

    @property
    def is_minor(self) -> bool:
        """Whether a model of it from a few steps ago will do."""

    def terms_near(self, hulls: Survey) -> Terms:
        """Worked out for the first hull, and to first order for the others, which lie close by.

        A `ValueError` says that the first has none.
        """


class Costly(Indifferent):
    """A sum of `parts` that take too long for each trial, so a search works on models of them.

    Of the minor parts, the one whose model goes stale soonest comes first.
    """

    def __init__(self, method: str, parts: Sequence[Part], threads: int = 1) -> None:
        self.method, self.parts, self.threads = method, parts, threads

    @property
    def major(self) -> list[Part]:
        return [part for part in self.parts if not part.is_minor]

    @property
    def minor(self) -> list[Part]:
        return [part for part in self.parts if part.is_minor]

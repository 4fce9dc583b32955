"""The dense equations of a flow, for the sources on the hull and then those above the water."""

from __future__ import annotations

from functools import cached_property

import numpy as np
from scipy import linalg
from scipy.sparse.linalg import LinearOperator, gmres

from ...arrays import Floats

_LARGE = 1200
"""Unknowns. From here on, one solution is found sooner by blocks than by factorising the whole."""


class Equations:
    """With a float32 `matrix` whose first `on_hull` rows and columns are the hull's."""

    def __init__(self, matrix: Floats, on_hull: int) -> None:
        self._matrix, self._on_hull = matrix, on_hull

    def solve(self, known: Floats) -> Floats:
        """For right-hand sides (unknowns,) or (unknowns, cases)."""
        if known.ndim == 1 and len(known) >= _LARGE:
            found, unsettled = self._by_blocks(known)
            if not unsettled:
                return found
        return self._whole.solve(known)

    @cached_property
    def _whole(self) -> _Factors:
        return _Factors(self._matrix)

    def _by_blocks(self, known: Floats) -> tuple[Floats, int]:
        """The waves act back on the hull only weakly, so about ten steps of GMRES join the two."""
        matrix, hull, water = self._matrix, slice(self._on_hull), slice(self._on_hull, None)
        body, surface = _Factors(matrix[hull, hull]), _Factors(matrix[water, water])

        def with_echo(strengths: Floats) -> Floats:
            waves = surface.solve(matrix[water, hull] @ strengths.astype(np.float32))
            return strengths - body.solve(matrix[hull, water] @ waves)

        first = body.solve(known[hull] - matrix[hull, water] @ surface.solve(known[water]))
        operator = LinearOperator((len(first), len(first)), with_echo, dtype=float)
        on_hull, unsettled = gmres(operator, first.astype(float), atol=0, restart=30, maxiter=2)
        on_hull = on_hull.astype(np.float32)
        above = surface.solve(known[water] - matrix[water, hull] @ on_hull)
        return np.concatenate([on_hull, above]), unsettled


class _Factors:
    def __init__(self, matrix: Floats) -> None:
        # Stored by equation, which is the transpose of the order that LAPACK factorises in place.
        self._factors = linalg.lu_factor(matrix.copy().T, overwrite_a=True, check_finite=False)

    def solve(self, known: Floats) -> Floats:
        return linalg.lu_solve(self._factors, known, trans=1, check_finite=False)

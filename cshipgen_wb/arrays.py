"""Array types for annotations, and a product of arrays that keeps to one core."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

# NumPy's stubs lose the dtype in most arithmetic, so the names only say what is meant.
Floats = NDArray[Any]
Flags = NDArray[Any]
Indices = NDArray[Any]


def row_products(first: Floats, second: Floats) -> Floats:
    """`first @ second.T`, for matrices of middling size while the solver's processes are at work.

    BLAS would wake its threads for them, which then spin on the cores that those need.
    """
    return np.einsum("ik,jk->ij", first, second)

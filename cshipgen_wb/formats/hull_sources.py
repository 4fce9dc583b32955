"""Finding the hull in whatever a user passes: a design, a document object, a shape or a path."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..analysis.stability.flotation import FloatingBody
from ..design.design import Design
from ..design.storage import load_design
from ..errors import BriefError, checked_number
from ..geometry.mesh.mesh_hull import HullFileError
from ..geometry.shape import HullShape
from ..geometry.shipd.hull import Hull
from .drawn_hull import DrawnHull
from .hull_reading import TABLE_SUFFIXES, read_hull


def is_document_hull(thing: Any) -> bool:
    if "FreeCAD" not in sys.modules or not hasattr(thing, "Document"):
        return False
    from ..cad.hull_object import is_hull

    return is_hull(thing)


def known_design(thing: Any) -> Design | None:
    """The design that `thing` is or holds, if it brings its own draft and speed."""
    if isinstance(thing, str | os.PathLike) and Path(thing).suffix.lower() == ".json":
        return load_design(thing)
    if is_document_hull(thing):
        return thing.Proxy.design(thing)
    return thing if isinstance(thing, Design) else None


def design_of(thing: Any) -> Design:
    if (design := known_design(thing)) is None:
        raise TypeError(
            f"Give a design or a hull in a document, not {type(thing).__name__}; "
            "evaluate() makes a design of any hull."
        )
    return design


def loaded_design_of(thing: Any) -> Design:
    """As `design_of`, with the loading conditions that a document gives its hull."""
    if not is_document_hull(thing):
        return design_of(thing)
    from ..cad.loading_object import with_loadings

    return with_loadings(thing)


def named_shape(
    thing: Any,
    units: str | None,
    bow: str | None,
    draft: float | None,
    volume: float | None = None,
    *,
    up: str | None = None,
    size: Sequence[float] | None = None,
) -> tuple[str, HullShape]:
    """A name for `thing`, and its shape. The `draft` or `volume` may show a file's unit."""
    if isinstance(thing, Hull):
        return "Hull", thing
    is_path = isinstance(thing, str | os.PathLike)
    if not is_path and "FreeCAD" not in sys.modules:
        raise TypeError(f"Give a Hull, a design or the path of a file, not {type(thing).__name__}.")
    if size is not None and not (is_path and Path(thing).suffix.lower() in TABLE_SUFFIXES):
        raise BriefError("size", "it is only for a table of offsets; leave it out.")
    name = Path(thing).name if is_path else getattr(thing, "Label", "Shape")
    try:
        shape = drawn_hull(thing, units, size).shape(units, bow, up, draft, volume)
    except HullFileError as error:
        raise type(error)(f"{name}: {error}") from None
    return bare_name(name) if is_path else name, shape


def bare_name(file: str) -> str:
    return Path(file.removesuffix(".gz")).stem


def drawn_hull(thing: Any, units: str | None, size: Sequence[float] | None) -> DrawnHull:
    """Of a path, or of an object, shape or mesh in FreeCAD."""
    if isinstance(thing, str | os.PathLike):
        return read_hull(thing, units, size)
    from ..cad.shapes import triangles_of

    return DrawnHull(*triangles_of(thing))


def floating_body(
    hull: Any,
    volume: float,
    units: str | None,
    bow: str | None,
    up: str | None,
    size: Sequence[float] | None,
    baseline: float | None,
) -> tuple[FloatingBody, float]:
    """The closed hull, and the height of its datum."""
    if known := known_design(hull):
        return known.body, known.evaluation.baseline if baseline is None else baseline
    volume = checked_number("volume", volume, "cubic metres")
    shape = named_shape(hull, units, bow, None, volume, up=up, size=size)[1]
    return FloatingBody(shape), baseline or 0.0

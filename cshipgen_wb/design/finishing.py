"""A search's finalists as the designs that a user gets: solved, ranked, named and with notes."""

from __future__ import annotations

import logging
import warnings
from dataclasses import replace

from ..analysis.solving import Cores
from ..brief.brief import Brief
from ..progress import Progress
from .design import Design, Designs, Run, ShortfallWarning
from .finalists import Finalists
from .ranking import ranked, ranking_name, solve_designs
from .stability_advice import stability_advice

_LOG = logging.getLogger(__name__)


def finished(
    found: Finalists,
    brief: Brief,
    count: int,
    total: str,
    run: Run,
    threads: Cores,
    progress: Progress,
) -> Designs:
    """In order of `total`. The `run`'s notes come after those that warn."""
    designs, refusals = found.designs, list[str]()
    if total == "panel":
        surfaces = [replace(design.on_surface(), name="one hull") for design in designs]
        designs, refusals = solve_designs(surfaces, threads, progress)
    designs = ranked(designs, total)
    warned = [note for note in (_stability_note(found, designs), found.shortfall(count)) if note]
    for note in warned:
        warnings.warn(note, ShortfallWarning, stacklevel=3)
    run = replace(run, ranked_by=ranking_name(brief, total), notes=(*warned, *run.notes, *refusals))
    _LOG.info("%d hulls, ranked by their %s.", len(designs), run.ranked_by)
    return named(designs, brief, run)


def named(designs: list[Design], brief: Brief, run: Run) -> Designs:
    names = (f"{brief.name or 'Hull'} {rank}" for rank in range(1, len(designs) + 1))
    return Designs((replace(d, name=name, run=run) for d, name in zip(designs, names)), run)


def _stability_note(found: Finalists, designs: list[Design]) -> str | None:
    """Where the IMO criteria apply and the best hull misses them, or no hull could meet them."""
    best = designs[0] if designs else found.unstable
    if best is None or not best.misses_criteria:
        return None
    missed = "; ".join(check.shortfall for check in best.imo_criteria if not check.met)
    return (
        f"The IMO {best.criteria.title} are NOT MET with KG at {best.kg:.4g} m and a depth of "
        f"{best.evaluation.shape.depth:.4g} m. In the best hull: {missed}. {stability_advice(best)}"
    )

"""Solving a model at one speed, once: a result is kept until the code or the hull changes."""

from __future__ import annotations

import hashlib
import json
import logging
import time
from dataclasses import asdict, dataclass, fields
from functools import cache
from pathlib import Path

from ... import analysis, geometry
from ...analysis.panel import PanelError, solve_panels
from ...files import write_text
from .tank import Ship, TankPoint

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Solved:
    """The figures of the same names in the panel solver's result."""

    total: float
    wave: float
    transom: float
    sinkage: float
    trim: float
    panel_count: float


@dataclass(frozen=True)
class Run:
    froude: float
    """On the waterline's length."""
    thin_ship: float
    holtrop: float | None
    panel: Solved | None
    refusal: str = ""


def run(ship: Ship, point: TankPoint, folder: Path, refinement: float = 1.0) -> Run:
    """Every method at the speed and in the water of `point`, from `folder` if it is there."""
    hull = _digest(ship.mesh), ship.counter, ship.draft
    case = _code(), hull, point.speed, point.water, float(refinement)
    path = folder / f"{hashlib.sha256(repr(case).encode()).hexdigest()[:24]}.json"
    if not path.exists():
        found = _solve(ship, point, refinement)
        folder.mkdir(parents=True, exist_ok=True)
        write_text(path, json.dumps(asdict(found)))
    kept = json.loads(path.read_bytes())
    return Run(**kept | {"panel": kept["panel"] and Solved(**kept["panel"])})


def _solve(ship: Ship, point: TankPoint, refinement: float) -> Run:
    evaluation, start = ship.evaluation(point.speed, point.water), time.process_time()
    solved, refusal = None, ""
    try:
        flow = solve_panels(evaluation, refinement)
        solved = Solved(*(float(getattr(flow, field.name)) for field in fields(Solved)))
    except PanelError as error:
        refusal = str(error)
    outcome = f"{solved.total / point.total - 1:+.1%}" if solved else "no figure"
    seconds = time.process_time() - start
    _log.info("%s at Fn %.3f: %s, in %.1f s", ship.name, point.froude, outcome, seconds)
    others = evaluation.resistance
    return Run(evaluation.froude_number, others.thin_ship, others.holtrop, solved, refusal)


@cache
def _code() -> str:
    """A digest of all the source that a result depends on."""
    folders = (Path(package.__path__[0]) for package in (analysis, geometry))
    return "".join(_digest(path) for folder in folders for path in sorted(folder.rglob("*.py")))


def _digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()

"""Fitting the viscous model's weights to RANS runs."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.integrate import trapezoid

from ...analysis.panel.viscous import ViscousFlow, viscous_flow
from ...analysis.panel.viscous.layer import PLATE_FRICTION
from ...design.storage import load_design
from .drawn_hull import DrawnHull

_DESIGNS = Path(__file__).with_name("designs")


class Run(NamedTuple):
    hull: DrawnHull | Path
    """Or the file of a design."""
    form_factor: float
    """1 + k of the double body, by the RANS method that `docs/viscous.md` describes."""

    @property
    def flow(self) -> ViscousFlow:
        if isinstance(self.hull, Path):
            return viscous_flow(load_design(self.hull).evaluation)
        return ViscousFlow(self.hull.offsets)


RUNS = {
    "fine": Run(
        DrawnHull(0.145, 0.055, entrance=0.45, run=0.48, bow_hollow=1.3, squareness=(1.5, 4, 1.7)),
        1.0381,
    ),
    "blunt": Run(
        DrawnHull(0.19, 0.065, entrance=0.3, run=0.31, bow_hollow=0.8, squareness=(1.8, 4, 2)),
        1.4287,
    ),
    "sharp": Run(
        DrawnHull(
            0.17,
            0.06,
            entrance=0.36,
            run=0.48,
            bow_hollow=1.0,
            squareness=(3, 10, 10),
            forefoot=0.02,
        ),
        1.4692,
    ),
    "pram": Run(
        DrawnHull(
            0.24,
            0.085,
            entrance=0.42,
            run=0.3,
            bow_hollow=0.9,
            squareness=(5, 5, 1.8),
            stern_breadth=0.75,
            stern_depth=0.03,
            forefoot=0.12,
        ),
        1.2349,
    ),
    "trawler": Run(_DESIGNS / "trawler.json", 1.5244),
    "tug": Run(_DESIGNS / "tug.json", 1.6807),
    "supplier": Run(_DESIGNS / "supplier.json", 1.2659),
}


class Weights(NamedTuple):
    """Of the losses beyond the boundary layer's, which keeps a flat plate's friction."""

    separation: float
    edges: float
    diffusion: float


def fit(runs: Iterable[Run] = RUNS.values()) -> Weights:
    """The weights with the least squared relative error on `runs`."""
    shares, missing = [], []
    for run in runs:
        flow = run.flow
        losses = np.concatenate([getattr(flow.losses, name) for name in Weights._fields])
        shares.append(losses / run.form_factor)
        missing.append(1 - (flow.losses.layer[0] + wet_transom(flow)) / run.form_factor)
    return Weights(*np.linalg.lstsq(shares, missing, rcond=None)[0].tolist())


def wet_transom(flow: ViscousFlow) -> float:
    """What a fully wet transom adds to 1 + k in RANS, by Hoerner's formula for base drag."""
    _, y, z = flow.separation.grid[:, 0].T
    friction_area = flow.at_rest.wetted_area[0] * PLATE_FRICTION
    return float(0.029 * (2 * trapezoid(y, z) / friction_area) ** 1.5)

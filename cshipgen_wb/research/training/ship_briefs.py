"""Random problems in the ship family, with proportions as they occur in each type of vessel."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Any

import numpy as np

from ...analysis.water import GRAVITY
from ...brief.brief import Brief, completed
from ...design.problems import ship_problem
from ...objectives.flow import flow_objective
from ...search.problem import Problem

# Length, length/beam, beam/draft, draft/depth, block coefficient and Froude number, all overall.
# fmt: off
PROPORTIONS = {
    "tanker": [(70, 400), (4.9, 7.2), (2.2, 4.0), (0.5, 0.8), (0.71, 0.85), (0.11, 0.21)],
    "general cargo": [(50, 190), (5.4, 8), (2.1, 3.4), (0.55, 0.82), (0.55, 0.81), (0.16, 0.26)],
    "container ship": [(100, 420), (5.6, 8.4), (2.4, 4), (0.38, 0.74), (0.49, 0.73), (0.16, 0.28)],
    "ferry": [(25, 240), (3.4, 7.5), (3.2, 6.5), (0.3, 0.72), (0.46, 0.74), (0.18, 0.42)],
    "supply vessel": [(35, 120), (3.5, 5.5), (2.4, 4.2), (0.4, 0.85), (0.5, 0.78), (0.19, 0.31)],
    "trawler": [(12, 100), (2.9, 5.6), (1.8, 3.3), (0.42, 0.85), (0.39, 0.64), (0.23, 0.38)],
    "tug": [(14, 55), (2.6, 3.9), (2.1, 3.6), (0.58, 0.85), (0.4, 0.62), (0.26, 0.42)],
    "workboat": [(8, 70), (2.9, 5.2), (3, 7), (0.33, 0.62), (0.36, 0.62), (0.22, 0.7)],
    "patrol vessel": [(22, 170), (4.6, 10), (2.3, 4.8), (0.33, 0.66), (0.32, 0.55), (0.27, 0.62)],
    "yacht": [(6, 45), (2.8, 5.2), (3.6, 8), (0.22, 0.5), (0.25, 0.46), (0.26, 0.45)],
    "kayak": [(3, 10), (4.4, 16), (3, 7), (0.22, 0.55), (0.3, 0.5), (0.22, 0.48)],
}
# fmt: on
_UNTYPED = 0.35
"""The share of briefs that give their size and speed, and little else."""


def random_brief(kind: str, generator: np.random.Generator) -> Brief:
    """Its type, size and speed, and nothing else."""
    length, slenderness, flatness = np.exp(generator.uniform(*np.log(PROPORTIONS[kind][:3]).T))
    immersion, block, froude = generator.uniform(*np.transpose(PROPORTIONS[kind][3:]))
    beam = length / slenderness
    draft = beam / flatness
    size = length, beam, draft, draft / immersion, block * length * beam * draft
    return Brief(*size, froude * math.sqrt(GRAVITY * length), vessel_type=kind)


def random_ship_problem(generator: np.random.Generator) -> Problem:
    """Without the IMO criteria, which the networks are not told and the search meets later."""
    kind = list(PROPORTIONS)[generator.integers(len(PROPORTIONS))]
    plain = random_brief(kind, generator)
    typed = completed(plain)
    assert typed.lcb is not None
    varied: dict[str, Any] = {"lcb": typed.lcb + generator.normal(0, 1.3), "imo_intact": False}
    if generator.random() < 0.25 and typed.screws:
        varied["screws"] = 3 - typed.screws
    brief = replace(typed, **varied)
    if generator.random() < _UNTYPED:
        lcb = brief.lcb if generator.random() < 0.3 else None
        bilge = "chine" if kind == "workboat" else None
        brief = replace(plain, vessel_type=None, lcb=lcb, kg=brief.kg, bilge=bilge)
    return ship_problem(brief, lambda brief: flow_objective(brief, neighbours=False))[0]

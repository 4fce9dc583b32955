"""The panel total against speed, from a few solutions with fewer panels."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.interpolate import PchipInterpolator

from ..arrays import Floats
from ..progress import Progress, silent
from .evaluation import Evaluation, SpeedCurve
from .panel import PanelResult
from .solving import Cores, Job, Outcome, solve_all

_SHARES = np.array([0.6, 0.78, 0.9, 1.0, 1.1])
"""Of the design speed."""
_REFINEMENT = 0.35


def with_curves(
    evaluations: Sequence[Evaluation], threads: Cores = None, progress: Progress = silent
) -> list[Evaluation]:
    """Those that have a panel total gain a `panel_curve` that passes through it."""
    lacking = [each for each in evaluations if each.panel_total and not each.panel_curve]
    jobs = [
        Job(replace(each, speed=each.speed * share), _REFINEMENT)
        for each in lacking
        for share in _SHARES.tolist()
    ]
    outcomes = iter(solve_all(jobs, threads, progress))
    curves = {each: _curve(each, [next(outcomes) for _ in _SHARES]) for each in lacking}
    return [each.with_curve(curves[each]) if each in curves else each for each in evaluations]


def totals_at(curve: SpeedCurve, speeds: Floats) -> Floats:
    """Newtons. Over the square of the speed they vary gently, and so are interpolated."""
    return PchipInterpolator(curve.speeds, curve.newtons / curve.speeds**2)(speeds) * speeds**2


def _curve(evaluation: Evaluation, outcomes: list[Outcome]) -> SpeedCurve | None:
    totals = np.array([o.total if isinstance(o, PanelResult) else np.nan for o in outcomes])
    totals *= (evaluation.panel_total or 0) / totals[_SHARES == 1]
    solved = np.isfinite(totals)
    return (
        SpeedCurve(evaluation.speed * _SHARES[solved], totals[solved]) if solved.sum() > 1 else None
    )

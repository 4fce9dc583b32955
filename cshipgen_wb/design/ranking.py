"""Solving the flow past designs, and putting them in order by a figure that the user sees."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..analysis.evaluation import METHOD_NAMES, PanelTotal
from ..analysis.panel import PanelError
from ..analysis.solving import Cores, Job, solve_all
from ..analysis.speed_curves import with_curves
from ..brief.brief import Brief
from ..progress import Progress, part, silent
from .design import Design


def solve_designs(
    designs: Sequence[Design],
    threads: Cores = None,
    progress: Progress = silent,
    curves: bool = False,
) -> tuple[list[Design], list[str]]:
    """Each with its flow and its panel totals over its profile; and a note on each refusal.

    With `curves`, each gets its curve against speed too. One that the solver refuses has no power.
    """
    wanted = {
        (index, each.draft, each.speed): each
        for index, design in enumerate(designs)
        for each in (design.evaluation, *(condition for _, condition in design.profile))
        if (not each.has_flow if each is design.evaluation else each.panel_total is None)
    }
    share = 0.6 if curves else 1
    outcomes = solve_all([Job(each) for each in wanted.values()], threads, part(progress, 0, share))
    evaluations, notes = [design.evaluation.without_stand_in() for design in designs], []
    for (index, draft, speed), outcome in zip(wanted, outcomes):
        known = evaluations[index]
        if isinstance(outcome, PanelError):
            notes.append(f"The panel solver gives no figure for {designs[index].name}. {outcome}")
        elif (draft, speed) == (known.draft, known.speed):
            evaluations[index] = known.with_flow(outcome)
        else:
            evaluations[index] = known.with_totals([PanelTotal(draft, speed, outcome.total)])
    if curves:
        evaluations = with_curves(evaluations, threads, part(progress, share, 1))
    solved = [replace(design, evaluation=known) for design, known in zip(designs, evaluations)]
    return solved, list(dict.fromkeys(notes))


def identity(design: Design) -> tuple[object, ...]:
    """The same for designs that have the same flow, even if they were read from files apart."""
    here = design.evaluation
    return hash(here.shape.grid.tobytes()), here.draft, here.speed, here.water


def is_solved(design: Design) -> bool:
    """Whether today's solver has given it a total in each of its conditions."""
    conditions = [design.evaluation, *(condition for _, condition in design.profile)]
    outdated = any(total.outdated for total in design.evaluation.panel_totals)
    return not outdated and all(each.panel_total is not None for each in conditions)


def ranked(designs: Sequence[Design], total: str) -> list[Design]:
    """By their mean power by this total of `Resistance`. Those without it come last."""
    return sorted(designs, key=lambda design: design.mean_power(total))


def ranking_name(brief: Brief | None, total: str) -> str:
    return f"{METHOD_NAMES[total]} total" + " over the operating profile" * bool(
        brief and brief.profile
    )

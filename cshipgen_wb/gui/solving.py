"""Solving the flow past every hull that lacks a figure, in the background."""

from __future__ import annotations

from functools import cache
from typing import Any

import FreeCAD
import FreeCADGui

from ..api.measuring import evaluate
from ..cad.flow_object import show_flow
from ..cad.hull_object import is_hull
from ..cores import usable_cores
from ..design.design import Design
from ..design.ranking import is_solved, solve_designs
from ..progress import Progress
from . import settings
from .echo import call, echo
from .widgets.background import Worker, WorkerDialog
from .widgets.qt import QtCore, tr

_PAUSE = 800
"""Milliseconds without a change, so that a run of edits is solved once."""


def solve_soon() -> None:
    solver().timer.start()


def solve_and_show(hull: Any) -> None:
    """Draw the waves and the pressure of a `hull` in a document, once they are found."""
    design = hull.Proxy.design(hull)

    def solve(progress: Progress) -> Design:
        progress(0.1, "Solving the flow")
        return evaluate(design, panel=True)

    def show(solved: Design) -> None:
        show_flow(hull, solved).ViewObject.Visibility = True
        echo(call("show_flow", hull))

    WorkerDialog(FreeCADGui.getMainWindow(), tr("Solve Flow")).run(solve, show)


@cache
def solver() -> BackgroundSolver:
    return BackgroundSolver()


class BackgroundSolver:
    """Its figures are no step of Undo: they belong to the shape that they were found for."""

    def __init__(self) -> None:
        self.worker = Worker()
        self.timer = QtCore.QTimer(
            self.worker, singleShot=True, interval=_PAUSE, timeout=self._start
        )
        self._refused: set[int] = set()
        self._solving: set[int] = set()
        self.worker.busy_changed.connect(self._show_state)

    def has_refused(self, hull: Any) -> bool:
        return hash(hull.Record) in self._refused - self._solving

    def _start(self) -> None:
        if self.worker.busy:
            return
        threads = int(settings.get("Threads")) or usable_cores()
        hulls = [hull for hull in _hulls() if self._lacks_a_figure(hull)][:threads]
        if hulls:
            designs = [hull.Proxy.design(hull) for hull in hulls]
            # Should the solver fail outright, these are not tried over and over.
            self._solving = {hash(hull.Record) for hull in hulls}
            self._refused |= self._solving
            keys = [(hull.Document.Name, hull.Name, hull.Record) for hull in hulls]
            self.worker.start(
                lambda progress: solve_designs(designs, threads, progress),
                lambda result: self._store(keys, *result),
            )

    def _lacks_a_figure(self, hull: Any) -> bool:
        if hull.Document.Restoring or hash(hull.Record) in self._refused:
            return False
        return not is_solved(hull.Proxy.design(hull))

    def _store(
        self, keys: list[tuple[str, str, str]], designs: list[Design], notes: list[str]
    ) -> None:
        now = {(hull.Document.Name, hull.Name, hull.Record): hull for hull in _hulls()}
        for key, design in zip(keys, designs):
            if is_solved(design):
                self._refused.discard(hash(key[-1]))
            if key in now and "Touched" not in (hull := now[key]).State:
                hull.Proxy.store_solution(hull, design, [n for n in notes if design.name in n])
                hull.purgeTouched()
                for sheet in {o for o in hull.InList if o.TypeId == "Spreadsheet::Sheet"}:
                    sheet.recompute()

    def _show_state(self) -> None:
        bar = FreeCADGui.getMainWindow().statusBar()
        bar.showMessage(tr("Solving the flow…") if self.worker.busy else self.worker.message.text())
        if not self.worker.busy:
            self._solving = set()
            self.timer.start()


def _hulls() -> list[Any]:
    return [o for each in FreeCAD.listDocuments().values() for o in each.Objects if is_hull(o)]

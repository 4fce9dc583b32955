"""The pane itself: its pages, and what picking a hull does."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

import FreeCAD
import FreeCADGui

from ...design.design import Design
from ...reporting.figures import FIGURES, are_small, format_change
from ..file_commands import save_report
from ..solving import solver
from ..view.camera import frame
from ..watching import DocumentWatcher
from ..widgets.background import Worker
from ..widgets.qt import Message, Qt, QtCore, QtWidgets, button, row, tr
from .chart_pages import BeforeAfterPage, ChartsPage
from .gallery import Card, Gallery
from .table import FigureTable

_SHARE_OF_HEIGHT = 0.42
_LEAST_VIEW = 345
"""Pixels. FreeCAD's 3D view grows a scroll bar sooner than shrink further."""


@cache
def results() -> Results:
    return Results()


class Results(QtWidgets.QDockWidget):
    """It follows edits, Undo and the solver, so its figures are always those of the document."""

    def __init__(self) -> None:
        window = FreeCADGui.getMainWindow()
        super().__init__(tr("Hulls"), window, objectName="CShipGenResults", visible=False)
        self.names: list[tuple[str, str]] = []
        self.picked: list[int] = []
        self._hidden: list[tuple[str, str]] = []
        self._previews: list[Design] = []
        self._shown: WeakKeyDictionary[Design, Design] = WeakKeyDictionary()
        self.worker, self.notes = Worker(), Message("results_notes")
        self.gallery, self.table = Gallery(), FigureTable()
        self.charts, self.before_after = ChartsPage(self.worker), BeforeAfterPage(self.worker)
        self.tabs = QtWidgets.QTabWidget()
        self.tabs.addTab(self.gallery, tr("Gallery"))
        self.tabs.addTab(self.table, tr("Table"))
        self.tabs.addTab(self.charts, tr("Charts"))
        self.tabs.addTab(self.before_after, tr("Before and after"))
        self.show_all = button(tr("Show all"), tr("Bring every hull into view."), self.pick)
        tip = tr("Write an HTML report on the picked hulls, or on all of these.")
        self.report = button(tr("Report…"), tip, self._report, "report")
        self.tabs.setCornerWidget(row(self.show_all, self.report))
        self.setWidget(QtWidgets.QWidget())
        layout = QtWidgets.QVBoxLayout(self.widget())
        layout.setContentsMargins(2, 0, 2, 0)
        layout.setSpacing(2)
        for widget in (self.tabs, self.worker, self.notes):
            layout.addWidget(widget, int(widget is self.tabs))

        self.gallery.itemSelectionChanged.connect(
            lambda: self.pick([index.row() for index in self.gallery.selectedIndexes()])
        )
        self.table.itemSelectionChanged.connect(lambda: self.pick(self.table.picked()))
        self.charts.front.picked.connect(lambda index: self.pick([index]))
        self.watcher = DocumentWatcher(self, self._follow)
        window.addDockWidget(Qt.BottomDockWidgetArea, self)
        self._corner = window.corner(Qt.BottomLeftCorner)
        # FreeCAD does not say when a task panel opens or closes.
        self._polling = QtCore.QTimer(self, interval=200, timeout=self._make_way)

    @property
    def hulls(self) -> list[Any]:
        return _objects(self.names)

    def show_hulls(self, hulls: list[Any], notes: Sequence[str] = ()) -> None:
        """Those of a document, with the `notes` of their making."""
        self._bring_back()
        self.names, self._previews, self.picked = _names(hulls), [], []
        self.notes.say(" ".join(notes))
        self._open()
        # The view may take a while to make room for this pane, and for the panel that has closed.
        for delay in (50, 600):
            QtCore.QTimer.singleShot(delay, self._frame_all)

    def _frame_all(self) -> None:
        if not self.picked:
            frame(self._in_view(), from_the_bow=True)

    def preview(self, designs: list[Design]) -> None:
        """Hulls that are still on their way into a document. With none, the last hulls return."""
        if designs or self._previews:
            self._previews = designs
            self.notes.say("")
            (self._open if designs else self._follow)()

    def pick(self, picked: Sequence[int] = ()) -> None:
        """Select these hulls, hide the document's others and frame them. With none, show all."""
        if self._previews:
            return
        hulls, self.picked = self.hulls, sorted(i for i in picked if i < len(self.hulls))
        chosen = [hulls[index] for index in self.picked]
        self._bring_back()
        FreeCADGui.Selection.clearSelection()
        for hull in chosen:
            hull.Visibility = True
            FreeCADGui.Selection.addSelection(hull)
        self._hidden = _names([o for o in self._in_view() if chosen and o not in chosen])
        for other in _objects(self._hidden):
            other.Visibility = False
        frame(self._in_view())
        self._refill()

    def closeEvent(self, event: Any) -> None:
        self._polling.stop()
        self._bring_back()
        self.worker.cancel()
        self.parent().setCorner(Qt.BottomLeftCorner, self._corner)
        super().closeEvent(event)

    def showEvent(self, event: Any) -> None:
        # The tree and the properties keep their height.
        self.parent().setCorner(Qt.BottomLeftCorner, Qt.LeftDockWidgetArea)
        self._polling.start()
        self._refill()

    def _open(self) -> None:
        if self.isHidden():
            window = self.parent()
            room = window.centralWidget().height() - _LEAST_VIEW
            self.show()
            window.resizeDocks(
                [self], [min(round(_SHARE_OF_HEIGHT * window.height()), room)], Qt.Vertical
            )
        self.raise_()
        self.tabs.setCurrentIndex(0)
        self._refill()

    def _make_way(self) -> None:
        """A task panel gets the whole window, unless it is the one that these hulls come from."""
        in_the_way = bool(FreeCADGui.Control.activeDialog()) and not self._previews
        if in_the_way != self.isHidden():
            self.setHidden(in_the_way)

    def _in_view(self) -> list[Any]:
        """The hulls that are shown in the document of these."""
        objects = [other for hull in self.hulls[:1] for other in hull.Document.Objects]
        return [other for other in objects if hasattr(other, "Record") and other.Visibility]

    def _bring_back(self) -> None:
        for hull in _objects(self._hidden):
            hull.Visibility = True
        self._hidden = []

    def _report(self) -> None:
        hulls = self.hulls
        save_report([hulls[index] for index in self.picked] or hulls)

    def _follow(self) -> None:
        # A document's name is used again once it has been closed.
        self.names = [name for name in self.names if name[0] in FreeCAD.listDocuments()]
        self._hidden = [name for name in self._hidden if name[0] in FreeCAD.listDocuments()]
        if not self._previews and len(self.hulls) != self.gallery.count():
            self.picked = []
            self._bring_back()
        if not (self.names or self._previews):
            self.close()
        elif self.isVisible():
            self._refill()

    def _refill(self) -> None:
        hulls = [] if self._previews else self.hulls
        designs = [self._without_stand_in(hull.Proxy.design(hull)) for hull in hulls]
        small = bool(designs) and are_small(designs)
        self.picked = [index for index in self.picked if index < len(designs)]
        waiting = [Card(design, tr("Solving…")) for design in self._previews]
        for widget in (self.gallery, self.table):
            widget.blockSignals(True)
        self.gallery.show_cards(waiting or _cards(hulls, designs, small))
        for index in range(self.gallery.count()):
            self.gallery.item(index).setSelected(index in self.picked)
        self.table.show_designs(designs, small)
        self.table.mark(self.picked)
        for widget in (self.gallery, self.table):
            widget.blockSignals(False)
        for page in (self.charts, self.before_after):
            page.show_designs(designs, self.picked, small)
        self.tabs.setTabVisible(3, any(design.parent for design in designs))
        self.report.setEnabled(bool(designs))

    def _without_stand_in(self, design: Design) -> Design:
        """Always the same copy, which keeps the figures that it has worked out."""
        if design not in self._shown:
            self._shown[design] = design.without_stand_in()
        return self._shown[design]


def _cards(hulls: list[Any], designs: list[Design], small: bool) -> list[Card]:
    """Improved hulls are set against their parents, and others against the best of them."""
    has_profile = all(design.brief and design.brief.profile for design in designs)
    figure = FIGURES["profile_power" if has_profile else "effective_power"]
    powers = [figure.of(design) for design in designs]
    befores = [design.before for design in designs]
    are_rivals = len(designs) > 1 and len({design.evaluation.speed for design in designs}) == 1
    least = min(filter(None, powers), default=None)
    cards = []
    for hull, design, power, before in zip(hulls, designs, powers, befores):
        old = figure.of(before.without_stand_in()) if before and all(befores) else None
        difference = ""
        if power and old:
            difference = tr("{} on parent").format(format_change(power, old))
        elif power and are_rivals:
            difference = tr("best") if power == least else format_change(power, least)
        missing = tr("No figure") if solver().has_refused(hull) else tr("Solving…")
        text = figure.quantity(power, small) if power else missing
        cards.append(Card(design, text, difference, power == least, tuple(hull.NotMet)))
    return cards


def _names(hulls: list[Any]) -> list[tuple[str, str]]:
    return [(hull.Document.Name, hull.Name) for hull in hulls]


def _objects(names: list[tuple[str, str]]) -> list[Any]:
    documents = FreeCAD.listDocuments()
    found = (documents[d].getObject(name) for d, name in names if d in documents)
    return [hull for hull in found if hasattr(hull, "Record")]

"""The task panel for editing a hull by its control net."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import FreeCAD
import FreeCADGui
import numpy as np

from ...api import editing as calls
from ...cad.hull_object import commit_design
from ...design import editing
from ...design.design import Design
from ..echo import call, echo
from ..view.net_view import NetView
from ..watching import DocumentWatcher
from ..widgets.fields import Choice, Number, Whole
from ..widgets.qt import Message, Qt, QtGui, QtWidgets, button, dialog_buttons, form_layout, row, tr
from .edit.figures import LiveFigures
from .edit.inspection import Inspection
from .edit.tools import Arguments, DeckPage, EndsPage, FairPage, NetPage, Page


def edit_hull(hull: Any) -> None:
    FreeCADGui.Selection.clearSelection()
    FreeCADGui.Control.showDialog(EditPanel(hull))


class EditPanel:
    """Every change goes into the document at once as its own Undo; a drag does so on release."""

    def __init__(self, hull: Any) -> None:
        self.hull, self.document_name = hull, hull.Document.Name
        self.original = self.design = hull.Proxy.design(hull)
        self.selected = np.zeros(self.design.net.poles.shape[:2], dtype=bool)
        self.current: tuple[int, int] | None = None
        self._dragged: tuple[float, ...] | None = None
        self.form = QtWidgets.QWidget(windowTitle=tr("Edit {}").format(hull.Label))
        self.live, self.message = LiveFigures(self.original), Message("refusal")
        self.message.say(tr("Drag a pole in the 3D view."))
        self.tabs = QtWidgets.QTabWidget(objectName="tools")
        for page, title in (
            (self._moving_page(), tr("Move")),
            (NetPage(self), tr("Net")),
            (FairPage(self), tr("Fair")),
            (DeckPage(self, self.design), tr("Deck")),
            (EndsPage(self), tr("Ends")),
        ):
            self.tabs.addTab(page, title)
        self.tabs.currentChanged.connect(lambda *_: self.tabs.currentWidget().follow(self.design))
        self.inspection = Inspection(hull, self.design, lambda: self._show(self.design))
        self.figures, self.lines = self.live.labels, self.inspection.lines
        self.comb, self.curvature = self.inspection.comb, self.inspection.surfaces["curvature"]
        restore = button(
            tr("Restore displacement"),
            tr("Back to the brief's volume and LCB, or to those before the first edit."),
            partial(self.use, calls.restore_displacement),
        )
        layout = form_layout(self.form)
        for part in (self.live, self.message, self.tabs, restore, self.inspection):
            layout.addRow(part)
        self.view = view = NetView(hull, self)
        self.watcher = DocumentWatcher(self.form, self._follow_document)
        # A macro can close the dialog without asking the panel.
        self.form.destroyed.connect(lambda *_: view.close())
        self._follow_document()

    @property
    def axis(self) -> int:
        return int(self.direction.get())

    def getStandardButtons(self) -> int:
        return dialog_buttons("Ok", "Cancel")

    def isAllowedAlterDocument(self) -> bool:
        return True

    def accept(self) -> bool:
        self.watcher.stop()
        self.view.close()
        FreeCADGui.Control.closeDialog()
        return True

    def reject(self) -> bool:
        if self._is_alive() and self.hull.Proxy.design(self.hull).net is not self.original.net:
            commit_design(self.hull, self.original, "Cancel hull edits")
        return self.accept()

    def pick(self, row: int, column: int, add: bool) -> None:
        picked = np.zeros_like(self.selected)
        scope = self.scope.get()
        picked[
            slice(None) if scope == "column" else row, slice(None) if scope == "row" else column
        ] = True
        if add:
            self.selected ^= picked
        elif not self.selected[picked].all() or scope != "pole":
            self.selected = picked
        self.current = row, column
        self.message.say(tr("Row {}, column {}.").format(row, column))
        self._show(self.design)

    def drag(self, metres: float) -> None:
        offset = self._offset(self.axis, metres)
        try:
            moved = editing.move_poles(self.design, self.picked_poles(), offset, self.reach())
        except ValueError as error:
            self.message.say(str(error), error=True)
        else:
            self._dragged = offset
            self.message.say("")
            self._show(moved)

    def release(self) -> None:
        offset, self._dragged = self._dragged, None
        if offset:
            self._move_by(offset)
        else:
            self._show(self.design)

    def move(self, axis: int, metres: float) -> None:
        self._move_by(self._offset(axis, metres))

    def use(self, tool: Callable[..., Design], arguments: Arguments = dict) -> None:
        """Call one of the public tools on the hull, or say why that cannot be done."""
        QtWidgets.QApplication.setOverrideCursor(Qt.WaitCursor)
        try:
            given = arguments()
            tool(self.hull, **given)
        except ValueError as error:
            self.message.say(str(error), error=True)
        else:
            self.message.say("")
            echo(call(tool.__name__, self.hull, **given))
        finally:
            QtWidgets.QApplication.restoreOverrideCursor()
        self._follow_document()

    def reach(self) -> float:
        return float(self.falloff.get() / 100)

    def picked_pole(self) -> tuple[int, int]:
        if self.current is None:
            raise ValueError(tr("Pick a pole in the 3D view first."))
        return self.current

    def picked_poles(self) -> list[tuple[int, int]]:
        if not self.selected.any():
            raise ValueError(tr("Pick a pole in the 3D view first."))
        return [(int(row), int(column)) for row, column in np.argwhere(self.selected)]

    def _moving_page(self) -> Page:
        page = Page(self)
        scopes = {"pole": tr("One pole"), "row": tr("Its row"), "column": tr("Its column")}
        self.scope = Choice(scopes, tr("What a click picks. Ctrl-click adds to the selection."))
        directions = {1: tr("Outwards (y)"), 0: tr("Forwards (x)"), 2: tr("Upwards (z)")}
        self.direction = Choice(directions, tr("The direction of a drag or nudge."))
        self.falloff = Whole(0, 100, tr("How far a move reaches, in per cent of the length."))
        self.falloff.setSuffix(" %")
        self.falloff.put(round(100 * editing.DEFAULT_FALLOFF))
        self.step = Number("m", tr("Page Up and Page Down nudge by this much."), 0.01)
        self.step.put(float(f"{self.design.net.beam / 200:.1g}"))
        nudges = []
        for text, key, sign in (("−", Qt.Key_PageDown, -1), ("+", Qt.Key_PageUp, 1)):
            nudges.append(button(text, tr("Nudge the selection."), partial(self._nudge, sign)))
            nudges[-1].setShortcut(QtGui.QKeySequence(key))
            nudges[-1].setFixedWidth(34)
        self.coordinates = [
            Number("m", tr("{} of the pole picked last.").format(n), 0.05) for n in "xyz"
        ]
        for axis, field in enumerate(self.coordinates):
            field.editingFinished.connect(lambda a=axis: self._typed(a))
        smooth = page.tool(
            tr("Smooth"),
            tr("Move the selected poles half way to the curves through their neighbours."),
            calls.smooth_poles,
            lambda: {"poles": self.picked_poles()},
        )
        page.rows.addRow(tr("Pick"), self.scope)
        page.rows.addRow(tr("Move"), self.direction)
        page.rows.addRow(tr("Falloff"), row(self.falloff, smooth))
        page.rows.addRow(tr("Nudge"), row(self.step, *nudges, stretched=0))
        page.rows.addRow(row(*self.coordinates))
        return page

    def _move_by(self, offset: tuple[float, ...]) -> None:
        self.use(
            calls.move_poles,
            lambda: {"poles": self.picked_poles(), "offset": offset, "falloff": self.reach()},
        )

    def _nudge(self, sign: int) -> None:
        self.move(self.axis, sign * self.step.get())

    def _typed(self, axis: int) -> None:
        if self.current and (
            change := self.coordinates[axis].get() - self.design.net.poles[self.current][axis]
        ):
            self.move(axis, change)

    def _offset(self, axis: int, metres: float) -> tuple[float, ...]:
        return tuple(round(float(metres), 6) if index == axis else 0.0 for index in range(3))

    def _is_alive(self) -> bool:
        document = FreeCAD.listDocuments().get(self.document_name)
        return document is not None and self.hull in document.Objects

    def _follow_document(self) -> None:
        if not self._is_alive():
            self.accept()
            return
        last, self.design = self.design, self.hull.Proxy.design(self.hull)
        if self.selected.shape != self.design.net.poles.shape[:2]:
            self.selected = np.zeros(self.design.net.poles.shape[:2], dtype=bool)
            self.current = None
        if self.design.net is not last.net:
            self.tabs.currentWidget().follow(self.design)
        self.live.show_requirements(self.design)
        if self._dragged and self.current:
            self.drag(self._dragged[self.axis])
        else:
            self._show(self.design)

    def _show(self, design: Design) -> None:
        self.live.show_figures(design)
        for axis, field in enumerate(self.coordinates):
            field.setEnabled(self.current is not None)
            field.put(design.net.poles[self.current][axis] if self.current else 0)
        look = self.inspection.look(design, dragging=self.view.holds_a_pole)
        self.view.show(design.net, self.selected, look)

"""The task panel that measures any hull, with a preview of its unit and directions."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

import FreeCAD
import FreeCADGui
import numpy as np

from ...analysis.evaluation import Evaluation
from ...analysis.water import KNOT, SEA_WATER, water_at
from ...cad.runs import insert, prepare
from ...design.design import Design
from ...design.storage import load_design
from ...errors import EXPECTED
from ...formats.drawn_hull import DrawnHull
from ...formats.hull_reading import HULL_SUFFIXES, TABLE_SUFFIXES
from ...formats.hull_sources import bare_name, drawn_hull
from ...formats.offset_scales import SizeError
from ...geometry.mesh.mesh_hull import MeshHull
from ...geometry.mesh.orientation import BOWS, UNITS, UPS
from .. import settings
from ..echo import call, echo
from ..file_commands import ask_to_open
from ..view.camera import frame
from ..widgets.background import Worker
from ..widgets.chart_view import ChartView
from ..widgets.fields import Choice, Number, OptionalNumber
from ..widgets.qt import Message, QtWidgets, button, dialog_buttons, form_layout, tr


class EvaluatePanel:
    def __init__(self, selected: Any = None) -> None:
        self.form = QtWidgets.QWidget(windowTitle=tr("Evaluate Hull"))
        self.source: Any = None
        self.drawn: DrawnHull | None = None
        self.shape: MeshHull | None = None
        self.units = Choice(
            {None: tr("Choose…")} | {unit: unit for unit in UNITS},
            tr("The unit that it is drawn in."),
        )
        found = {None: tr("From its shape")}
        self.up = Choice(found | {up: up for up in UPS}, tr("Which way is up in the file."))
        self.bow = Choice(found | {bow: bow for bow in BOWS}, tr("Where its bow points."))
        self.table_size = {
            tr("Length"): Number("m", tr("Between the table's perpendiculars.")),
            tr("Beam"): Number("m", tr("For a table in shares of the beam.")),
            tr("Design draft"): Number("m", tr("For a table in shares of the draft."), 0.1),
        }
        self.kg = OptionalNumber("m", tr("Above the baseline. Otherwise, half the hull's height."))
        self.draft = Number("m", tr("Above the baseline."), 0.1)
        self.baseline = Number(
            "m", tr("Above the lowest point: 0, unless a dome or keel hangs below it."), 0.1
        )
        self.speed = Number("", tr("The speed to measure it at."), 0.5)
        self.speed.show_in("kn", KNOT)
        self.size, self.preview, self.worker = Message("size"), ChartView(170), Worker()
        self.start = button(
            tr("Evaluate"), tr("Add a measured copy to the document."), self._evaluate, "evaluate"
        )
        self.start.setEnabled(False)
        self._lay_out()
        for choice in (self.units, self.up, self.bow):
            choice.changed.connect(lambda *_: self._orient())
        for field in self.table_size.values():
            field.editingFinished.connect(self._orient)
        for field in (self.draft, self.baseline):
            field.changed.connect(lambda: self.preview.draw(self._draw if self.shape else None))
        if selected is not None:
            self.load(selected)

    def _lay_out(self) -> None:
        layout = self.layout = form_layout(self.form)
        kinds = tr("A mesh, STEP or IGES, a table of offsets, or a design's JSON.")
        layout.addRow(button(tr("Open file…"), kinds, self._browse))
        choices = {tr("Unit"): self.units, tr("Up"): self.up, tr("Bow"): self.bow}
        for label, choice in (choices | self.table_size).items():
            layout.addRow(label, choice)
        self._ask_for_size(False)
        layout.addRow(self.size)
        layout.addRow(self.preview)
        for label, field in (
            (tr("Draft"), self.draft),
            (tr("Baseline"), self.baseline),
            (tr("Speed"), self.speed),
            (tr("KG"), self.kg),
        ):
            layout.addRow(label, field)
        layout.addRow(self.start)
        layout.addRow(self.worker)

    def getStandardButtons(self) -> int:
        return dialog_buttons("Close")

    def isAllowedAlterDocument(self) -> bool:
        return True

    def reject(self) -> bool:
        self.worker.cancel()
        FreeCADGui.Control.closeDialog()
        return True

    def load(self, source: Any) -> None:
        """A document object, or the path of a file."""
        self.source, self.drawn, self.shape = None, None, None
        self.name = Path(source).name if isinstance(source, str) else source.Label
        suffix = Path(source).suffix.lower() if isinstance(source, str) else ""
        # What was chosen for the last hull would silently turn, scale or load this one.
        for choice in (self.units, self.up, self.bow, self.kg):
            choice.put(None)
        for field in self.table_size.values():
            field.put(0)
        self._ask_for_size(False)
        try:
            if suffix == ".json":
                self._add(prepare([load_design(source)]), call("load_design", source))
                return
            # A table is read again with each choice, since its unit and size go into reading it.
            if suffix not in TABLE_SUFFIXES:
                self.drawn = drawn_hull(source, None, None)
                self.units.put(self.drawn.units)
        except (*EXPECTED, TypeError) as error:
            self._show(f"{self.name}: {error}", error=True)
            return
        self.source = source
        self._orient()

    def _browse(self) -> None:
        suffixes = (*HULL_SUFFIXES, ".gz", ".json")
        patterns = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in suffixes)
        if path := ask_to_open(tr("Open hull"), f"{tr('Hulls')} ({patterns})"):
            self.load(path)

    def _ask_for_size(self, is_asked: bool) -> None:
        for field in self.table_size.values():
            field.setVisible(is_asked)
            self.layout.labelForField(field).setVisible(is_asked)

    def _given_size(self) -> tuple[float, ...] | None:
        size = tuple(field.get() for field in self.table_size.values())
        return size if all(size) else size[:1] if size[0] else None

    def _orient(self) -> None:
        self.shape, units = None, self.units.get()
        if self.source is None:
            return
        try:
            drawn = self.drawn or drawn_hull(self.source, units, self._given_size())
            if units is None and not drawn.is_scaled:
                longest = np.ptp(drawn.triangles, axis=(0, 1)).max()
                self._show(
                    tr("{} is {:.6g} units long. Choose its unit.").format(self.name, longest)
                )
                return
            shape = self.shape = drawn.shape(units, self.bow.get(), self.up.get())
        except EXPECTED as error:
            if isinstance(error, SizeError):
                self._ask_for_size(True)
            self._show(f"{self.name}: {_in_panel_words(str(error))}", error=True)
            return
        size = tr("{}: {:.4g} m long, {:.4g} m wide, {:.4g} m deep.")
        self._show(
            " ".join([size.format(self.name, shape.length, shape.beam, shape.depth), *shape.notes])
        )

    def _show(self, text: str, error: bool = False) -> None:
        self.size.say(text, error)
        self.start.setEnabled(self.shape is not None)
        self.preview.draw(self._draw if self.shape else None)

    def _draw(self, axes: Any) -> None:
        assert self.shape is not None
        grid = self.shape.grid
        x, y, z = np.moveaxis(grid, -1, 0)
        buttocks = self.shape.beam * np.array([1e-4, 0.1, 0.2, 0.3, 0.4, 0.6])
        axes.contourf(x, z, y, buttocks, cmap="Blues", vmin=-0.3 * self.shape.beam)
        for line in grid[:: len(grid) // 6]:
            axes.plot(line[:, 0], line[:, 1] - 0.6 * self.shape.beam, "C0", linewidth=0.6)
        axes.axhline(self.draft.get() + self.baseline.get(), color="C1", linewidth=1)
        axes.set_aspect("equal", adjustable="datalim")
        axes.set_xlabel(tr("stern  ←  metres  →  bow"), fontsize=8)

    def _evaluate(self) -> None:
        shape, name = (
            self.shape,
            bare_name(self.name) if isinstance(self.source, str) else self.name,
        )
        assert shape is not None
        water = SEA_WATER if settings.get("Water") == "salt" else water_at("fresh", 15)
        draft, speed, baseline = self.draft.get(), self.speed.get(), self.baseline.get()
        kg = self.kg.get()
        choices = {"units": self.units.get(), "bow": self.bow.get(), "up": self.up.get()}
        choices |= {"size": self._given_size(), "kg": kg, "baseline": baseline, **vars(water)}
        how = {option: value for option, value in choices.items() if value is not None}
        source = call("evaluate", self.source, draft, speed, **how)
        self.worker.start(
            lambda progress: prepare(
                [
                    Design(
                        name, Evaluation(shape, draft, speed, water, baseline=baseline), given_kg=kg
                    )
                ],
                progress,
            ),
            lambda prepared: self._add(prepared, source),
        )

    def _add(self, prepared: Any, source: str) -> None:
        (hull,) = insert(prepared, FreeCAD.ActiveDocument)
        echo(f"design = {source}", "cs.add_to_document(design, App.ActiveDocument)")
        design = prepared[0][0]
        lead = tr("It displaces {:.5g} t. Its power appears once the flow has been solved.")
        lead = lead.format(design.evaluation.displacement)
        self.worker.message.say("\n".join([lead, *design.notes]))
        frame([hull], from_the_bow=True)


def _in_panel_words(message: str) -> str:
    """A message names the arguments of `evaluate`, which here are fields."""
    message = re.sub(r"Give (up|bow)= as", lambda found: f"Set {found[1].title()} to", message)
    return re.sub(r", as size=\(.*?\)", "", message)

"""The start from deadweight: the owner's need, its weights, and the trade with length."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...analysis.tables import Table
from ...analysis.water import KNOT
from ...brief.brief import Brief
from ...brief.parts import LIGHTSHIP_GROUPS, KnownWeight
from ...brief.sizing.kinds import KINDS
from ...brief.sizing.sizing import length_trade, need_of, sized_brief
from ...brief.sizing.weights import Weights, weigh
from ...errors import BriefError
from ...reporting.figures import format_number
from ...reporting.loading_charts import draw_length_trade
from .. import settings
from ..widgets.chart_view import ChartView
from ..widgets.fields import Choice, Number, OptionalNumber
from ..widgets.qt import Message, QtCore, QtGui, QtWidgets, button, form_layout, row, tr

_USUAL_DEADWEIGHT = 0.6
"""Of the displacement."""
_PARTS = ("mass", "x", "z")


class SizingForm(QtWidgets.QWidget):
    """`sized` is emitted once the user has changed something and `brief` is a ship for it."""

    sized = QtCore.Signal()

    def __init__(self, other_fields: Callable[[], dict[str, Any]]) -> None:
        super().__init__()
        self.brief: Brief | None = None
        self._other_fields, self._quiet = other_fields, True
        self._trade: Table = {}
        layout = form_layout(self)
        self._add_need(layout)
        self.message = Message("sized")
        layout.addRow(self.message)
        self.cells = self._add_weights(layout)
        self.chart = ChartView(150)
        self.chart.setToolTip(tr("At the same beam and draft. Click a dot to take its length."))
        self.chart.picked.connect(self._take_length)
        layout.addRow(self.chart)
        use = button(tr("Use this ship"), tr("Fill the brief below with it."), self._changed)
        use.setObjectName("use_sized")
        layout.addRow(use)
        for field in (*self.need.values(), self.unit, *self.cells.values()):
            field.changed.connect(lambda *_: self._changed())
        self._quiet = False

    def showEvent(self, event: Any) -> None:
        self._size()

    def put(self, brief: Brief) -> None:
        """Show what a sized brief was sized for, as far as it tells."""
        self._quiet = True
        self.unit.put("deadweight")
        for name, field in self.need.items():
            field.put(getattr(brief, name, None) if field is not self.length else None)
        known = {weight.name: weight for weight in brief.weights}
        for (group, part), cell in self.cells.items():
            cell.put(getattr(known.get(group), part, None))
        self._quiet = False
        if self.isVisible():
            self._size()

    def start_near(self, brief: Brief) -> None:
        """With the type and speed of an unsized `brief`, and a deadweight to suit its size."""
        if brief.vessel_type not in KINDS or self.isVisible():
            return
        tonnes = _USUAL_DEADWEIGHT * brief.volume * brief.fluid.density / 1000
        self._quiet = True
        self.need["vessel_type"].put(brief.vessel_type)
        self.need["speed"].put(brief.speed)
        self.need["deadweight"].put(float(f"{tonnes:.1g}"))
        self._quiet = False

    def _add_need(self, layout: Any) -> None:
        kinds = {kind: tr(kind).capitalize() for kind in KINDS}
        amount, speed = Number("", tr("Cargo, fuel and stores."), 1000), Number("", "", 0.5)
        speed.show_in("kn", KNOT)
        amount.put(50_000)
        speed.put(14.5 * KNOT)
        self.unit = Choice({"deadweight": "t", "teu": "TEU"}, tr("Unit"))
        self.length = OptionalNumber("m", tr("In place of the customary length."), 1)
        limit = tr("Tick it to set a limit.")
        fields: dict[str, tuple[str, Any]] = {
            "vessel_type": (tr("Vessel type"), Choice(kinds, tr("Sets proportions and weights."))),
            "deadweight": (tr("Deadweight"), amount),
            "speed": (tr("Service speed"), speed),
            "max_length": (tr("Greatest length"), OptionalNumber("m", limit, 1)),
            "max_beam": (tr("Greatest beam"), OptionalNumber("m", limit)),
            "max_draft": (tr("Greatest draft"), OptionalNumber("m", limit)),
            "length": (tr("Chosen length"), self.length),
        }
        for name, (label, field) in fields.items():
            field.setObjectName(f"need_{name}")
            layout.addRow(label, row(field, self.unit, stretched=0) if field is amount else field)
        self.need: dict[str, Any] = {name: field for name, (_, field) in fields.items()}

    def _add_weights(self, layout: Any) -> dict[tuple[str, str], OptionalNumber]:
        grid, cells = QtWidgets.QGridLayout(), {}
        grid.setSpacing(2)
        tip = tr("An estimate. Tick it to give your own.")
        for column, heading in enumerate((tr("Mass"), tr("Forward"), tr("Height")), 1):
            grid.addWidget(QtWidgets.QLabel(heading), 0, column)
            grid.setColumnStretch(column, 5 if column == 1 else 4)
        self._labels = {
            group: QtWidgets.QLabel(tr(group).capitalize()) for group in LIGHTSHIP_GROUPS
        }
        for line, (group, label) in enumerate(self._labels.items(), 1):
            grid.addWidget(label, line, 0)
            for column, part in enumerate(_PARTS, 1):
                cell = cells[group, part] = OptionalNumber("t" if part == "mass" else "m", tip)
                cell.setObjectName(f"{group}_{part}")
                cell.number.setButtonSymbols(QtWidgets.QAbstractSpinBox.NoButtons)
                _keep_legible(cell.number)
                grid.addWidget(cell, line, column)
        layout.addRow(grid)
        return cells

    def _take_length(self, index: int) -> None:
        self._quiet = True
        self.length.put(round(self._trade["Length (m)"][index], 1))
        self._quiet = False
        self._changed()

    def _changed(self) -> None:
        if not self._quiet:
            self._size()
            self.sized.emit()

    def _size(self) -> None:
        values = {name: field.get() for name, field in self.need.items()}
        groups = LIGHTSHIP_GROUPS if KINDS[values["vessel_type"]].weights else ("lightship",)
        for (group, _), cell in self.cells.items():
            for widget in (cell, self._labels[group]):
                widget.setVisible(group in groups)
        length = values.pop("length")
        if self.unit.get() == "teu":
            values["teu"], values["deadweight"] = values["deadweight"], None
        try:
            parts = {g: [self.cells[g, part].get() for part in _PARTS] for g in groups}
            known = [KnownWeight(g, *given) for g, given in parts.items() if given != [None] * 3]
            need, fields = need_of(**values, weights=known, **self._other_fields())
            brief = self.brief = sized_brief(need, fields, length)
            self._trade = length_trade(need, brief)
        except BriefError as error:
            self.brief = None
            self.message.say(f"{self._label(error.field)}: {error.advice}", error=True)
            self.chart.draw(None)
            return
        self._show(brief, weigh(brief))
        self.chart.draw(lambda axes: draw_length_trade(axes, self._trade, brief.length))

    def _label(self, name: str) -> str:
        label = name in self.need and self.layout().labelForField(self.need[name])
        return str(label.text()) if label else name.replace("_", " ").capitalize()

    def _show(self, brief: Brief, weights: Weights) -> None:
        """Unticked fields show their estimates, so that ticking one starts from there."""
        estimates = {self.length: brief.length}
        estimates |= {self.need[f"max_{n}"]: getattr(brief, n) for n in ("length", "beam", "draft")}
        for group in (group for group in weights.rows if group.name in LIGHTSHIP_GROUPS):
            estimates[self.cells[group.name, "mass"]] = float(f"{group.mass:.4g}")
            estimates |= {self.cells[group.name, p]: round(getattr(group, p), 1) for p in "xz"}
        self._quiet = True
        for field, value in estimates.items():
            if field.get() is None:
                field.number.put(value)
        self._quiet = False
        unit, factor = settings.shown_unit("m")
        size = " × ".join(
            f"{value / factor:.4g}" for value in (brief.length, brief.beam, brief.draft)
        )
        lines = [
            tr("{} {}, displacing {} t.").format(size, unit, format_number(weights.displacement))
        ]
        if watts := weights.installed_power:
            power = format_number(float(f"{watts / 1e3:.2g}"), 2)
            lines.append(tr("Roughly {} kW. Unticked weights are estimates.").format(power))
        self.message.say(" ".join([*lines, *weights.notes]))


def _keep_legible(field: Any) -> None:
    """An estimate cannot be typed over until it is ticked, but it is there to be read."""
    palette, roles = field.palette(), QtGui.QPalette
    palette.setColor(roles.Disabled, roles.Text, palette.color(roles.Active, roles.Text))
    field.setPalette(palette)

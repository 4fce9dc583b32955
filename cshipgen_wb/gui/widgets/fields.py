"""Input widgets. Each has `get` and `put` for its value, in SI units, and a `changed` signal."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from .. import settings
from .qt import Qt, QtCore, QtWidgets, button, row, tr


class _Steady:
    """Scrolling a long form must not change the values that pass under the pointer."""

    def wheelEvent(self: Any, event: Any) -> None:
        event.ignore()


class Number(_Steady, QtWidgets.QDoubleSpinBox):
    """It takes any number, so that a wrong one gets a reason and not a silent limit."""

    changed = QtCore.Signal()

    def __init__(self, unit: str, tip: str = "", step: float = 1.0) -> None:
        QtWidgets.QDoubleSpinBox.__init__(self)
        self.setToolTip(tip)
        self.setDecimals(4)
        self.setRange(-1e12, 1e12)
        self.setSingleStep(step)
        self.setSizePolicy(QtWidgets.QSizePolicy.Ignored, QtWidgets.QSizePolicy.Fixed)
        self._exact, self.factor = 0.0, 1.0
        self.show_in(*settings.shown_unit(unit))
        self.valueChanged.connect(self._typed)

    def show_in(self, suffix: str, factor: float) -> None:
        self.factor = factor
        self.setSuffix(f" {suffix}" if suffix else "")
        self.put(self._exact)

    def get(self) -> float:
        return self._exact

    def put(self, value: float) -> None:
        self._exact = float(value)
        self.blockSignals(True)
        self.setValue(float(f"{value / self.factor:.6g}"))
        self.blockSignals(False)
        self.changed.emit()

    def validate(self, text: str, position: int) -> Any:
        """Either mark is decimal. Qt would drop the one that the locale groups by, and read 69."""
        point = self.locale().decimalPoint()
        return super().validate(text.replace(",", point).replace(".", point), position)

    def textFromValue(self, value: float) -> str:
        locale = self.locale()
        locale.setNumberOptions(QtCore.QLocale.OmitGroupSeparator)
        return str(locale.toString(float(value), "f", 4).rstrip("0").rstrip(locale.decimalPoint()))

    def _typed(self, value: float) -> None:
        self._exact = value * self.factor
        self.changed.emit()


class Whole(_Steady, QtWidgets.QSpinBox):
    def __init__(self, least: int, greatest: int, tip: str) -> None:
        QtWidgets.QSpinBox.__init__(self, minimum=least, maximum=greatest, toolTip=tip)
        self.setSizePolicy(QtWidgets.QSizePolicy.Ignored, QtWidgets.QSizePolicy.Fixed)
        self.changed, self.get, self.put = self.valueChanged, self.value, self.setValue


class Text(QtWidgets.QLineEdit):
    def __init__(self, tip: str) -> None:
        super().__init__(toolTip=tip)
        self.changed, self.get, self.put = self.textChanged, self.text, self.setText


class Flag(QtWidgets.QCheckBox):
    def __init__(self, text: str, tip: str) -> None:
        super().__init__(text, toolTip=tip)
        self.changed, self.get = self.toggled, self.isChecked

    def put(self, value: object) -> None:
        self.setChecked(bool(value))


class Choice(_Steady, QtWidgets.QComboBox):
    def __init__(self, options: dict[Any, str], tip: str) -> None:
        QtWidgets.QComboBox.__init__(self, toolTip=tip)
        self.values = list(options)
        self.addItems(list(options.values()))
        self.setSizeAdjustPolicy(QtWidgets.QComboBox.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)
        self.changed = self.currentIndexChanged

    def get(self) -> Any:
        return self.values[self.currentIndex()]

    def put(self, value: Any) -> None:
        self.setCurrentIndex(self.values.index(value) if value in self.values else 0)


class OptionalNumber(QtWidgets.QWidget):
    """None until it is ticked."""

    changed = QtCore.Signal()

    def __init__(self, unit: str, tip: str, step: float = 0.1) -> None:
        super().__init__(toolTip=tip)
        self.tick, self.number = Flag("", tip), Number(unit, tip, step)
        self.number.setEnabled(False)
        _fill(self, row(self.tick, self.number, stretched=1))
        self.tick.toggled.connect(self.number.setEnabled)
        for part in (self.tick, self.number):
            part.changed.connect(lambda *_: self.changed.emit())

    def get(self) -> float | None:
        return self.number.get() if self.tick.get() else None

    def put(self, value: float | None) -> None:
        if value is not None:
            self.number.put(value)
        self.tick.put(value is not None)


class Rows(QtWidgets.QWidget):
    """A table with a row of fields for each item."""

    changed = QtCore.Signal()

    def __init__(
        self, columns: dict[str, Callable[[], Any]], new_row: Callable[[], Sequence[Any]], tip: str
    ) -> None:
        super().__init__(toolTip=tip)
        self._makers = list(columns.values())
        self.table = QtWidgets.QTableWidget(0, len(columns), visible=False, maximumHeight=130)
        self.table.setHorizontalHeaderLabels(list(columns))
        self.table.horizontalHeader().setDefaultSectionSize(84)
        self.table.setEditTriggers(QtWidgets.QAbstractItemView.NoEditTriggers)
        add = button(tr("Add"), tip, lambda: self.put([*self.get(), new_row()]))
        remove = button(tr("Remove"), tr("Remove the picked row, or the last."), self._remove)
        _fill(self, self.table, row(add, remove))

    def get(self) -> list[list[Any]]:
        columns, rows = range(self.table.columnCount()), range(self.table.rowCount())
        return [[self.table.cellWidget(r, c).get() for c in columns] for r in rows]

    def put(self, rows: Sequence[Sequence[Any]]) -> None:
        self.table.setRowCount(0)
        self.table.setRowCount(len(rows))
        for index, values in enumerate(rows):
            for column, (make, value) in enumerate(zip(self._makers, values)):
                cell = make()
                cell.put(value)
                cell.changed.connect(lambda *_: self.changed.emit())
                self.table.setCellWidget(index, column, cell)
        self.table.setVisible(bool(rows))
        self.changed.emit()

    def _remove(self) -> None:
        if rows := self.get():
            del rows[self.table.currentRow()]
            self.put(rows)


def fold(title: str, content: Any) -> Any:
    """`content`, hidden behind a heading until that is clicked."""
    holder = QtWidgets.QWidget()
    holder.heading = heading = QtWidgets.QToolButton(text=title, checkable=True, autoRaise=True)
    heading.setToolButtonStyle(Qt.ToolButtonTextBesideIcon)

    def toggle(opened: bool) -> None:
        heading.setArrowType(Qt.DownArrow if opened else Qt.RightArrow)
        content.setVisible(opened)

    heading.toggled.connect(toggle)
    _fill(holder, heading, content)
    toggle(False)
    return holder


def _fill(holder: Any, *widgets: Any) -> None:
    layout = QtWidgets.QVBoxLayout(holder)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(2)
    for widget in widgets:
        layout.addWidget(widget)

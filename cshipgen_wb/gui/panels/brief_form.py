"""The form for a brief, which shows what is wrong beside the field as one types."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from ...analysis.water import KNOT
from ...brief.brief import ITEMS, Brief, completed
from ...brief.particulars import RANGED, REQUIRED
from ...brief.parts import Assumed
from ...brief.presets import EXAMPLES, PAPER_CASES
from ...brief.sizing.weights import is_weighed, weigh
from ...brief.vessel_types import customary_requirements
from ...errors import BriefError
from ...networks.coverage import unusual_proportions
from .. import settings
from ..widgets.fields import Choice, Number, Rows, Text, fold
from ..widgets.qt import Message, QtCore, QtWidgets, form_layout, row, tr
from .requirement_fields import COLUMNS, requirement_fields, vessel_type_field
from .sizing_form import SizingForm

_APART_FROM_SIZE = ("name", "water", "temperature", "propulsive_efficiency", "fuel_consumption")


class BriefForm(QtWidgets.QWidget):
    """`brief` is the brief as typed, or None while a field is wrong."""

    changed = QtCore.Signal()

    def __init__(self, start: Brief) -> None:
        super().__init__()
        self.brief: Brief | None = None
        self.fields: dict[str, Any] = {}
        self.errors: dict[str, Message] = {}
        self._filling, self._density = False, start.fluid.density
        self._customary: dict[str, Any] = {}
        layout = form_layout(self)

        presets: dict[Brief | None, str] = {None: tr("Choose an example…")}
        presets |= {example: tr(example.name) for example in EXAMPLES}
        presets |= {case: tr("The paper's {}").format(case.name) for case in PAPER_CASES}
        self.preset = Choice(presets, tr("Fill the form with a brief to start from."))
        self.preset.setMaxVisibleItems(len(presets))
        self.preset.setObjectName("preset")
        self.preset.changed.connect(lambda *_: self._take_preset())
        self.volume_unit = Choice(
            {"volume": settings.shown_unit("m³")[0], "tonnes": "t"}, tr("Unit")
        )
        self.speed_unit = Choice({"kn": "kn", "m/s": "m/s"}, tr("Unit"))
        self.sizing = SizingForm(self._kept_in_sizing)
        self.sizing.sized.connect(self._take_sized)
        self.from_deadweight = fold(tr("From deadweight"), self.sizing)
        self.from_deadweight.heading.setObjectName("from_deadweight")
        layout.addRow(self.from_deadweight)
        layout.addRow(tr("Example"), self.preset)
        self._add(layout, "name", tr("Name"), Text(tr("For the hulls and the report.")))
        for name, label, tip in (
            ("length", tr("Length"), tr("Over everything, bulbs included.")),
            ("beam", tr("Beam"), tr("The greatest breadth.")),
            ("draft", tr("Draft"), tr("From the lowest point to the waterline.")),
            ("depth", tr("Depth"), tr("From the lowest point to the deck.")),
        ):
            self._add(layout, name, label, Number("m", tip, 1 if name == "length" else 0.1))
        self._add(
            layout,
            "volume",
            tr("Displacement"),
            Number("", tr("At the draft."), 10),
            self.volume_unit,
        )
        self._add(
            layout, "speed", tr("Speed"), Number("", tr("The design speed."), 0.5), self.speed_unit
        )
        self.vessel_type = vessel_type_field()
        self.vessel_type.setObjectName("vessel_type")
        layout.addRow(tr("Vessel type"), self.vessel_type)
        self.summary = Message("summary")
        layout.addRow(self.summary)

        more = QtWidgets.QWidget()
        more_layout = form_layout(more)
        for name, (label, field) in requirement_fields(lambda n: self.fields[n].get()).items():
            self._add(more_layout, name, label, field)
        self.more = fold(tr("More requirements"), more)
        layout.addRow(self.more)

        for unit, key in ((self.volume_unit, "VolumeUnit"), (self.speed_unit, "SpeedUnit")):
            unit.put(settings.get(key))
            unit.changed.connect(lambda *_: self._change_units())
        self.vessel_type.changed.connect(lambda *_: self._follow_type(afresh=True))
        self.put(start)

    @property
    def brief_with_type(self) -> Brief | None:
        """The same brief by its vessel type, unless a customary value has been taken away."""
        kind = self.vessel_type.get()
        if not (self.brief and kind):
            return self.brief
        blanks: dict[str, Any] = dict.fromkeys(self._customary)
        short = replace(self.brief, is_complete=False, **blanks)
        whole = replace(completed(short), imo_intact=self.brief.imo_intact)
        return short if whole == self.brief else self.brief

    def put(self, brief: Brief) -> None:
        self._fill(brief)
        if is_weighed(brief):
            self.sizing.put(brief)
        else:
            self.sizing.start_near(brief)

    def _kept_in_sizing(self) -> dict[str, Any]:
        """What has been typed that does not follow from the size."""
        kept = {name: self.fields[name].get() for name in _APART_FROM_SIZE}
        if kept["name"] in [example.name for example in (*EXAMPLES, *PAPER_CASES)]:
            kept["name"] = ""
        return kept | {name: self._items(name) for name in ("boxes", "profile")}

    def _take_sized(self) -> None:
        if self.sizing.brief:
            self._fill(self.sizing.brief)

    def _items(self, name: str) -> list[Any]:
        return [ITEMS[name](**dict(zip(COLUMNS[name], row))) for row in self.fields[name].get()]

    def _fill(self, brief: Brief) -> None:
        values: dict[str, Any] = {name: getattr(brief, name, None) for name in self.fields}
        for name in RANGED:
            values[name], greatest = brief.limits(name)
            values[f"{name}_limit"] = greatest if greatest > values[name] else None
        for name, keys in COLUMNS.items():
            values[name] = [[getattr(item, key) for key in keys] for item in values[name]]
        values = {name: None if isinstance(v, Assumed) else v for name, v in values.items()}
        with self._quietly():
            self._density, self._customary = brief.fluid.density, {}
            self.vessel_type.put(brief.vessel_type)
            self._show_units()
            for name, value in values.items():
                self.fields[name].put(value)
            if brief.vessel_type and not brief.is_complete:
                customary = _customary(brief.vessel_type, brief)
                self._customary = {name: None for name in customary if values[name] is None}
        self._check()

    def _take_preset(self) -> None:
        if not self._filling and (preset := self.preset.get()):
            self.put(preset)

    def _change_units(self) -> None:
        settings.put("VolumeUnit", self.volume_unit.get())
        settings.put("SpeedUnit", self.speed_unit.get())
        self._show_units()

    def _add(self, layout: Any, name: str, label: str, field: Any, unit: Any = None) -> None:
        self.fields[name], self.errors[name] = field, Message(f"{name}_error")
        field.setObjectName(name)
        field.changed.connect(lambda *_: self._check())
        if isinstance(field, Rows):
            layout.addRow(QtWidgets.QLabel(label))
            layout.addRow(field)
        else:
            layout.addRow(label, row(field, unit, stretched=0) if unit else field)
        layout.addRow(self.errors[name])

    @contextmanager
    def _quietly(self) -> Iterator[None]:
        self._filling, before = True, self._filling
        try:
            yield
        finally:
            self._filling = before

    def _show_units(self) -> None:
        tonnes = self.volume_unit.get() == "tonnes"
        self.fields["volume"].show_in(
            "", 1000 / self._density if tonnes else settings.shown_unit("m³")[1]
        )
        self.fields["speed"].show_in("", KNOT if self.speed_unit.get() == "kn" else 1.0)

    def _read(self, names: Any) -> Brief:
        values = {name: self.fields[name].get() for name in names if not name.endswith("_limit")}
        for name in RANGED:
            if (greatest := self.fields[f"{name}_limit"].get()) is not None:
                values[name] = values[name], greatest
        for name in COLUMNS.keys() & values:
            values[name] = self._items(name)
        kind = self.vessel_type.get()
        return Brief(**values, vessel_type=kind, is_complete=kind is not None)

    def _follow_type(self, afresh: bool = False) -> None:
        """Customary values follow the main dimensions, until the user changes them."""
        if afresh and self._filling:
            return
        try:
            size = self._read(REQUIRED)
        except BriefError:
            return
        kind = self.vessel_type.get()
        values = _customary(kind, size) if kind else dict.fromkeys(self._customary)
        untouched = [n for n, old in self._customary.items() if self.fields[n].get() == old]
        self._customary = {n: values[n] for n in (values if afresh and kind else untouched)}
        with self._quietly():
            for name, value in self._customary.items():
                self.fields[name].put(value)
        if afresh:
            self._check()

    def _check(self) -> None:
        if self._filling:
            return
        self._follow_type()
        for message in self.errors.values():
            message.say("")
        try:
            self.brief = self._with_its_water(self._read(self.fields))
        except BriefError as error:
            self.brief = None
            self.errors[error.field].say(error.advice[0].upper() + error.advice[1:], error=True)
            if error.field not in REQUIRED:
                self.more.heading.setChecked(True)
            self.summary.say("")
        else:
            figures = tr("Block coefficient {:.3f}, Froude number {:.3f}")
            lines = [figures.format(self.brief.block_coefficient, self.brief.froude_number)]
            lines += weigh(self.brief).notes if is_weighed(self.brief) else ()
            self.summary.say("\n".join(lines + unusual_proportions(self.brief, "ship")))
        with self._quietly():
            self.preset.put(self.brief_with_type)
        self.changed.emit()

    def _with_its_water(self, brief: Brief) -> Brief:
        """Tonnes that were typed stay those tonnes in other water."""
        density, before = brief.fluid.density, self._density
        if density != before and self.volume_unit.get() == "tonnes":
            brief = replace(brief, volume=brief.volume * before / density)
        with self._quietly():
            self._density = density
            if density != before:
                self.fields["volume"].put(brief.volume)
                self._show_units()
        return brief


def _customary(vessel_type: str, size: Brief) -> dict[str, Any]:
    """The type's variant of the IMO criteria applies, but only the user makes them a must."""
    return customary_requirements(vessel_type, size) | {"imo_intact": None}

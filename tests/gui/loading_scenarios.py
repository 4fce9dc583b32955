"""From deadweight to loading conditions and an engine, in the window."""

import FreeCAD
import FreeCADGui
from hands import click, command, find, hulls, mouse, screenshot, type_into, wait

import cshipgen_wb as cs
from cshipgen_wb.gui.panels.loading_panel import LoadingPanel
from cshipgen_wb.gui.panels.powering_panel import PoweringPanel
from cshipgen_wb.gui.view.camera import frame
from cshipgen_wb.gui.widgets.qt import QtWidgets


def deadweight():
    brief = _size()
    designs = cs.generate(brief, 1, effort="quick", objective="thin_ship")
    (hull,) = cs.add_to_document(designs, FreeCAD.ActiveDocument)
    frame([hull], from_the_bow=True)
    _load(hull)
    _power(hull)
    assert hulls() == [hull]
    assert not [owner.Name for owner in hull.Document.Objects if "Invalid" in owner.State]


def _tick(name, text):
    field = find(name)
    field.tick.setChecked(True)
    type_into(field.number, text)


def _size():
    command("Generate")
    click(find("from_deadweight"))
    sizing = find("sized").parent()
    assert find("need_vessel_type").get() == "general cargo"
    assert find("need_deadweight").get() == 3000 and find("need_speed").text().startswith("11.5")
    find("need_vessel_type").put("tanker")
    type_into(find("need_speed"), "14.5")
    type_into(find("need_deadweight"), "200000")
    _tick("need_max_beam", "32.26")
    assert "deadweight that would fit" in find("sized").text() and sizing.brief is None
    type_into(find("need_deadweight"), "30000")
    usual = find("length").get()
    assert find("deadweight").get() == 30_000 and find("vessel_type").get() == "tanker"
    _tick("steel_mass", "7500")
    assert find("length").get() > usual and find("weights").get() == [["steel", 7500, None, None]]
    screenshot("from deadweight")
    mouse(sizing.chart, "press", *sizing.chart.places[max(sizing.chart.places)])
    assert find("length").get() > 1.1 * usual and "balance" not in find("summary").text()
    find("need_length").tick.setChecked(False)
    brief = find("summary").parent().brief
    assert abs(cs.weights(brief).deadweight - 30_000) < 1 and cs.weights(brief).steel.mass == 7500
    FreeCADGui.Control.closeDialog()
    return brief


def _load(hull):
    loaded, _ = (owner for owner in hull.Document.Objects if hasattr(owner, "Verdict"))
    panel, undos = LoadingPanel(loaded), hull.Document.UndoCount
    FreeCADGui.Control.showDialog(panel)
    wait(find("verdict").isVisible)
    assert find("verdict").text() == "It meets the criteria."
    screenshot("loaded")
    assert panel.tables.get("Loaded") == cs.loadings(hull)[0]

    click(find("copy_condition"))
    mass = find("loading_weights").table.cellWidget(0, 1)
    type_into(mass, "90000")
    wait(lambda: "sinks" in find("verdict").text(), limit=20)
    assert not find("loading_figures").text()
    type_into(mass, "7000")
    panel.tables.setCurrentIndex(1)
    type_into(find("loading_boxes").table.cellWidget(2, 1), "70")
    wait(lambda: panel.result and panel.result.heel > 1, limit=20)
    for view in ("kg", "gz"):
        panel.view.put(view)
        screenshot(f"listing {view}")
    assert panel.accept() and hull.Document.UndoCount == undos + 2
    assert cs.stability(hull, "Loaded 2").heel == panel.result.heel
    assert hull.Document.getObjectsByLabel("Stability")[0].get("G4") > 1


def _power(hull):
    panel = PoweringPanel(hull)
    FreeCADGui.Control.showDialog(panel)
    wait(lambda: panel.result)
    assert panel.result.method == "panel" and panel.result.screws == 1
    _tick("powering_engine", "6000")
    assert "kn in service" in find("powering_message").text()
    screenshot("powering")
    _tick("powering_diameter", "1.5")
    assert "cavitate" in find("powering_message").text()
    assert not panel.form.findChild(QtWidgets.QLabel, "powering_figures").text()
    panel.reject()

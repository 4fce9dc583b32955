"""Editing, evaluating and solving a hull in the window, one function a scenario."""

import FreeCAD
import FreeCADGui
import numpy as np
from hands import (
    DATA,
    OUT,
    click,
    command,
    find,
    hulls,
    make,
    mouse,
    open_panel,
    press,
    screenshot,
    type_into,
    viewport,
    wait,
)

import cshipgen_wb as cs
from cshipgen_wb.gui.view.camera import frame
from cshipgen_wb.gui.widgets.qt import Qt, QtWidgets


def edit():
    document = FreeCAD.newDocument()
    design = cs.load_design(DATA / "design-v1.json")
    hull, other = cs.add_to_document([design, design], document)
    view = FreeCADGui.ActiveDocument.ActiveView
    view.setCameraOrientation((0.62, 0.26, 0.29, 0.68))
    assert hull.ViewObject.doubleClicked()
    wait(settle=1)
    panel = open_panel("EditPanel")

    def figures():
        return hull.DisplacedVolume.Value, hull.ThinShip.Value

    before, undos = figures(), document.UndoCount
    poles = panel.view.poles
    wanted = (0.3 * design.brief.length, -0.3 * design.brief.beam, 0.6 * design.brief.draft)
    pole = np.unravel_index(np.linalg.norm(poles - wanted, axis=-1).argmin(), poles.shape[:2])
    start, end = (
        panel.view.on_screen(np.add(poles[pole], (0, -out, 0)))
        * (1, -1)
        / viewport().devicePixelRatioF()
        + (0, viewport().height())
        for out in (0, 0.06 * design.brief.beam)
    )
    for action in ("hover", "press", "release"):
        mouse(viewport(), action, *start)
    mouse(viewport(), "hover", *end)
    wait(settle=0.6)
    assert panel.current == pole and panel.figures["displacement"][1].text() == "0"

    mouse(viewport(), "hover", *start)
    mouse(viewport(), "press", *start)
    for place in np.linspace(start, end, 5):
        mouse(viewport(), "drag", *place)
    # As when a flow that was solved in the background arrives.
    document.recompute()
    wait()
    assert panel.figures["displacement"][1].text().startswith("+"), panel.message.text()
    assert figures() == before
    screenshot("dragging")
    mouse(viewport(), "release", *end)
    after = figures()
    assert after[0] > before[0] * 1.001 and after[1] != before[1]
    assert document.UndoCount == undos + 1 and hull.Shape.isValid()
    column = next(c for c in "BCDEFG" if document.Comparison.get(f"{c}1").startswith("Thin-ship"))
    assert abs(document.Comparison.get(f"{column}2") - after[1] / 1e6) < 1e-6

    document.undo()
    wait()
    assert figures() == before and panel.figures["displacement"][1].text() == "0"
    document.redo()
    wait()
    assert figures() == after

    type_into(panel.coordinates[1], "-5")
    assert "cross the centreline" in panel.message.text() and figures() == after
    panel.comb.put(2)
    panel.curvature.put(True)
    screenshot("fairing")
    panel.accept()
    wait()
    assert other.ViewObject.SwitchNode.whichChild.getValue() >= 0

    hull.ViewObject.doubleClicked()
    wait()
    panel = open_panel("EditPanel")
    panel.scope.put("column")
    panel.pick(*pole, add=False)
    next(b for b in panel.form.findChildren(QtWidgets.QPushButton) if b.text() == "+").click()
    assert figures()[0] > after[0]
    click(panel.lines[0])
    panel.reject()
    wait()
    assert figures() == after

    wait(lambda: hull.EffectivePower > 0)
    document.saveAs(str(OUT / "edited.FCStd"))
    FreeCAD.closeDocument(document.Name)
    document = FreeCAD.openDocument(str(OUT / "edited.FCStd"))
    hull = hulls(document)[0]
    assert abs(cs.evaluate(hull).hydrostatics.volume * 1e9 / after[0] - 1) < 1e-9
    assert hull.ViewObject.isVisible()

    FreeCADGui.Selection.addSelection(hull)
    command("Vary")
    find("count").put(2)
    find("objective").put("thin_ship")
    make()
    assert len(hulls(document)) == 4
    screenshot("variations")

    sheet, name = document.Comparison, hull.Name
    document.removeObject(name)
    document.recompute()
    assert sheet.get("A2") == hulls(document)[0].Label and document.getObject("Lines") is None
    assert all(item.isValid() for item in document.Objects)


def evaluate():
    design = cs.load_design(DATA / "design-v1.json")
    cs.export(design, OUT / "hull.stl")
    command("Evaluate")
    panel = open_panel("EvaluatePanel")
    panel.load(str(OUT / "hull.stl"))
    assert "Choose its unit" in panel.size.text() and not panel.start.isEnabled()
    panel.units.put("mm")
    type_into(panel.draft, f"{design.brief.draft:g}")
    type_into(panel.speed, "10")
    click(panel.start)
    wait(lambda: not panel.worker.busy)
    (hull,) = hulls()
    assert abs(hull.DisplacedVolume.Value / 1e9 / design.brief.volume - 1) < 0.002
    wait(lambda: hull.PowerMethod == "panel")
    assert abs(hull.Document.Comparison.get("B2") - hull.Panel.Value / 1e6 * 10 * 0.514444) < 0.01
    screenshot("evaluate")

    section = {z: 1 - max(1 - z / 2, 0) ** 2 for z in (0, 0.25, 0.5, 1, 1.5, 2, 3)}
    rows = [["Station", *(f"WL {z} m" for z in section)]]
    rows += [[n, *(0.12 * n * (10 - n) * y for y in section.values())] for n in range(11)]
    (OUT / "offsets.csv").write_text("\n".join(",".join(map(str, row)) for row in rows))
    panel.load(str(OUT / "offsets.csv"))
    assert "numbered" in panel.size.text() and not panel.start.isEnabled()
    type_into(panel.table_size["Length"], "30")
    panel.table_size["Length"].editingFinished.emit()
    panel.up.put("+y")
    assert "Set Up to" in panel.size.text()
    panel.up.put(None)
    type_into(panel.draft, "2")
    panel.kg.put(1.25)
    click(panel.start)
    wait(lambda: not panel.worker.busy)
    lofted = cs.evaluate(hulls()[-1])
    assert abs(lofted.hydrostatics.volume / 160 - 1) < 0.005 and lofted.kg == 1.25
    screenshot("evaluate-table")
    panel.reject()

    from cshipgen_wb.gui.panels.preferences import PreferencesPage

    page = PreferencesPage()
    page.loadSettings()
    page.choices["Units"].put("imperial")
    page.saveSettings()
    command("Generate")
    assert find("length").text() == "288.714 ft" and find("length").get() == 88
    press(find("length"), Qt.Key_Up)
    assert abs(find("length").get() - 88.3048) < 1e-4


def flow():
    document = FreeCAD.newDocument()
    (hull,) = cs.add_to_document(cs.load_design(DATA / "design-v1.json"), document)
    FreeCADGui.Selection.addSelection(hull)
    command("Flow")
    wait(lambda: document.getObject("Flow"))
    assert hull.Panel.Value > hull.Friction.Value and hull.PowerMethod == "panel"
    drawn = document.Flow.ViewObject.Proxy.root
    assert drawn.getNumChildren() == 1
    FreeCADGui.Selection.clearSelection()
    frame([hull], from_the_bow=True)
    screenshot("flow")

    cs.move_poles(hull, [(8, 9)], (0, 0.1, 0))
    assert drawn.getNumChildren() == 0 and cs.evaluate(hull).resistance.panel is None
    undos = document.UndoCount
    assert hull.EffectivePower == 0
    assert wait(lambda: hull.EffectivePower > 0) > 30, "the window stood still"
    assert document.UndoCount == undos and hull.PowerMethod == "panel"
    document.undo()
    document.saveAs(str(OUT / "flow.FCStd"))
    FreeCAD.closeDocument(document.Name)
    document = FreeCAD.openDocument(str(OUT / "flow.FCStd"))
    assert document.Flow.ViewObject.Proxy.root.getNumChildren() == 1

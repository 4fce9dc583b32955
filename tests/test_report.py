"""Pictures, the lines plan and the report."""

import html
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from conftest import DATA, box_triangles
from usual_ships import usual_ship

import cshipgen_wb as cs
from cshipgen_wb.analysis.evaluation import Evaluation
from cshipgen_wb.analysis.water import KNOT
from cshipgen_wb.brief.presets import EXAMPLES
from cshipgen_wb.brief.vessel_types import VESSEL_TYPES
from cshipgen_wb.geometry.mesh.mesh_hull import MeshHull
from cshipgen_wb.reporting.figures import FIGURES
from cshipgen_wb.reporting.lines_plan import LinesPlan
from cshipgen_wb.reporting.lines_sheet import A1, A4, lines_sheet
from cshipgen_wb.reporting.raster import nearest_fragments
from cshipgen_wb.reporting.shading import FROM_ASTERN, Viewpoint, shaded_picture


@pytest.fixture(scope="module")
def coaster():
    return usual_ship("Coaster")


@pytest.fixture(scope="module")
def barge():
    return cs.Design("Barge", Evaluation(MeshHull(box_triangles(40, 10, 4)), 1, 3))


def pages_of(designs, folder, **options):
    cs.write_report(designs, folder / "report.html", **options)
    pages = (folder / "report.html").read_text("utf-8").split("</section>")[:-1]
    return [html.unescape(re.sub(r"(<[^>]*>)+", "|", page)) for page in pages]


def test_each_pixel_sees_the_nearest_triangle():
    corners = np.random.default_rng(0).uniform(0, 39, (30, 3, 3))
    found = nearest_fragments(corners, 40, 40)
    pixels = np.array([*np.indices((40, 40))[::-1].reshape(2, -1), np.ones(1600)])
    weights = np.linalg.inv((corners * (1, 1, 0) + (0, 0, 1)).transpose(0, 2, 1)) @ pixels
    nearness = np.where((weights >= 0).all(axis=1), (weights * corners[..., 2:]).sum(axis=1), -1)
    covered = np.flatnonzero(nearness.max(axis=0) >= 0)
    assert np.array_equal(40 * found.rows + found.columns, covered)
    assert np.array_equal(found.triangles, nearness.argmax(axis=0)[covered])
    assert found.blend(corners)[:, 0] == pytest.approx(found.columns, abs=1e-3)


def test_a_picture_has_the_hulls_proportions_and_its_waterline(barge):
    pixels = shaded_picture(barge, 500, 100, Viewpoint(0, 0)).astype(float)
    cover = pixels[..., 3] / 255
    assert cover[:, 250].sum() / cover[50].sum() == pytest.approx(4 / 40, rel=0.02)
    is_red = pixels[:, 250, 0] > 1.5 * pixels[:, 250, 2]
    assert is_red.sum() / cover[:, 250].sum() == pytest.approx(1 / 4, abs=0.03)


def test_a_ship_is_shown_with_its_propeller(coaster):
    def bronze(design):
        red, green, blue, _ = np.moveaxis(shaded_picture(design, 400, 150, FROM_ASTERN), -1, 0)
        return ((green > 1.5 * blue) & (green > 0.7 * red)).sum()

    assert bronze(coaster) > 30 and bronze(coaster.without_parameters()) == 0


def test_there_is_an_example_of_each_type():
    assert {brief.vessel_type for brief in EXAMPLES} == VESSEL_TYPES.keys() - {"tanker or bulker"}
    assert all(round(brief.speed / KNOT, 6) % 0.5 == 0 for brief in EXAMPLES)


def test_a_box_has_its_diagonals_and_perpendiculars(barge):
    plan = LinesPlan(barge)
    reach = max(line[:, 1].max() for line in plan.diagonal_curves("C"))
    assert reach == pytest.approx(np.hypot(5, 4 - 0.55), rel=1e-3)
    assert FIGURES["lpp"].of(barge) == pytest.approx(40, abs=0.01)


def test_lcb_is_given_from_the_middle_of_each_length(coaster):
    plan = LinesPlan(coaster)
    aft, middle, forward = plan.station_x(np.array([0, 10, 20]))
    rudder = coaster.ship.gear.rudders[0, :, 0]
    assert rudder.min() < aft < rudder.max()
    assert forward == pytest.approx(max(line[:, 0].max() for line in plan.waterline), abs=0.02)
    on_lpp = middle + FIGURES["lcb_on_lpp"].of(coaster) / 100 * (forward - aft)
    assert on_lpp == pytest.approx(FIGURES["lcb"].of(coaster) / 100 * 88, abs=1e-3)


def test_the_lines_plan_is_to_scale_and_labelled(coaster, tmp_path):
    name = "Förde <&> 船"
    cs.export(replace(coaster, name=name), tmp_path / "lines.svg")
    root = ElementTree.parse(tmp_path / "lines.svg").getroot()
    texts = {element.text for element in root}
    assert {name, "Scale 1:125 on A1", "AP", "FP", "DWL", "WL 2", "B 3", "Diagonal B"} <= texts
    assert {str(station) for station in range(21)} | {"LCB on Lpp", "88.00 m"} <= texts
    assert root.get("width") == "841.00mm" and root.get("viewBox") == "0 0 841.00 594.00"
    profile = next(path for path in root if path.get("class") == "OUTLINE").get("d").split("M")[1]
    along = np.array(re.findall(r"([\d.]+),", profile), dtype=float)
    assert np.ptp(along) == pytest.approx(88_000 / 125, abs=0.1)

    cs.export(coaster, tmp_path / "lines.dxf")
    lines = (tmp_path / "lines.dxf").read_text().split("POLYLINE")
    profile = next(line for line in lines if "OUTLINE" in line)
    x, z = np.array(re.findall(r"VERTEX\n8\nOUTLINE\n10\n(\S+)\n20\n(\S+)", profile), float).T
    assert np.ptp(x) == pytest.approx(88_000, abs=3) and z.min() == pytest.approx(0, abs=1)
    assert x.min() == pytest.approx(-44_000 - 1000 * LinesPlan(coaster).perpendiculars.aft, abs=3)


@pytest.mark.parametrize("name", ["Panamax bulker", "Harbour tug", "Cruising yacht", "Sea kayak"])
def test_every_view_stays_on_the_paper(name):
    for paper, one_scale in ((A1, True), (A4, False)):
        drawing = lines_sheet(usual_ship(name), paper, one_scale).drawing
        points = np.vstack([*(p for _, p in drawing.strokes), *(t[1:3] for t in drawing.labels)])
        inside = np.subtract((paper.width, paper.height), 4 * paper.letter)
        assert np.ptp(points, axis=0) == pytest.approx(inside)


def test_the_report_stands_alone_and_keeps_text_as_text(coaster, barge, tmp_path):
    reference = replace(barge, name="<script>$x^$")
    cs.write_report([coaster], tmp_path / "report.html", reference=reference)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "&lt;script&gt;$x^$" in page and "<script" not in page
    assert not re.search(r'(src|href)="(?!#|data:)', page)
    assert f"{coaster.resistance.thin_ship / barge.resistance.thin_ship - 1:+.1%}" in page


def test_a_long_report_has_one_chapter_and_says_each_thing_once(coaster, trawler, tmp_path):
    hulls = [replace(coaster, name=f"Hull {n}", run=trawler.run) for n in range(4)]
    first, *others, last = pages = pages_of(hulls, tmp_path)
    for label in ("Engine to install", "Fuel", "Uncertainty", "Length between perpendiculars"):
        assert label in first
    assert "seed" in last and not any("seed" in page or "Back end" in page for page in pages[:-1])
    text = "".join(pages)
    assert text.count("LINES PLAN") == 4 and text.count(": speed and power") == 1
    assert coaster.notes and all(text.count(note) == 1 for note in coaster.notes)
    volume, power = (FIGURES[k].text(coaster, False) for k in ("displaced_volume", "brake_power"))
    assert f"|Volume|{volume} m³|" in first and f"|5.40|{volume}|" in "".join(others)
    assert f"|Brake power|{power} kW|" in first
    assert re.search(rf"\|11\.50\|([^|]*\|){{5}}{power}\|", "".join(others))


def test_an_improved_hull_is_shown_before_and_after(tmp_path):
    parent = usual_ship("Cruising yacht")
    changed = cs.transform(parent, lcb=cs.particulars(parent)["lcb"] + 1)
    first, second, *_ = pages_of(replace(changed, name="New", parent=parent), tmp_path, solve=True)
    before, after = (each.evaluation.flow.total for each in (parent, changed))
    assert "before and after" in second and "Both wave patterns" in second
    change = after / before - 1
    assert f"{abs(change):.1%} {'more' if change > 0 else 'less'} power" in first
    assert f"{change:+.1%}" in second
    assert "Engine to install" not in first


def test_properties_read_in_a_designers_units(coaster, document):
    (hull,) = cs.add_to_document(coaster, document)
    assert hull.SpeedInKnots == pytest.approx(11.5) and hull.Brief_Speed == "11.50 kn"
    assert re.fullmatch(r"4,\d\d\d t", hull.Figures_Displacement)
    assert hull.Resistance_Friction == f"{coaster.resistance.friction / 1000:.2f} kN"
    shown = [name for name in hull.PropertiesList if "Hidden" not in hull.getEditorMode(name)]
    assert not {"Speed", "Displacement", "BriefSpeed", "Power_EffectivePower"} & set(shown)

    document.openTransaction("Speed")
    hull.SpeedInKnots = 10
    document.recompute()
    document.commitTransaction()
    assert cs.evaluate(hull).evaluation.speed == pytest.approx(10 * KNOT)
    document.undo()
    assert hull.Speed.Value / 1000 == pytest.approx(hull.SpeedInKnots * KNOT) == 11.5 * KNOT
    hull.Speed = "5 m/s"
    assert hull.SpeedInKnots == pytest.approx(5 / KNOT)


def test_a_document_of_version_1_gains_them(freecad, document):
    hull = freecad.openDocument(str(DATA / "document-v1.FCStd")).Hull
    assert hull.Figures_Displacement == f"{hull.Displacement:.1f} t" and hull.Figures_Lpp == ""
    assert hull.SpeedInKnots * KNOT == pytest.approx(hull.Speed.Value / 1000)

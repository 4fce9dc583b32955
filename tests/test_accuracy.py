"""The error that each total carries, and the validation that it comes from."""

import csv
import json
import math
from dataclasses import replace
from types import SimpleNamespace

import pytest
from conftest import ROOT, box_triangles, table

from cshipgen_wb.analysis import accuracy
from cshipgen_wb.analysis.panel import PanelError
from cshipgen_wb.analysis.underway import Underway
from cshipgen_wb.analysis.water import GRAVITY
from cshipgen_wb.geometry.mesh.mesh_hull import MeshHull
from cshipgen_wb.research.validation import format_summary, runs
from cshipgen_wb.research.validation.comparison import compare
from cshipgen_wb.research.validation.page import render_page
from cshipgen_wb.research.validation.tank import fleet_folder, fleet_ship, load_ships

MODELS = json.loads(accuracy.SUMMARY.read_bytes())["ships"]


def at_froude(hull, froude):
    return replace(hull, speed=froude * math.sqrt(GRAVITY * hull.hydrostatics.lwl))


def test_a_boxs_proportions():
    box = Underway(MeshHull(box_triangles(60, 10, 6)), draft=4, speed=3)
    assert list(vars(accuracy.Proportions.of(box)).values()) == pytest.approx([6, 2.5, 1, 1], 0.01)


@pytest.mark.parametrize(
    ("key", "froude", "nearest"),
    [
        ("vlcc_300k", 0.14, "KVLCC2"),
        ("container_121m", 0.24, "KCS"),
        ("yacht40", 0.35, "Delft"),
        ("npl_100a", 0.5, "NPL 3b"),
    ],
)
def test_a_hull_carries_the_errors_of_its_own_kind(benchmarks, key, froude, nearest):
    hull = at_froude(fleet_ship(fleet_folder(benchmarks), key).evaluation(1.0), froude)
    error = accuracy.measured_error(hull, "panel")
    assert error.models[0].startswith(nearest) and not error.far
    model = next(model for model in MODELS if model["name"] == error.models[0])
    closest = min(zip(model["froude"], model["errors"]["panel"]), key=lambda p: abs(p[0] - froude))
    assert error.least <= closest[1] <= error.greatest


def test_the_note_names_each_total_and_admits_that_no_model_is_near():
    barge = Underway(MeshHull(box_triangles(60, 20, 4)), draft=2, speed=3)
    note = accuracy.accuracy_note(barge, {"panel": 1.0, "holtrop": None, "thin_ship": 2.0})
    assert f"panel {accuracy.measured_error(barge, 'panel')}" in note
    assert "thin-ship" in note and "Holtrop" not in note and "may be larger" in note


@pytest.mark.parametrize(
    ("panel", "holtrop", "words"),
    [
        (130, 100, "30% above"),
        (70, 100, "30% below"),
        (124, 100, None),
        (None, 100, None),
        (9, None, None),
    ],
)
def test_a_difference_of_over_a_quarter_is_said(panel, holtrop, words):
    note = accuracy.disagreement_note({"panel": panel, "holtrop": holtrop})
    assert words in note if words else note is None


def test_the_page_and_the_summary_hold_every_tank_point(benchmarks):
    files = [benchmarks / "tank_points.csv", benchmarks / "dtmb5415_ct_insean.csv"]
    count = sum(len(table(path)) for path in [*files, fleet_folder(benchmarks) / "tank.csv"])
    supplied = [ship for ship in load_ships(benchmarks) if ship.counter != "drawn on"]
    assert sum(len(ship.points) for ship in supplied) == count
    assert sum(len(model["froude"]) for model in MODELS) == count


def test_a_counter_that_is_drawn_on_stays_clear_of_the_water_at_rest(benchmarks):
    cut = fleet_ship(fleet_folder(benchmarks), "dsyhs_25")
    before, after = (ship.evaluation(1.0) for ship in (cut, replace(cut, counter="drawn on")))
    assert after.shape.length == pytest.approx(1.16 * before.shape.length, rel=0.005)
    for name in ("volume", "wetted_area"):
        wanted = getattr(before.hydrostatics, name)
        assert getattr(after.hydrostatics, name) == pytest.approx(wanted, rel=0.002)


def test_the_page_has_the_summarys_errors():
    page = (ROOT / "docs" / "validation.md").read_text(encoding="utf-8").replace("−", "-")
    for model in MODELS:
        lines = page.split(f"### {model['name']},")[1].split("\n\n")[1].splitlines()[2:]
        shown = [float(row[3].strip(" %")) / 100 for row in csv.reader(lines, delimiter="|")]
        assert shown == pytest.approx(model["errors"]["panel"], abs=0.0011)


def test_a_validation_reports_refusals_and_resumes(benchmarks, tmp_path, monkeypatch):
    ship = fleet_ship(fleet_folder(benchmarks), "dsyhs_25")
    ship, solved = replace(ship, points=ship.points[:2]), []

    def solver(evaluation, refinement):
        solved.append(refinement)
        if evaluation.speed == ship.points[0].speed:
            raise PanelError("Too slow.")
        figures = dict.fromkeys(["wave", "transom", "sinkage", "trim", "panel_count"], 0)
        return SimpleNamespace(total=(1.08 + 0.02 * refinement) * ship.points[1].total, **figures)

    monkeypatch.setattr(runs, "solve_panels", solver)
    report, again = compare(ship, tmp_path), compare(ship, tmp_path)
    assert solved == [1, 1, 2] and format_summary([again]) == format_summary([report])
    assert json.loads(format_summary([report]))["ships"][0]["errors"]["panel"] == [None, 0.1]
    page = render_page([report], [])
    assert "10.0% (+10.0%); no figure at 1" in page and "Too slow." in page and "+1.8%" in page

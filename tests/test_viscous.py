"""The boundary layer, against closed forms, published values and RANS."""

import base64
import io
import re
from dataclasses import replace

import numpy as np
import pytest
from conftest import box_triangles
from matplotlib.image import imread

import cshipgen_wb as cs
from cshipgen_wb.analysis.panel.viscous import ViscousFlow, viscous_flow
from cshipgen_wb.analysis.panel.viscous.cells import Cells, norm
from cshipgen_wb.analysis.panel.viscous.extrapolation import allowance, extrapolate
from cshipgen_wb.analysis.panel.viscous.losses import DIFFUSION, EDGES, SEPARATION
from cshipgen_wb.analysis.panel.viscous.outer_flow import outer_potential
from cshipgen_wb.analysis.underway import Underway
from cshipgen_wb.analysis.water import Water
from cshipgen_wb.geometry.mesh.mesh_hull import MeshHull
from cshipgen_wb.geometry.net.waterlines import cut_waterlines
from cshipgen_wb.geometry.offsets import FAST, Offsets, crowded_fractions
from cshipgen_wb.geometry.shipd.hull import Hull
from cshipgen_wb.geometry.shipd.random_hulls import random_hulls
from cshipgen_wb.reporting.flow_figure import flow_section
from cshipgen_wb.reporting.flow_key import SEPARATED, YELLOW, Scales, flow_key
from cshipgen_wb.research.form_factors.calibration import RUNS, fit, wet_transom
from cshipgen_wb.research.validation.comparison import check_form_factors

FINE, BLUNT, SHARP, PRAM = (RUNS[name].hull for name in ("fine", "blunt", "sharp", "pram"))


def form_factor(offsets):
    return ViscousFlow(offsets).form_factors[0]


def streamlined_body(slenderness):
    """Of revolution, with a round nose and a pointed tail."""
    x, depths = crowded_fractions(400), np.linspace(1, 0, 120) / (2 * slenderness)
    radii = x * np.sqrt(1 - x)
    y = np.sqrt(np.maximum((radii / radii.max() * depths[0]) ** 2 - depths[:, None] ** 2, 0))[None]
    return Offsets(np.broadcast_to(x, y.shape), y, -depths[None])


def test_the_speed_on_a_spheroid_is_lambs():
    turn, around = np.linspace(0.01, np.pi - 0.01, 41), np.linspace(0, np.pi / 2, 15)[:, None]
    radii = np.sin(turn) / 12
    points = np.broadcast_arrays(np.cos(turn) / 2, radii * np.sin(around), -radii * np.cos(around))
    grids = np.stack(points, axis=-1)[None]
    cells = Cells(grids)
    # The added mass of a 6:1 spheroid along its axis is 0.045 of the water that it displaces.
    exact = 1.045 * np.sqrt(1 - cells.normals[0] ** 2)
    assert np.abs(norm(cells.velocity(outer_potential(grids))) - exact)[..., 2:-2].max() < 0.01


def test_a_thin_plate_has_a_plates_friction():
    x = crowded_fractions(100)
    y = np.tile(0.001 * np.minimum(10 * np.minimum(x, 1 - x), 1), (1, 2, 1))
    plate = Offsets(np.broadcast_to(x, y.shape), y, np.array([[0, 0.2]]))
    # Schoenherr's line gives 2.934e-3 where ITTC-57 gives 3e-3.
    assert form_factor(plate) == pytest.approx(2.934 / 3, rel=0.02)


@pytest.mark.parametrize("slenderness", [5, 7, 10])
def test_a_streamlined_body_has_hoerners_form_factor(slenderness):
    published = 1 + 1.5 * slenderness**-1.5 + 7 * slenderness**-3
    assert form_factor(streamlined_body(slenderness)) == pytest.approx(published, rel=0.04)


def test_the_weights_are_those_that_fit_the_runs():
    assert fit() == pytest.approx((SEPARATION, EDGES, DIFFUSION), rel=0.03)


def test_hulls_left_out_of_the_fit_agree_with_rans(benchmarks):
    checks = check_form_factors(benchmarks)
    assert len(checks) >= 11
    for check in checks:
        assert check.form_factor >= 1.3 if check.rans > 1.35 else abs(check.error) <= 0.07, check


WORSE = {
    "a blunter run": [replace(BLUNT, run=run) for run in (0.6, 0.4, 0.3, 0.2, 0.14, 0.08)],
    "steeper buttocks": [replace(PRAM, run=run) for run in (0.55, 0.4, 0.3, 0.2, 0.1, 0.03)],
    "a sharper bilge": [replace(SHARP, squareness=(3, 10, bow)) for bow in (2, 4, 8, 16, 50)],
    "a blunter shoulder": [
        replace(FINE, bow_hollow=0.5, entrance=entrance) for entrance in (0.4, 0.2, 0.1, 0.05, 0.02)
    ],
}


@pytest.mark.parametrize("hulls", WORSE.values(), ids=WORSE)
def test_each_step_to_a_worse_shape_costs_more(hulls):
    flows = [ViscousFlow(hull.offsets) for hull in hulls]
    factors = np.array([flow.form_factors[0] + wet_transom(flow) for flow in flows])
    assert (np.diff(factors) > 0).all() and factors[-1] > 1.15 * factors[0]


def test_cutting_the_run_off_square_is_no_way_out():
    square = ViscousFlow(replace(BLUNT, run=0.02).offsets)
    assert square.form_factors[0] + wet_transom(square) > 1.5 * form_factor(BLUNT.offsets)


def test_a_skeg_pays_for_a_square_end():
    hull, x = PRAM.offsets, np.linspace(-0.5, 0.5, 801)

    def with_skeg(taper):
        y = np.maximum(hull.half_breadths(x), 0.015 * np.clip((x + 0.45) / taper, 0, 1) * (x < 0))
        return form_factor(Offsets(np.broadcast_to(x, y.shape), y, hull.z))

    assert with_skeg(taper=0.002) > with_skeg(taper=0.12) + 0.1


def test_the_flow_separates_where_the_shape_is_at_fault():
    def places(hull):
        separation = ViscousFlow(hull.offsets).separation
        return separation.grid[separation.at(separation.grid) > SEPARATED]

    assert not len(places(replace(FINE, beam=0.08, draft=0.04)))
    at_stern = places(replace(BLUNT, run=0.22))
    assert len(at_stern) > 10 and at_stern[:, 0].max() < -0.35
    at_bilge = places(SHARP)
    at_bilge = at_bilge[at_bilge[:, 0] > 0]
    assert len(at_bilge) > 10 and at_bilge[:, 2].max() < 0.3 * SHARP.draft


def test_no_random_hull_has_more_drag_than_a_brick():
    for parameters in random_hulls(40, seed=3):
        hull = Hull(parameters)
        flow = ViscousFlow(hull.offsets(0.6 * hull.depth, FAST))
        front = 0.6 * hull.depth * hull.beam
        # A square-ended box has a drag coefficient of 0.8 to 1 on the area of its front.
        assert -0.05 < flow.form_factors[0] - 1 < 0.8 * front / (3e-3 * flow.at_rest.wetted_area[0])


def test_size_and_place_do_not_matter():
    hull = PRAM.offsets
    moved = Offsets(230 * hull.x + 17, 230 * hull.y, 230 * hull.z - 3)
    assert form_factor(moved) == pytest.approx(form_factor(hull), abs=1e-5)


def test_a_transom_is_wetted_without_a_step():
    # The counter goes from above the water to well below it, as the draft grows.
    grid, drafts = replace(PRAM, run=0.45).grid, np.linspace(0.078, 0.088, 21)
    cuts = (cut_waterlines(grid, draft * crowded_fractions(120), 200) for draft in drafts)
    factors = np.array([form_factor(offsets) for offsets in cuts])
    assert np.abs(np.diff(factors) / factors[1:]).max() < 0.003


def changed(hull, size, seed):
    """By a smooth bump in one of x, y and z."""
    random, length, draft = np.random.default_rng(seed), np.ptp(hull.x), hull.z.max()
    along, up = hull.x / length - random.uniform(-0.5, 0.5), hull.z / draft - random.uniform()
    bump = size * np.exp(-((along / 0.15) ** 2) - (up[..., None] / 0.6) ** 2)
    return [
        replace(hull, x=hull.x + 0.2 * length * bump),
        replace(hull, y=hull.y * (1 + bump)),
        replace(hull, z=hull.z * (1 + size * np.cos(3 * up))),
    ][seed % 3]


@pytest.mark.parametrize("name", ["trawler", "pram", "sharp"])
def test_a_batch_has_the_slopes_of_separate_solves(name, trawler):
    ship = trawler.evaluation
    hull = ship.shape.offsets(ship.draft, FAST) if name == "trawler" else RUNS[name].hull.offsets

    def totals(*hulls):
        batch = Offsets(*(np.concatenate([getattr(h, axis) for h in hulls]) for axis in "xyz"))
        return ViscousFlow(batch).totals(5.0, ship.water)

    seeds = range(9)
    base, *nudged = totals(hull, *(changed(hull, 1e-6, seed) for seed in seeds))
    apart = [totals(changed(hull, 1e-4, s)) - totals(changed(hull, -1e-4, s)) for s in seeds]
    slopes = np.concatenate(apart) / 2e-4
    assert base == pytest.approx(totals(hull)[0], rel=1e-12)
    assert np.abs((nudged - base) / 1e-6 - slopes).max() < 0.01 * np.abs(slopes).max()


def test_the_extrapolation_is_ittc_78():
    # At a Reynolds number of 10⁹ on 150 m, each of the procedure's formulas is easy by hand.
    assert allowance(1e9, 150) == pytest.approx(0.044 * (0.01 - 0.01) + 0.125e-3 + 0.28e-3)
    ship = Underway(MeshHull(box_triangles(150, 20, 12)), 8, 10, Water(1000, 1.5e-6))
    force = 0.5 * 1000 * 10**2 * ship.hydrostatics.wetted_area
    found = extrapolate(ship, 1.2)
    assert found.friction == pytest.approx(force * 0.075 / 49, rel=1e-3)
    assert found.form == pytest.approx(0.2 * found.friction)
    assert found.correlation == pytest.approx(force * 0.405e-3, rel=1e-3)
    assert found.air == pytest.approx(0.5 * 1.225 * 10**2 * 0.8 * 20 * 4)
    model = extrapolate(replace(ship, full_scale=False), 1.2)
    assert model.total == pytest.approx(found.friction + found.form)


def test_a_small_models_friction_is_a_plates():
    model = Underway(MeshHull(box_triangles(2, 0.4, 0.3)), 0.1, 1, Water(1000, 1e-6), False)
    force = 0.5 * 1000 * model.hydrostatics.wetted_area
    # Katsui's line gives 2.889 and 3.852 thousandths at Reynolds numbers of 10⁷ and 2·10⁶.
    assert extrapolate(model, 2.889 / 3).total == pytest.approx(force * 3.852e-3, rel=0.005)


def test_a_search_and_the_solver_see_one_figure(trawler):
    ship = trawler.evaluation
    solved = viscous_flow(ship).resistance(ship)
    searched = ViscousFlow(ship.shape.offsets(ship.draft, FAST)).totals(ship.speed, ship.water)
    assert searched[0] == pytest.approx(solved.total - solved.air, rel=0.005)


def test_the_report_shows_separation_and_every_part_of_the_total(trawler):
    def shown(share):
        flow = trawler.evaluation.flow
        separation = replace(flow.separation, share=np.full_like(flow.separation.share, share))
        evaluation = trawler.evaluation.with_flow(replace(flow, separation=separation))
        page = flow_section(replace(trawler, evaluation=evaluation), small=True)
        pixels = imread(io.BytesIO(base64.b64decode(re.search('base64,([^"]+)', page)[1])))
        cells = [float(cell.replace(",", "")) for cell in re.findall("<td>([^<]+)", page)]
        assert sum(cells[:6]) == pytest.approx(cells[6], rel=0.005)
        return (np.abs(pixels[..., :3] - YELLOW).max(axis=-1) < 0.01).mean()

    assert shown(0.0) < 0.002 and shown(1.0) > 0.1


def test_a_document_shows_one_flow_at_a_time_with_its_result(document, trawler):
    first, second = (cs.show_flow(hull) for hull in cs.add_to_document([trawler] * 2, document))
    assert second.Visibility and not first.Visibility
    grids, figures = second.Proxy.grids(second), second.Proxy.figures(second)
    assert grids["separation"].shape == grids["hull"].shape[:2]
    assert figures["total"] == pytest.approx(second.Hull.Panel.Value / 1e3)
    assert 0 < figures["wave"] < figures["total"] - figures["friction"]

    # A document of the first release has the total alone.
    scales, known = Scales.of(grids["surface"], grids["pressure"]), {"speed": 5, "total": 2e4}
    short, whole = (flow_key("$ {", each, scales, False) for each in (known, known | figures))
    assert 0 < (short < 99).sum() < (whole < 99).sum()

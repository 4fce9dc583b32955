"""The panel solver against closed forms, Michell's integral and the towing tank."""

import json
import math
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from scipy.integrate import quad

from cshipgen_wb.analysis.evaluation import Evaluation
from cshipgen_wb.analysis.packing import pack, unpack
from cshipgen_wb.analysis.panel import (
    PanelError,
    changes,
    coarse_resistance,
    resistance_changes,
    solve_panels,
)
from cshipgen_wb.analysis.panel.differences import along_flow
from cshipgen_wb.analysis.panel.equations import Equations
from cshipgen_wb.analysis.panel.feedback import MOST_TRIALS
from cshipgen_wb.analysis.panel.flow import Body, Flow
from cshipgen_wb.analysis.panel.guess import STREAM
from cshipgen_wb.analysis.panel.iteration import Step, linear_step, nonlinear_step, schedule
from cshipgen_wb.analysis.panel.pressure_drag import PressureDrag
from cshipgen_wb.analysis.panel.running import Running
from cshipgen_wb.analysis.panel.sections import Sections
from cshipgen_wb.analysis.panel.solver import hull_offsets
from cshipgen_wb.analysis.panel.sources import Panels, at_points, line_velocities
from cshipgen_wb.analysis.panel.stern import stern_of
from cshipgen_wb.analysis.panel.surface import lay_surface
from cshipgen_wb.analysis.panel.table import HullTable
from cshipgen_wb.analysis.panel.transom import Transom
from cshipgen_wb.analysis.panel.wetted import WettedHull
from cshipgen_wb.analysis.water import GRAVITY, SEA_WATER
from cshipgen_wb.geometry.offsets import Offsets
from cshipgen_wb.geometry.shipd.hull import Hull
from cshipgen_wb.research.validation.tank import benchmark_ship, fleet_folder, fleet_ship

BENCHMARKS = Path(__file__).parents[2] / "shared/data/benchmarks"
GOLDEN = json.loads((Path(__file__).parent / "data/golden_hulls.json").read_text())["hulls"]
needs_benchmarks = pytest.mark.skipif(
    not BENCHMARKS.is_dir(), reason=f"the towing-tank data are not in {BENCHMARKS}"
)


@dataclass(frozen=True)
class Wigley:
    """Cut off at a transom `cut` of its length from aft, and with sides that lean out above the
    draft at the slope `flare`. `bulge` widens it by a share of its breadth around `bulge_at`."""

    length: float = 100.0
    beam: float = 10.0
    draft: float = 6.25
    depth: float = 10.0
    cut: float = 0.0
    flare: float = 0.0
    bulge: float = 0.0
    bulge_at: float = 0.0

    def offsets(self, height, resolution=None):
        along, z = np.linspace(2 * self.cut - 1, 1, 161), np.linspace(0, height, 81)
        y = self.beam / 2 * np.outer(1 - np.minimum(z / self.draft - 1, 0) ** 2, 1 - along**2)
        y += self.flare * np.outer(np.maximum(z - self.draft, 0), 1 - along**8)
        y *= 1 + self.bulge * np.exp(-(((along - self.bulge_at) / 0.3) ** 2))
        return Offsets(np.tile(along * self.length / 2, (1, len(z), 1)), y[None], z[None])


def towed(shape, froude, **options):
    return Evaluation(shape, shape.draft, froude * math.sqrt(GRAVITY * shape.length), **options)


def spheroid(half_length, radius, depth=0.0):
    """The port side of a submerged spheroid, or the part of it that is under water."""
    along = np.linspace(0, np.pi, 49)
    around = np.linspace(0, np.pi, 25)[:, None] if depth else np.linspace(0, np.pi / 2, 17)[:, None]
    ring = radius * np.sin(along)
    parts = -half_length * np.cos(along), ring * np.sin(around), -depth - ring * np.cos(around)
    grid = np.stack(np.broadcast_arrays(*parts), axis=-1)
    return Body(grid, np.zeros(len(along)), np.zeros((2, 1)))


@cache
def wigley_result():
    return solve_panels(towed(Wigley(), 0.3), 0.5)


def test_a_panel_matches_a_cloud_of_point_sources():
    grid = np.array([[[0, 1, -2], [1, 1, -2]], [[0, 1, -1], [1, 1, -1]]], float)
    points = np.array([[0.3, 1.2, -1.4], [1.5, 1.0, -0.5], [9, 4, 0]])
    x, z = np.meshgrid(*2 * [(np.arange(200) + 0.5) / 200])
    cloud = np.stack([x, np.ones_like(x), z - 2], axis=-1).reshape(-1, 1, 3)
    rays = points - np.concatenate([cloud * [1, a, b] for a in (1, -1) for b in (1, -1)])
    exact = (rays / np.linalg.norm(rays, axis=-1, keepdims=True) ** 3).mean(axis=0) / np.pi
    found = at_points(Panels.of(grid), Panels.of(grid * [1, 1, -1]), points)
    assert np.abs(found[..., 0].T - exact).max() < 1e-4


def test_a_flat_panel_sends_half_its_water_each_way():
    """Its centre lies on its diagonals, where solid angles by triangles are all rounding."""
    x = np.cumsum(np.random.default_rng(0).uniform(0.01, 0.02, 200))
    grid = np.stack(np.broadcast_arrays(x, 5.3, np.array([[-9.017], [-9.0]])), axis=-1)
    body = Body(grid, np.zeros(len(x)), np.zeros((2, 1)))
    assert np.diag(body.fluxes) == pytest.approx(0.5, abs=1e-4)


def test_a_line_matches_a_row_of_point_sources():
    points = np.array([[0.2, 1.1, 0], [-2, 0.1, -1]])
    y = 1 + (np.arange(500) + 0.5) / 500
    rays = points - np.array([[[0, side, 0.5]] for side in np.append(y, -y)])
    exact = (rays / np.linalg.norm(rays, axis=-1, keepdims=True) ** 3).mean(axis=0) / (2 * np.pi)
    ends = np.array([[0, 1, 0.5], [0, 2, 0.5]])
    [(_, found)] = line_velocities(ends, np.array([0]), points)
    assert np.abs(found[..., 0].T - exact).max() < 1e-6


@pytest.mark.parametrize("slenderness", [1, 6])
def test_spheroid_in_unbounded_flow(slenderness):
    added_mass = 0.5
    if slenderness > 1:
        eccentricity = math.sqrt(1 - slenderness**-2)
        lamb = 2 * (math.atanh(eccentricity) - eccentricity) / slenderness**2 / eccentricity**3
        added_mass = lamb / (2 - lamb)
    body = spheroid(slenderness, 1)
    panels, velocity = body.panels, body.along(body.velocities @ body.alone + STREAM[:, None])
    # On an ellipsoid, the flow is the tangential part of a uniform stream of speed 1 + k.
    speeds = (1 + added_mass) * np.sqrt(1 - panels.normals[:, 0] ** 2)
    assert np.linalg.norm(velocity, axis=0) == pytest.approx(speeds, abs=0.02)
    dipole = 4 * body.alone @ panels.centres[:, 0]
    assert dipole == pytest.approx((1 + added_mass) * 4 / 3 * np.pi * slenderness, rel=0.02)


@pytest.mark.parametrize("wavenumber", [6.0, 12.0])
def test_submerged_sphere_matches_havelock(wavenumber):
    radius, depth = 0.03, 0.15
    surface = lay_surface(np.zeros_like, -0.5, 0.5, wavenumber, 1.0)
    transom = Transom(np.zeros(2), np.zeros(2), wavenumber)
    flow = Flow(spheroid(radius, radius, depth), surface, transom, None)

    def spectrum(angle):
        return math.exp(-2 * wavenumber * depth / math.cos(angle) ** 2) / math.cos(angle) ** 5

    exact = 8 * np.pi * wavenumber**4 * radius**6 * quad(spectrum, 0, 1.5)[0]
    assert PressureDrag(flow).area == pytest.approx(exact, rel=0.05)
    assert Step(None, None, None, flow).carried == pytest.approx(exact, rel=0.05)
    waves = np.abs(flow.solution.waves)
    # Ahead of the sphere there are no waves.
    assert waves[surface.x > 0.6].max() < 0.03 * waves.max()


def test_a_wigley_hull_tends_to_michell_as_it_thins():
    errors = []
    for beam in (10, 3, 0.3):
        evaluation = towed(Wigley(beam=beam), 0.4)
        hull = hull_offsets(evaluation, 100)
        area = linear_step(HullTable.of(hull), 0.4**-2, 1).wave_drag_area()
        force = 0.5 * evaluation.water.density * (evaluation.speed * 100) ** 2
        errors.append(abs(force * area / evaluation.resistance.wave - 1))
    assert errors[2] < 0.04
    assert errors[2] < errors[0]


def test_the_total_is_the_sum_of_its_parts():
    evaluation, result = towed(Wigley(), 0.3), wigley_result()
    parts = result.wave, result.friction, result.form, result.transom, result.correlation
    assert result.total == pytest.approx(sum(parts) + result.air)
    assert result.friction == pytest.approx(evaluation.resistance.friction, rel=0.02)
    at_rest = evaluation.resistance.friction
    assert result.friction + result.form == pytest.approx(result.form_factor * at_rest)
    assert result.correlation > 0
    assert result.transom == 0
    assert result.wake is None


def test_a_model_obeys_froudes_law():
    ship = wigley_result()
    model = solve_panels(towed(Wigley(4, 0.4, 0.25, 0.4), 0.3, full_scale=False), 0.5)
    assert model.wave * 25**3 == pytest.approx(ship.wave, rel=0.005)
    assert model.sinkage * 25 == pytest.approx(ship.sinkage, rel=0.005)
    assert model.correlation == 0


def test_a_hull_sinks_and_at_speed_trims_by_the_stern():
    slow, fast = wigley_result(), solve_panels(towed(Wigley(), 0.5), 0.5)
    assert 0 < slow.sinkage < fast.sinkage < 0.6
    assert abs(slow.trim) < 0.2
    assert 0.5 < fast.trim < 2


def test_the_grids_for_drawing_lie_on_and_around_the_hull():
    result = wigley_result()
    x, y, z = np.moveaxis(result.hull, -1, 0)
    assert result.pressure.shape == (x.shape[0] - 1, x.shape[1] - 1)
    exact = 5 * (1 - (x / 50) ** 2) * (1 - np.minimum(z / 6.25 - 1, 0) ** 2)
    assert y == pytest.approx(exact, abs=0.1)
    inner = result.surface[0]
    assert inner[:, 1] == pytest.approx(5 * np.maximum(1 - (inner[:, 0] / 50) ** 2, 0), abs=0.05)
    crest = max(inner[inner[:, 0] > 0], key=lambda point: point[2])
    assert 35 < crest[0] < 50 and crest[2] > 0.5


def test_a_transom_runs_dry_and_leaves_a_hollow():
    result = solve_panels(towed(Wigley(draft=2, cut=0.15), 0.45), 0.5)
    assert result.wake[:, :, 0].max() < result.hull[..., 0].min()
    assert result.wake[-1] == pytest.approx(result.surface[0, : result.wake.shape[1]])
    assert result.wake[0, -1, 2] < -1
    assert result.transom < 0.001 * result.total


def test_a_transom_loses_its_hydrostatic_pressure_as_it_dries():
    y, depths = np.linspace(0, 0.06, 5), np.full(5, 0.01)
    slow, fast = Transom(y, depths, 1e4), Transom(y, depths, 1.0)
    assert slow.fall < 1e-3 * 0.01
    assert fast.wet_drag_area == 0
    assert fast.dry_drag_area(0) == pytest.approx(0.12 * 0.01**2)


def test_the_total_has_no_step_while_a_transom_dries():
    shape, froudes = Wigley(draft=2, cut=0.15), np.linspace(0.2, 0.44, 13)
    results = [solve_panels(towed(shape, froude), 0.25) for froude in froudes[::12]]
    assert results[0].transom > 0.05 * results[0].total > 50 * results[1].transom
    hull, speeds = shape.offsets(shape.depth), froudes * math.sqrt(GRAVITY * shape.length)
    totals = np.log([coarse_resistance(hull, 2, speed, SEA_WATER).totals[0] for speed in speeds])
    assert (np.diff(totals) > 0).all()
    assert np.abs(np.diff(totals, 2)).max() < 0.05


def test_flare_above_the_waterline_counts():
    upright, flared = (solve_panels(towed(Wigley(flare=flare), 0.4), 0.25) for flare in (0, 1))
    # The bow wave lifts the flare, and wets more of it.
    assert flared.sinkage < 0.95 * upright.sinkage and flared.trim > 1.05 * upright.trim
    assert flared.friction > upright.friction and flared.wave > upright.wave


@pytest.mark.parametrize("froude", [0.02, 0.05, 0.09])
def test_a_slow_ship_has_little_but_viscous_resistance(froude):
    result = solve_panels(towed(Wigley(beam=16), froude), 0.35)
    assert 0 <= result.wave < 0.03 * result.total


def test_a_result_survives_the_way_to_another_process():
    result = wigley_result()
    found = unpack(pack(result))
    assert found.total == result.total
    assert (found.separation.share == result.separation.share).all()


@pytest.mark.parametrize(
    ("shape", "froude", "refinement", "reason"),
    [
        (Wigley(), 0.9, 1, "plane"),
        (Wigley(beam=60), 0.3, 1, "beam/length is 0.60"),
        (Wigley(), 0.3, 0, "refinement"),
        (Wigley(), 0.3, math.nan, "refinement"),
    ],
)
def test_refusals_say_why(shape, froude, refinement, reason):
    with pytest.raises(PanelError, match=reason):
        solve_panels(towed(shape, froude), refinement)


def golden(index, froude=0.3):
    record = GOLDEN[index]
    speed = froude * math.sqrt(GRAVITY * record["lwl"])
    return Evaluation(Hull(record["parameters"]), record["draft"], speed)


def test_random_hulls_give_a_figure_or_a_refusal():
    for index, record in list(enumerate(GOLDEN))[::3]:
        try:
            result = solve_panels(golden(index), 0.25)
        except PanelError:
            assert record["lwl"] < 2 * record["bwl"], "only stubby hulls may be refused"
            continue
        assert math.isfinite(result.total)
        assert min(result.wave, result.friction, result.form, result.transom) >= 0
        assert np.isfinite(result.surface).all() and np.isfinite(result.pressure).all()


def test_a_control_net_gives_what_its_hull_gives():
    evaluation = golden(11)
    edited = replace(evaluation, shape=evaluation.shape.net)
    expected = solve_panels(evaluation, 0.5).total
    assert solve_panels(edited, 0.5).total == pytest.approx(expected, rel=0.01)


def test_the_total_is_smooth_in_the_shape():
    beams = np.linspace(9.6, 10.4, 5)
    totals = np.array(
        [solve_panels(towed(Wigley(beam=b, cut=0.05), 0.3), 0.5).total for b in beams]
    )
    assert (np.diff(totals) > 0).all()
    assert np.abs(np.diff(totals, 2)).max() < 0.003 * totals.mean()


def test_doubling_the_panels_changes_little():
    evaluation = towed(Wigley(beam=14, draft=4, cut=0.15), 0.5)
    coarse, fine = (solve_panels(evaluation, refinement).total for refinement in (0.5, 1))
    assert fine == pytest.approx(coarse, rel=0.02)


def changed(base, size):
    """Bulges along the hull, and changes of its length, beam and transom."""
    shapes = [replace(base, bulge=size, bulge_at=at) for at in (-0.6, -0.2, 0.3, 0.7)]
    scaled = [replace(base, **{name: getattr(base, name) * (1 + size)}) for name in SCALED]
    return [*shapes, *scaled]


SCALED = ("length", "beam", "cut")
CHANGING = Wigley(beam=13, draft=5, cut=0.1)


@cache
def finite_differences():
    evaluation = towed(CHANGING, 0.35)
    totals = [
        [solve_panels(replace(evaluation, shape=shape), 0.25).total for shape in shapes]
        for shapes in (changed(CHANGING, 0.01), changed(CHANGING, -0.01))
    ]
    return np.subtract(*totals) / 0.02


def assert_follows_the_solver(slopes):
    exact = finite_differences()
    assert np.corrcoef(slopes, exact)[0, 1] > 0.9
    assert slopes @ exact / (exact @ exact) == pytest.approx(1, abs=0.2)


def test_sensitivities_match_finite_differences():
    found = resistance_changes(towed(CHANGING, 0.35), [CHANGING, *changed(CHANGING, 1e-3)], 0.25)
    assert abs(found[0]) < 1e-4 * np.abs(found).max()
    assert_follows_the_solver(found[1:] / 1e-3)


def test_many_shapes_cost_no_more_solutions_than_a_few(monkeypatch):
    solved, original = [], changes.nonlinear_step
    monkeypatch.setattr(changes, "nonlinear_step", lambda *a: solved.append(1) or original(*a))
    evaluation, places = towed(CHANGING, 0.35), np.linspace(-0.7, 0.7, 40)
    shapes = [replace(CHANGING, bulge=0.003, bulge_at=at) for at in places]
    found = resistance_changes(evaluation, shapes, 0.25)
    assert len(solved) == 1 + MOST_TRIALS
    totals = [solve_panels(replace(evaluation, shape=each), 0.25).total for each in shapes[3::6]]
    exact = np.subtract(totals, solve_panels(evaluation, 0.25).total)
    assert found[3::6] == pytest.approx(exact, abs=0.05 * np.abs(exact).max())


def test_no_shapes_and_unchanged_ones_have_no_change():
    evaluation = towed(CHANGING, 0.35)
    assert resistance_changes(evaluation, [], 0.25).shape == (0,)
    assert resistance_changes(evaluation, [CHANGING] * 2, 0.25) == pytest.approx([0, 0], abs=1e-3)


def test_the_coarse_model_has_the_solvers_total_and_slopes():
    evaluation = towed(CHANGING, 0.35)
    hulls = [shape.offsets(shape.depth) for shape in (CHANGING, *changed(CHANGING, 1e-5))]
    batch = Offsets(*(np.concatenate([getattr(hull, axis) for hull in hulls]) for axis in "xyz"))
    found, alone = (
        coarse_resistance(each, 5, evaluation.speed, SEA_WATER) for each in (batch, hulls[0])
    )
    assert found.totals[0] == pytest.approx(alone.totals[0], rel=1e-6)
    full = solve_panels(evaluation, 0.25)
    assert found.totals[0] == pytest.approx(full.total - full.air, rel=0.05)
    assert (found.amplitudes[0] ** 2).sum() == pytest.approx(full.wave, rel=0.1)
    assert_follows_the_solver((found.totals[1:] - found.totals[0]) / 1e-5)


def tank_error(key, froude):
    if key.isupper():
        ship = benchmark_ship(BENCHMARKS, key)
    else:
        ship = fleet_ship(fleet_folder(BENCHMARKS), key)
    point = min(ship.points, key=lambda point: abs(point.froude - froude))
    result = solve_panels(ship.evaluation(point.speed, point.water), 0.5)
    return result.total / point.total - 1


@needs_benchmarks
@pytest.mark.parametrize(
    ("key", "froude", "bound"),
    [("KCS", 0.26, 0.05), ("DTMB5415", 0.41, 0.08), ("athena", 0.48, 0.08), ("npl_3b", 0.5, 0.15)],
)
def test_totals_agree_with_the_tank(key, froude, bound):
    assert abs(tank_error(key, froude)) < bound


def test_a_flat_counter_rises_evenly_between_waterlines():
    z = np.linspace(-0.05, 0.02, 8)
    ends = -0.2 - 5 * (z + 0.05)
    x = np.linspace(ends, 0.5, 200, axis=1)
    table = HullTable(x, 0.1 * np.minimum(50 * (x - ends[:, None]), 1) * (x < 0.5), z)
    stations = np.linspace(-0.42, -0.25, 30)
    keel = Sections(table, stations, np.zeros(30), 1).corners(8)[0, :, 2]
    assert keel == pytest.approx(-0.05 - (stations + 0.2) / 5, abs=0.001)


def test_the_panels_over_a_bulb_move_evenly_as_the_wave_climbs_the_stem():
    z = np.linspace(-0.06, 0.04, 201)
    stems = np.where(z < -0.02, 0.5, 0.45 + z)
    x = np.linspace(-0.5, stems, 400, axis=1)
    table = HullTable(x, np.minimum((stems[:, None] - x) / 2, 0.07), z)
    tops = [
        WettedHull(table, Running(sinkage)).sections(48).corners(6)[-1, :, 2]
        for sinkage in np.linspace(0, 0.02, 41)
    ]
    assert np.abs(np.diff(tops, axis=0)).max() < 0.001


def raked_ends(transom_rake):
    """A flaring box with a pointed bow, whose stem leans forward at 45°."""
    z = np.linspace(-0.05, 0.04, 31)
    sterns, stems = -0.5 - transom_rake * z, 0.5 + z
    x = np.linspace(sterns, stems, 300, axis=1)
    return HullTable(x, np.minimum((stems[:, None] - x) / 2, 0.07 + z[:, None]), z)


def test_raked_ends_move_evenly_as_the_water_rises():
    table, sinkages = raked_ends(0.6), np.linspace(0.001, 0.012, 34)
    hulls = [WettedHull(table, Running(sinkage)) for sinkage in sinkages]
    assert [hull.nose for hull in hulls] == pytest.approx(0.5 + sinkages, abs=2e-4)
    assert np.diff([hull.stern for hull in hulls]) == pytest.approx(-0.6 * 0.011 / 33, rel=0.5)


def test_the_free_surface_stays_outside_a_reverse_transom():
    hull = WettedHull(raked_ends(-1.0), Running(0.03))
    waterline = hull.sections(96).corners(8)[-1]
    assert (hull.shore(waterline[:, 0]) > waterline[:, 1] - 1e-3).all()


@pytest.mark.parametrize(("sideways", "felt"), [(-0.3, True), (0.3, False)])
def test_the_strip_beside_the_hull_feels_only_what_flows_towards_it(sideways, felt):
    surface = lay_surface(lambda x: np.full_like(x, 0.1), -0.5, 0.5, 10.0, 0.5)
    heights = np.zeros(len(surface))
    surface.tables(heights)[0][:, 1] = 1
    convection = along_flow(surface, np.outer([0, sideways], np.ones(len(surface))))
    beside = surface.tables(convection[:, : len(surface)] @ heights)[0][:, 0]
    assert (beside != 0).tolist() == [felt] * len(beside)


def test_a_station_that_grazes_a_cambered_transom_has_no_notch():
    z = np.linspace(-0.05, 0.04, 301)
    sterns = -0.5 - 0.3 * z
    x = sterns[:, None] + np.array([0, 1e-5, 6e-4, 0.8, 1])
    table = HullTable(x, np.tile([0.06, 0.01, 0.06, 0.06, 0], (301, 1)), z)
    assert table.sections(np.array([-0.495]))[0, 2:] == pytest.approx(0.06)


def pram(deadrise):
    """Its keel rises straight through the waterline at x = −0.5, and goes on as a counter."""
    z = np.linspace(-0.04, 0.03, 141)
    x = np.linspace(-0.5 - 5 * z, 0.5, 300, axis=1)
    bottom = (z[:, None] + 0.2 * (x + 0.5)) / deadrise
    return HullTable(x, np.minimum(np.minimum(bottom, 0.08), (0.5 - x) / 3).clip(0), z)


def test_only_a_wide_counter_counts_as_flat():
    assert pram(0.03).flatness > 0.9
    assert pram(0.6).flatness < 0.05


def test_a_wave_that_runs_beside_a_counter_wets_it_by_degrees():
    table, x = pram(0.03), np.linspace(-0.7, 0.5, 600)
    wavy = np.maximum(-0.2 * (x + 0.5), 0).clip(max=0.02) + 3e-4 * np.sin(150 * x)
    hulls = [
        WettedHull(table, Running(sinkage, profile=np.array([x, wavy]), film=0.003))
        for sinkage in np.linspace(-0.003, 0.003, 61)
    ]
    sterns = np.array([hull.stern for hull in hulls])
    assert sterns[0] - sterns[-1] > 0.05
    assert np.abs(np.diff(sterns)).max() < 0.003
    assert min(hull.waterline(hull.stern) for hull in hulls) > 0.07


def test_a_hull_that_is_thrown_out_of_the_water_is_refused():
    with pytest.raises(PanelError, match="no waterline"):
        stern_of(pram(0.03), Running(-0.08))


def test_the_steps_settle_under_a_yachts_counter(benchmarks):
    yacht = fleet_ship(fleet_folder(benchmarks), "dsyhs_01").evaluation(1.387)
    hull = hull_offsets(yacht, yacht.hydrostatics.lwl)
    table, wavenumber = HullTable.of(hull), yacht.froude_number**-2
    areas = [nonlinear_step(table, wavenumber, [0.25] * n).wave_drag_area() for n in (5, 6, 7)]
    assert np.ptp(areas) < 0.04 * min(areas)


def fleet_table(benchmarks, name):
    ship = fleet_ship(fleet_folder(benchmarks), name).evaluation(1.0)
    return HullTable.of(hull_offsets(ship, ship.hydrostatics.lwl))


@pytest.mark.parametrize("name", ["dsyhs_01", "tug_24m"])
def test_further_steps_change_little(benchmarks, name):
    table, usual = fleet_table(benchmarks, name), schedule(0.25)
    areas = [nonlinear_step(table, 0.33**-2, s).drag_area for s in (usual, usual + [0.25] * 8)]
    assert areas[0] == pytest.approx(areas[1], rel=0.015)


def test_the_drag_grows_evenly_as_the_wave_spreads_over_a_flat_counter(benchmarks):
    table, froudes = fleet_table(benchmarks, "workboat_70m"), np.linspace(0.28, 0.34, 13)
    areas = np.array([nonlinear_step(table, f**-2, schedule(0.25)).drag_area for f in froudes])
    assert (np.diff(areas * froudes**2) > 0).all()
    assert np.abs(np.diff(np.log(areas), 2)).max() < 0.08


@pytest.mark.parametrize("echo", [0.1, 30.0])
def test_large_equations_have_the_same_solution_however_strongly_their_blocks_are_joined(echo):
    generator, count, on_hull = np.random.default_rng(0), 1300, 400
    matrix = generator.standard_normal((count, count)) / count**0.5
    matrix[:on_hull, on_hull:] *= echo
    matrix, known = (matrix + 2 * np.eye(count)).astype(np.float32), np.ones(count, np.float32)
    exact = np.linalg.solve(matrix.astype(float), known)
    found = Equations(matrix, on_hull).solve(known)
    assert np.linalg.norm(found - exact) < 1e-3 * np.linalg.norm(exact)

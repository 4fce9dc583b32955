import json

import numpy as np
import pytest
from conftest import DATA, GOLDEN, box_triangles, table, triangles_of_grid, write_stl
from drawn_hulls import ALONG, UP, imported, surface

import cshipgen_wb as cs
from cshipgen_wb.analysis.hydrostatics import measure_hydrostatics
from cshipgen_wb.analysis.resistance.friction import friction_resistance
from cshipgen_wb.analysis.resistance.holtrop import HoltropHull, holtrop_resistance
from cshipgen_wb.analysis.resistance.michell import WaveIntegral
from cshipgen_wb.analysis.stability import levers as stability
from cshipgen_wb.analysis.stability.criteria import VARIANTS, check_criteria
from cshipgen_wb.analysis.water import KNOT, SEA_WATER, Water, water_at
from cshipgen_wb.geometry.offsets import FAST, Offsets


@pytest.mark.parametrize("golden", GOLDEN["hulls"])
def test_golden_hull_has_the_same_figures(golden):
    hull = cs.Hull(golden["parameters"])
    for speed, wave in zip(golden["speeds"], golden["wave_resistance"]):
        result = cs.evaluate(hull, draft=golden["draft"], speed=speed)
        reynolds = speed * golden["lwl"] / 1.19e-6
        friction = (
            0.5 * 1025 * speed**2 * golden["wetted_area"] * 0.075 / (np.log10(reynolds) - 2) ** 2
        )
        assert result.resistance.thin_ship == pytest.approx(wave + friction, rel=0.005)

        offsets = hull.offsets(golden["draft"], FAST)
        fast = WaveIntegral(hull.length, speed).resistance(offsets, 1025)
        fast += friction_resistance(measure_hydrostatics(offsets), speed, SEA_WATER)
        assert fast.item() == pytest.approx(wave + friction, rel=0.01)
    for name in ("volume", "wetted_area", "waterplane_area", "lwl", "bwl", "kb", "bmt", "bml"):
        assert getattr(result.hydrostatics, name) == pytest.approx(golden[name], rel=0.001)
    middle = sum(hull.form.extent).item() / 2 * hull.parameters[0]
    assert middle - result.hydrostatics.lcb == pytest.approx(golden["lcb_from_bow"], rel=1e-4)


def test_wigley_wave_resistance_matches_the_closed_form():
    x, z = np.linspace(-0.5, 0.5, 241), 0.0625 * np.sin(np.linspace(0, np.pi / 2, 121))
    y = 0.05 * np.outer(1 - (1 - z / 0.0625) ** 2, 1 - 4 * x**2)
    offsets = Offsets(np.broadcast_to(x, y.shape)[None], y[None], z[None])
    found = measure_hydrostatics(offsets)
    assert (found.volume[0], found.wetted_area[0]) == pytest.approx((0.025 / 9, 0.148791), rel=1e-4)
    for row in table(DATA / "wigley_michell.csv"):
        speed = float(row["froude"]) * 9.81**0.5
        wave = WaveIntegral(1, speed, fineness=4).resistance(offsets, 1000)[0]
        assert wave / (0.5 * speed**2 * 0.148791) == pytest.approx(
            float(row["cw_x1000"]), rel=0.005
        )


def test_wave_resistance_follows_froude_scaling(trawler):
    larger = trawler.parameters.copy()
    larger[0] *= 4
    small, large = (
        cs.evaluate(cs.Hull(p), 2.8 * k, 5 * k**0.5)
        for p, k in ((trawler.parameters, 1), (larger, 4))
    )
    assert large.resistance.wave == pytest.approx(64 * small.resistance.wave, rel=1e-4)


def test_limits_are_stated_with_figure_and_limit(trawler):
    notes = " ".join(cs.evaluate(trawler, speed=11).notes)
    assert "Froude number is 0.7" in notes and "0.05 to 0.6" in notes
    assert "power is by Holtrop–Mennen" in notes
    assert trawler.evaluation.power_method == "Holtrop–Mennen"


@pytest.mark.parametrize(("power", "angle"), [(1, 14.04), (0.5, 45)])
def test_holtrop_takes_a_wedges_angle_and_leaves_out_a_rounded_stem(power, angle):
    along = np.sin(np.pi / 2 * ALONG)
    half_breadths = 5 * (1 - np.maximum(along, 0) ** (1 / power)) ** power
    hull = imported(surface(20 * along, half_breadths, 4 * UP), 2).evaluation.holtrop_hull
    assert hull.entrance_angle == pytest.approx(angle, abs=0.5)


def test_holtrop_meets_the_worked_examples():
    examples, water = (
        json.loads((DATA / "holtrop_examples.json").read_text()),
        Water(1025, 1.1883e-6),
    )
    hull = HoltropHull(50, 12, 3.2, 900, 0.78, 0.8, -4.5, 584.9, 25, 0, 0, 10, 0, 50, 3)
    for row in examples["ex1984"]["speeds"]:
        total = holtrop_resistance(hull, row["kn"] * KNOT, water).total
        assert total / 1000 == pytest.approx(row["RT"]["printed"], rel=0.002)
    hull = HoltropHull(
        205, 32, 10, 37500, 0.98, 0.75, -0.75, 7381.45, 12.0775, 20, 4, 16, 10, 50, 1.5
    )
    expected = examples["ex1982"]["same_ship_1984_method_not_printed"]["RT"]
    assert holtrop_resistance(hull, 25 * KNOT, water).total / 1000 == pytest.approx(
        expected, rel=1e-4
    )


def test_water_is_ittcs():
    for row in table(DATA / "water_ittc.csv"):
        water = water_at(row["water"].replace("sea", "salt"), float(row["T_C"]))
        assert (water.density, water.viscosity) == pytest.approx(
            (float(row["rho_kg_m3"]), float(row["nu_m2_s"]))
        )
    # Pure water at 5 °C and 30 °C, from IAPWS.
    for temperature, density, viscosity in ((5, 999.97, 1.518e-6), (30, 995.65, 0.801e-6)):
        assert water_at("fresh", temperature).density == pytest.approx(density, abs=0.15)
        assert water_at("fresh", temperature).viscosity == pytest.approx(viscosity, rel=0.005)


def test_a_box_barge_has_the_closed_form_figures(tmp_path):
    path, how = (
        write_stl(tmp_path / "box.stl", box_triangles(60, 12, 10)),
        {"units": "m", "bow": "+x"},
    )
    heels = np.radians([1, 5, 10, 20, 30, -20])
    bm, gm = 12**2 / (12 * 5), 2.5 + 12**2 / (12 * 5) - 4
    wall_sided = np.sin(heels) * (gm + bm / 2 * np.tan(heels) ** 2)
    assert cs.gz_curve(path, 3600, 4, np.degrees(heels), **how) == pytest.approx(
        wall_sided, rel=1e-4
    )

    found = cs.hydrostatic_table(path, [2, 5], **how)
    assert found["KM (m)"] == pytest.approx([1 + 6, 2.5 + bm], rel=1e-4)
    assert found["TPC (t/cm)"] == pytest.approx([7.38, 7.38], rel=1e-4)
    assert found["MCT (t m/cm)"] == pytest.approx([36.9, 36.9], rel=1e-4)
    assert found["CP"] == pytest.approx([1, 1], rel=1e-3)

    floating = cs.float_at(path, 3600, lcg=-0.5, kg=2.5, **how)
    assert (floating.draft, floating.trim) == pytest.approx((5, 0.5), rel=1e-3)
    assert cs.cross_curves(path, [3600], [20], **how)[0, 0] == pytest.approx(
        wall_sided[3] + 4 * np.sin(heels[3])
    )


def test_a_cylinder_has_the_closed_form_levers(tmp_path):
    turn = np.linspace(0, np.pi, 361)
    grid = [[(x, 3 * np.sin(t), 3 - 3 * np.cos(t)) for x in (-20, 20)] for t in turn]
    path, heels = (
        write_stl(tmp_path / "cylinder.stl", triangles_of_grid(grid)),
        [5, 30, 60, 90, 150],
    )
    levers = cs.gz_curve(path, 400, 2, heels, units="m", bow="+x")
    assert levers == pytest.approx(np.sin(np.radians(heels)), rel=1e-3)


def test_5415_has_the_published_levers(benchmarks):
    rows = [row for row in table(benchmarks / "dtmb5415_gz.csv") if float(row["heel_deg"]) <= 40]
    levers = cs.gz_curve(
        benchmarks / "dtmb5415_fullscale.stl.gz",
        *(8635 / 1.025, 7.555, [float(row["heel_deg"]) for row in rows]),
        **{"baseline": 3.023, "lcg": 71.67 - 75.187},
    )
    assert levers == pytest.approx([float(row["gz_published"]) for row in rows], abs=0.03)


def test_imo_criteria_on_a_sine_curve():
    levers = 0.3 * np.sin(np.radians(2.5 * stability.HEELS))
    checks = check_criteria(VARIANTS["general"], stability.HEELS, levers, gm=0.75)
    areas = 0.12 * (1 - np.cos(np.radians([75, 100])))
    assert [c.value for c in checks] == pytest.approx(
        [*areas, areas[1] - areas[0], 0.3, 36, 0.75], rel=1e-3
    )
    assert [c.least for c in checks] == [
        float(r["minimum"]) for r in table(DATA / "imo_is2008_general.csv")
    ]


def test_too_much_weight_is_refused(trawler):
    with pytest.raises(cs.BriefError, match="sinks"):
        cs.gz_curve(trawler, volume=5000, kg=2)

"""The ship family: sound and fair hulls, at the size asked for, that a search can move through."""

import importlib.util
import re
import sys
from functools import cache

import numpy as np
import pytest
from conftest import ROOT

from cshipgen_wb.analysis.hydrostatics import measure_hydrostatics
from cshipgen_wb.analysis.survey import ShapeSurvey, Sizes
from cshipgen_wb.brief.brief import Brief
from cshipgen_wb.brief.requirements.bilge import Bilge
from cshipgen_wb.families.ship.choice import choose_arrangement
from cshipgen_wb.families.ship.family import Ships
from cshipgen_wb.families.ship.usual import usual
from cshipgen_wb.geometry.meshes import net_triangles
from cshipgen_wb.geometry.net.layout import MOST_FACES
from cshipgen_wb.geometry.net.soundness import is_sound
from cshipgen_wb.geometry.offsets import FINE, ROUGH, Resolution
from cshipgen_wb.geometry.ship.arrangement import Arrangement
from cshipgen_wb.geometry.ship.curves import taper
from cshipgen_wb.geometry.ship.cuts import sample_offsets
from cshipgen_wb.geometry.ship.fairness import bilge_radius, winding
from cshipgen_wb.geometry.ship.form import Form
from cshipgen_wb.geometry.ship.lofting import loft, net_of
from cshipgen_wb.geometry.ship.parameters import COLUMN, PARAMETERS, ranges
from cshipgen_wb.geometry.ship.stern_gear import stern_gear
from cshipgen_wb.objectives.thin_ship import ThinShip
from cshipgen_wb.search import stages
from cshipgen_wb.search.family import ShapeError
from cshipgen_wb.search.problem import Problem

SHARED = ROOT.parent / "shared"
# Length, beam, draft, depth, block coefficient and speed; and the arrangement that suits.
VESSELS = {
    "tanker": ((240, 42, 14.5, 21, 0.81, 7.7), Arrangement.SINGLE_SCREW),
    "container ship": ((210, 30.5, 10.5, 17, 0.62, 11), Arrangement.SINGLE_SCREW),
    "trawler": ((42, 10, 4, 6.2, 0.52, 6.2), Arrangement.SINGLE_SCREW),
    "supply vessel": ((80, 18, 5.8, 7.6, 0.66, 6.7), Arrangement.BUTTOCK_FLOW),
    "tug": ((30, 10.5, 4, 5.2, 0.52, 6), Arrangement.BUTTOCK_FLOW),
    "patrol vessel": ((60, 9.5, 2.8, 5.5, 0.45, 12), Arrangement.FAST_ROUND_BILGE),
    "workboat": ((18, 5.6, 1.4, 2.6, 0.5, 6), Arrangement.HARD_CHINE),
    "yacht": ((12, 3.7, 0.55, 1.6, 0.36, 3.6), Arrangement.CANOE_BODY),
    "kayak": ((5.2, 0.58, 0.11, 0.27, 0.42, 2.2), Arrangement.DOUBLE_ENDER),
}
every_vessel = pytest.mark.parametrize("kind", VESSELS)


def brief_of(length, beam, draft, depth, block, speed, **fields):
    return Brief(length, beam, draft, depth, block * length * beam * draft, speed, **fields)


def family_for(brief):
    choice = choose_arrangement(brief)
    return Ships(brief, choice.arrangement, choice.screws)


@cache
def typical(kind):
    family = family_for(brief_of(*VESSELS[kind][0], vessel_type=kind))
    return family, usual(family)[None]


def sizes_of(family, count=1):
    brief = family.brief
    return Sizes(*np.outer([brief.length, brief.beam, brief.draft, brief.depth], np.ones(count)))


def random_hulls(kind, count):
    family, _ = typical(kind)
    coordinates = family.admitted(np.random.default_rng(0).random((count, len(PARAMETERS))))
    hulls = family.hulls(coordinates, sizes_of(family, count))
    return hulls, [net_of(hulls[[row]].form, hulls.poles[[row]]) for row in range(count)]


def script(path):
    if not (path.exists() and SHARED.is_dir()):
        pytest.skip("the real hulls and their tools are not beside the checkout")
    spec = importlib.util.spec_from_file_location(path.stem, path)
    sys.modules[path.stem] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def test_a_taper_has_the_fullness_asked_for_and_is_a_parabola_at_two_thirds():
    along, fullness = (np.arange(500) + 0.5) / 500, np.linspace(0.5, 0.85, 8)[:, None]
    for hollow in (-0.5, 0.0, 0.8):
        assert taper(along, fullness, hollow).mean(axis=1) == pytest.approx(
            fullness[:, 0], abs=0.02
        )
    assert taper(along, np.array(2 / 3), 0.0) == pytest.approx(1 - along**2, abs=0.015)


@pytest.mark.parametrize("arrangement", Arrangement)
def test_values_and_coordinates_are_each_others_inverse(arrangement):
    span = ranges(arrangement)
    assert (span.least <= span.usual).all() and (span.usual <= span.greatest).all()
    assert span.values(span.coordinates(span.usual)) == pytest.approx(span.usual)
    assert span.values(np.ones(len(PARAMETERS))) == pytest.approx(span.greatest)


@every_vessel
def test_the_usual_hull_suits_its_type_and_meets_its_brief(kind):
    family, coordinates = typical(kind)
    brief = family.brief
    assert family.arrangement is VESSELS[kind][1]
    hull = ShapeSurvey(family.shape(coordinates, sizes_of(family)), brief.draft, brief.kg)
    assert hull.hydrostatics.volume.item() == pytest.approx(brief.volume, rel=3e-3)
    checks = [check for rule in brief.requirements(True) for check in rule.checks(hull)]
    assert len(checks) > 5 and [check.name for check in checks if not check.met] == []


@every_vessel
def test_random_hulls_are_sound_and_have_their_main_dimensions(kind):
    hulls, nets = random_hulls(kind, 25)
    for net in nets:
        assert is_sound(net) and net.poles[..., 0].size <= 400
        assert [net.length, net.beam, net.depth] == pytest.approx(
            hulls.form.dimensions[0, [0, 1, 3]], rel=1e-9
        )
    assert (hulls.room() <= 0).all(axis=1).mean() > 0.9


@every_vessel
def test_batched_offsets_measure_as_the_net_does(kind):
    hulls, nets = random_hulls(kind, 3)
    draft = hulls.family.brief.draft
    batch = measure_hydrostatics(hulls.offsets(np.full(3, draft), FINE))
    for row, net in enumerate(nets):
        own = measure_hydrostatics(net.offsets(draft))
        for figure in ("volume", "wetted_area", "waterplane_area", "lwl", "kmt"):
            assert getattr(batch, figure)[row] == pytest.approx(getattr(own, figure)[0], rel=1e-3)


@pytest.mark.parametrize("kind", ["container ship", "supply vessel", "workboat", "yacht"])
def test_the_volume_has_no_jumps_along_a_line_through_the_cube(kind):
    family, _ = typical(kind)
    start, end = family.admitted(np.random.default_rng(1).random((2, len(PARAMETERS))))
    end[COLUMN["bulb"]] = start[COLUMN["bulb"]]
    sizes = sizes_of(family, 2000)
    offsets = family.hulls(np.linspace(start, end, 2000), sizes).offsets(sizes.draft, ROUGH)
    assert np.abs(np.diff(np.log(measure_hydrostatics(offsets).volume), 2)).max() < 3e-5


@every_vessel
def test_the_free_columns_are_the_searched_ones_that_change_the_hull(kind):
    family, _ = typical(kind)
    start = family.admitted(np.full((1, len(PARAMETERS)), 0.55))
    nudged = family.admitted(np.vstack([start, start - 0.02 * np.eye(len(PARAMETERS))]))
    poles = family.hulls(nudged, sizes_of(family, len(nudged))).poles
    changed = np.abs(poles[1:] - poles[0]).max(axis=(1, 2, 3)) > 1e-9
    assert changed.tolist() == family.free_columns(start)[0].tolist()


@pytest.mark.parametrize(
    "kind, block, lcb",
    [
        ("tanker", 0.88, 1),
        ("tanker", 0.7, -5),
        ("tanker", 0.7, 5),
        ("supply vessel", 0.45, -5),
        ("patrol vessel", 0.3, -8),
        ("workboat", 0.33, -5),
        ("yacht", 0.3, 0),
    ],
)
def test_fullness_and_buoyancy_reach_far(kind, block, lcb):
    (*dimensions, _, speed), arrangement = VESSELS[kind]
    family = Ships(brief_of(*dimensions, block, speed, lcb=lcb), arrangement, 1)
    found = measure_hydrostatics(
        family.shape(usual(family)[None], sizes_of(family)).offsets(dimensions[2])
    )
    assert found.volume.item() == pytest.approx(family.brief.volume, rel=3e-3)
    assert 100 * found.lcb.item() / dimensions[0] == pytest.approx(lcb, abs=0.1)


@every_vessel
def test_solids_are_valid_and_merchant_ships_have_planar_flats(kind, freecad):
    from cshipgen_wb.cad.solid import make_solid

    family, coordinates = typical(kind)
    nets = [family.shape(coordinates, sizes_of(family)), *random_hulls(kind, 2)[1]]
    solids = [make_solid(net) for net in nets]
    assert all(solid.isValid() for solid in solids)
    assert max(len(solid.Faces) for solid in solids) <= MOST_FACES
    if kind in ("tanker", "container ship", "supply vessel"):
        planes = [face for face in solids[0].Faces if face.Surface.TypeId == "Part::GeomPlane"]
        axes = sorted(int(np.abs(tuple(face.Surface.Axis)).argmax()) for face in planes)
        assert axes == [0, 1, 1, 2]


@pytest.mark.parametrize("kind", [kind for kind in VESSELS if kind != "workboat"])
def test_round_bilges_are_fair_by_an_outside_measure(kind):
    fairness = script(SHARED / "tools" / "fairness.py").fairness
    family, coordinates = typical(kind)
    hulls = family.hulls(coordinates, sizes_of(family))
    triangles = net_triangles(net_of(hulls.form, hulls.poles))
    wiggle, kinks = fairness(triangles, family.brief.draft)
    assert wiggle <= 10 and kinks <= 0.1
    assert winding(hulls.form, hulls.poles)[0].item() == pytest.approx(wiggle, abs=0.8)


@pytest.mark.parametrize("kind", ["tanker", "supply vessel"])
def test_the_rule_on_the_bilge_agrees_with_the_briefs_check(kind):
    family, coordinates = typical(kind)
    harder = np.repeat(coordinates, 6, axis=0)
    harder[:, [COLUMN["bilge_width"], COLUMN["bilge_height"]]] = 0
    harder[:, COLUMN["bilge_fullness"]] = np.linspace(0.5, 1, 6)
    hulls, met = family.hulls(harder, sizes_of(family, 6)), []
    for row, radius in enumerate(bilge_radius(hulls.form, hulls.poles)):
        net = net_of(hulls[[row]].form, hulls.poles[[row]])
        (check,) = Bilge("round").checks(ShapeSurvey(net, family.brief.draft, 0))
        assert check.value == pytest.approx(np.degrees(0.01 / radius), rel=0.15)
        assert check.met or hulls.faults(None, False)[row].max() > 0
        met.append(check.met)
    assert met[0] and not met[-1]


@every_vessel
def test_propellers_and_rudders_are_in_the_water_and_clear_of_the_hull(kind):
    family, coordinates = typical(kind)
    net = family.shape(coordinates, sizes_of(family))
    gear = stern_gear(family.form(coordinates, sizes_of(family)), net, family.screws)
    assert len(gear.propellers) == family.screws
    assert len(gear.rudders) == (0 if kind == "kayak" else max(family.screws, 1))
    hull = ShapeSurvey(net, family.brief.draft, 0)
    turn = np.linspace(0, 2 * np.pi, 24)
    clear = 0.69 * gear.diameter * np.column_stack([0 * turn, np.sin(turn), np.cos(turn)])
    for x, y, z in np.vstack(
        [*(centre + clear for centre in gear.propellers), *gear.rudders, clear[:0]]
    ):
        breadth = hull.half_breadths(np.array([[x]]), np.array([[z]])).item() if z > 0 else 0
        assert breadth <= abs(y) + 1e-3 * net.beam and x > -net.length / 2
    for centre in gear.propellers:
        assert centre[2] + gear.diameter / 2 < family.brief.draft
        assert gear.rudders[..., 0].max() < centre[0]


def test_a_propeller_that_cannot_fit_is_refused_in_words():
    family = family_for(brief_of(60, 12, 5, 5.6, 0.6, 6, propeller_diameter=4.9))
    with pytest.raises(ShapeError, match="propeller"):
        family.shape(usual(family)[None], sizes_of(family))


@pytest.mark.parametrize(
    "size, fields, arrangement, screws",
    [
        ((180, 30, 10, 15, 0.78, 7), {}, Arrangement.SINGLE_SCREW, 1),
        ((180, 30, 10, 15, 0.7, 9), {"screws": 2}, Arrangement.BUTTOCK_FLOW, 2),
        ((120, 15, 4.5, 9, 0.45, 15), {}, Arrangement.FAST_ROUND_BILGE, 2),
        ((120, 15, 4.5, 9, 0.5, 15), {"bow_bulb": True, "screws": 2}, Arrangement.BUTTOCK_FLOW, 2),
        ((20, 5, 1.2, 2.8, 0.42, 10), {"bilge": "chine"}, Arrangement.HARD_CHINE, 2),
        ((11, 3.5, 0.5, 1.5, 0.38, 3.4), {}, Arrangement.CANOE_BODY, 0),
        ((7.5, 0.3, 0.09, 0.17, 0.42, 4), {}, Arrangement.DOUBLE_ENDER, 0),
    ],
)
def test_without_a_type_the_brief_chooses_and_says_why(size, fields, arrangement, screws):
    choice = choose_arrangement(brief_of(*size, **fields))
    assert choice[:2] == (arrangement, screws)
    assert re.fullmatch(r"The hulls have .+, to suit .+\.", choice.sentence)


def test_a_search_lowers_the_resistance_and_keeps_to_the_brief():
    family, start = typical("container ship")
    problem = Problem(family.brief, family, ThinShip(family.brief), built_in=(Bilge,))
    explored = stages.explore(problem, start, 5).positions
    before, after = (
        problem.measure(positions, FINE)
        for positions in (start, stages.finish(problem, start[:0], explored, 4))
    )
    assert after.resistance < 0.9 * before.resistance and after.faults.max() < 2e-3


def test_the_family_can_draw_a_lofted_container_ship(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    benchmark = script(ROOT / "benchmarks" / "ship_family.py")
    fit, arrangement = (
        benchmark.Fit(benchmark.triangles("fleet/container_121m"), 7.5),
        Arrangement.SINGLE_SCREW,
    )
    start = ranges(arrangement).coordinates(ranges(arrangement).usual)
    assert (
        fit.error(arrangement, fit.improved(arrangement, start, 10))
        < 0.006
        < fit.error(arrangement, start)
    )


def test_the_manual_lists_every_parameter():
    page = (ROOT / "docs" / "ship-family.md").read_text("utf-8")
    assert [item.name for item in PARAMETERS if f"| {item.label} |" not in page] == []


@pytest.mark.parametrize("arrangement", list(Arrangement))
def test_waterlines_can_crowd_at_the_water(arrangement):
    form = Form(arrangement, ranges(arrangement).usual[None], np.array([[40.0, 9, 2, 6]]))
    poles, resolution = loft(form), Resolution(40, 24, water=2 / 6)
    own = sample_offsets(form.planking, poles, np.array([6.0]), resolution)
    for offsets in (own, net_of(form, poles).offsets(6.0, resolution)):
        assert np.count_nonzero(np.abs(offsets.z - 2) < 0.1) >= 3
        assert offsets.z[0, [0, -1]] == pytest.approx([0, 6], abs=1e-3)

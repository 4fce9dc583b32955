from dataclasses import replace

import numpy as np
import pytest
from conftest import DATA
from scipy.spatial import KDTree
from usual_ships import usual_ship

import cshipgen_wb as cs
from cshipgen_wb.analysis.panel import solve_panels
from cshipgen_wb.design.deforming import deformation_problem, starting_point
from cshipgen_wb.geometry.net.splines import subdivide
from cshipgen_wb.geometry.offsets import ROUGH
from cshipgen_wb.search.objective import Indifferent
from cshipgen_wb.search.refinement import NUDGE


@pytest.fixture(scope="module")
def parent():
    """A net with no parameters and no brief, as a fit gives."""
    return replace(cs.load_design(DATA / "ship-v2.json").without_parameters(), brief=None)


@pytest.fixture(scope="module")
def improved(parent):
    fuller = cs.transform(parent, lcb=cs.particulars(parent)["lcb"] + 1.5)
    return fuller, cs.improve(fuller, count=2, effort="quick", lock="stern", limit=0.3)


def surface(design, parts):
    net = design.net
    return net.points(subdivide(net.row_knots, parts), subdivide(net.column_knots, parts))


def test_an_improved_hull_needs_less_power_on_a_grid_that_the_search_never_saw(improved):
    before, (best, second) = improved
    assert best.resistance.panel <= second.resistance.panel < best.parent.resistance.panel
    finer = [solve_panels(hull.evaluation, 1.5).total for hull in (best, before)]
    assert finer[0] < 0.985 * finer[1]


def test_it_keeps_size_volume_lcb_km_and_deck(improved):
    before, hulls = improved
    for hull in hulls:
        new, old = cs.particulars(hull), cs.particulars(before)
        for name in ("length", "beam", "draft", "depth", "volume"):
            assert new[name] == pytest.approx(old[name], rel=0.001)
        assert new["lcb"] == pytest.approx(old["lcb"], abs=0.1)
        assert hull.hydrostatics.kmt >= before.hydrostatics.kmt
        assert hull.net.grid[-1] == pytest.approx(before.net.grid[-1])


def test_a_lock_and_a_limit_hold_on_the_surface(improved):
    before, (best, _) = improved
    old, new = surface(before, 30).reshape(-1, 3), surface(best, 5).reshape(-1, 3)
    assert 0.05 < KDTree(old).query(new)[0].max() <= 0.3
    stern = surface(before, 5)[..., 0] < -0.35 * before.net.length
    assert np.array_equal(surface(best, 5)[stern], surface(before, 5)[stern])


def test_the_parent_is_saved_with_its_figure(improved, tmp_path):
    best = improved[1][0]
    cs.export(best, tmp_path / "best.json")
    again = cs.load_design(tmp_path / "best.json")
    assert again.before.resistance.panel == best.parent.resistance.panel
    assert cs.transform(again, length=1.2 * again.net.length).before is None


def test_the_volume_has_true_slopes_where_a_counter_ends_square():
    parent, brief = starting_point(usual_ship("Coaster").without_parameters(), None)
    problem, origin = deformation_problem(parent, brief, Indifferent())
    ahead, astern = (
        problem.measure(origin + nudge * np.eye(len(origin)), ROUGH).volume_error
        for nudge in (NUDGE, -NUDGE)
    )
    here = problem.measure(origin[None], ROUGH).volume_error
    assert np.abs(ahead + astern - 2 * here).max() < 0.1 * np.abs(ahead - astern).max()


def test_a_new_brief_is_met():
    parent = replace(usual_ship("Coaster").without_parameters(), brief=None)
    size = cs.particulars(parent)
    length, volume = 1.1 * size["length"], 1.05 * size["volume"]
    brief = cs.Brief(length, size["beam"], size["draft"], size["depth"], volume, 6.5, lcb=0.5)
    (best,) = cs.improve(parent, brief, count=1, effort="quick")
    assert best.evaluation.speed == 6.5 and best.unmet == []
    assert (best.net.length, best.hydrostatics.volume) == pytest.approx((length, volume), rel=0.002)
    assert best.resistance.panel < best.parent.resistance.panel


def test_more_like_this_works_without_parameters(parent):
    def spread(distance):
        hulls = cs.vary(parent, count=2, distance=distance, objective="thin_ship")
        volumes = [hull.hydrostatics.volume for hull in hulls]
        assert volumes == pytest.approx([parent.hydrostatics.volume] * 2, rel=0.001)
        return np.mean([np.abs(hull.net.poles - parent.net.poles) for hull in hulls])

    assert 0 < spread(0.15) < 0.5 * spread(0.6)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lock": "keel"}, "lock: 'keel' is unknown"),
        ({"lock": ["forebody", "afterbody"]}, "lock: it leaves nothing free"),
        ({"lock": (900, 950)}, "touches no part of the hull"),
        ({"limit": 0}, "limit: 0 will not do"),
        ({"count": 0}, "count: 0 will not do"),
    ],
)
def test_what_cannot_work_is_named(parent, options, message):
    with pytest.raises(cs.BriefError, match=message):
        cs.improve(parent, **options)


def test_a_new_brief_gets_the_transformed_hull_if_nothing_beats_it(parent, monkeypatch):
    monkeypatch.setattr("cshipgen_wb.design.improving._refined", lambda _, origin, *__: origin)
    monkeypatch.setattr("cshipgen_wb.design.improving.settle", lambda *_: [])
    with pytest.warns(cs.ShortfallWarning, match="transformed to the brief and no more"):
        (hull,) = cs.improve(parent, cs.Brief(92, 13, 5.4, 7.4, 4700, 6), effort="quick")
    assert hull.net.length == pytest.approx(92, rel=0.002) and hull.resistance.panel > 0

"""The search on a costly objective, held to one whose every value can be had."""

from dataclasses import dataclass, replace
from types import SimpleNamespace

import numpy as np
import pytest

import cshipgen_wb as cs
from cshipgen_wb.design.problems import ship_problem
from cshipgen_wb.families.ship.usual import usual
from cshipgen_wb.geometry.offsets import ROUGH
from cshipgen_wb.geometry.ship.parameters import COLUMN
from cshipgen_wb.objectives.thin_ship import ThinShip
from cshipgen_wb.search.knowledge import Knowledge
from cshipgen_wb.search.local_model import LocalModel, local_model
from cshipgen_wb.search.objective import Costly
from cshipgen_wb.search.refinement import STIFF
from cshipgen_wb.search.tilt import Tilts
from cshipgen_wb.search.trust_region import TrustedPopulation

PROBLEM, _ = ship_problem(cs.Brief(60, 10, 3, 5.5, 820, 9, vessel_type="patrol vessel"), ThinShip)
START = usual(PROBLEM.family)[None]
AFT = np.array([name.startswith(("run_", "buttock_", "transom_")) for name in COLUMN])


@dataclass
class Michell:
    """With its slopes turned round, if it `lies`."""

    lies: bool = False
    resolution = ROUGH
    is_minor = False

    def terms_near(self, hulls):
        terms = PROBLEM.objective.terms(hulls)
        return [2 * values[0] - values for values in terms] if self.lies else terms


def resistance(positions):
    return PROBLEM.measure(positions, ROUGH).resistance


def refined(part, steps):
    population = TrustedPopulation(replace(PROBLEM, objective=Costly("", [part])), START, ROUGH)
    for _ in range(steps):
        population.step(STIFF)
    population.solve(np.arange(1))
    return population


def test_a_local_model_predicts_its_neighbours():
    model = local_model(PROBLEM, Michell(), START[0])
    noise = np.random.default_rng(0).normal(0, 0.01, (20, START.shape[1]))
    near = START + noise * PROBLEM.free_columns(START)
    change = resistance(near) - resistance(START)
    assert model.resistance(near) - resistance(START) == pytest.approx(
        change, abs=0.1 * change.std()
    )


def test_true_slopes_lower_the_resistance_on_the_brief():
    population = refined(Michell(), 6)
    assert resistance(population.positions) < 0.93 * resistance(START)
    assert population.measures.faults.max() < 0.003


def test_false_slopes_are_found_out_and_do_little_harm():
    population = refined(Michell(lies=True), 6)
    assert resistance(population.positions) < 1.02 * resistance(START)
    # It has learned that the slopes along its moves are the opposite of what it is told.
    known = population.knowledge[0]
    assert known.tilt.slopes @ known.major[0].slopes(known.position) < 0


def test_a_few_moves_reveal_an_error_that_lies_in_the_shape_of_the_ends():
    tilts, generator = Tilts.near(PROBLEM, START[0]), np.random.default_rng(0)
    free, unknown = PROBLEM.free_columns(START)[0], tilts.at(START[0])
    errors = free * generator.multivariate_normal(unknown.slopes, unknown.doubt, 20)
    cases = [(error, Tilts(tilts.metric), Tilts(np.eye(len(free)))) for error in errors]
    for move in free * generator.normal(0, 0.02, (12, len(free))):
        for error, aware, blind in cases:
            for each in (aware, blind):
                each.tell(START[0], START[0] + move, error @ move, 1e-4)
    misses = [[each.at(START[0]).slopes - error for each in both] for error, *both in cases]
    aware, blind = np.linalg.norm(misses, axis=2).mean(axis=0)
    assert aware < 0.9 * blind


def test_what_a_move_shows_holds_near_it_and_not_far_away():
    tilts, start, end = Tilts(np.eye(2)), np.zeros(2), np.array([0.1, 0])
    tilts.tell(start, end, 0.01, 1e-5)
    tilts.tell(start, end[::-1], np.nan, 1e-5)
    here, far = tilts.at(end / 2), tilts.at(np.array([0, 12.0]))
    assert here.slopes == pytest.approx([0.1, 0], abs=0.003)
    assert np.diag(here.doubt) / np.diag(here.first_doubt) == pytest.approx([0, 1], abs=0.05)
    assert far.slopes == pytest.approx([0, 0], abs=1e-5)
    assert far.doubt == pytest.approx(far.first_doubt)


@dataclass
class BlindAstern(Michell):
    """Its slopes know nothing of the afterbody."""

    is_minor: bool = False

    def terms_near(self, hulls):
        residuals, rest = super().terms_near(hulls)
        if len(rest) > 1:
            blind = 1 + np.flatnonzero(AFT[PROBLEM.free_columns(START)[0]])
            residuals[blind], rest[blind] = residuals[0], rest[0]
        return residuals, rest


@pytest.mark.parametrize("parts", [[BlindAstern()], [Michell(), BlindAstern(is_minor=True)]])
def test_probes_find_a_gain_that_the_slopes_of_any_part_hide(parts):
    def after_three_steps(probes):
        population = TrustedPopulation(replace(PROBLEM, objective=Costly("", parts)), START, ROUGH)
        for _ in range(3):
            population.probe(np.arange(1), probes)
            population.step(STIFF)
        return resistance(population.positions)

    assert after_three_steps(8) < 0.995 * after_three_steps(0)


def test_a_long_midbody_keeps_its_steep_slope():
    brief = cs.Brief(120, 21, 8, 11, 16700, 6.6, vessel_type="tanker")
    problem, _ = ship_problem(brief, ThinShip)
    start, column = usual(problem.family), COLUMN["midbody_length"]
    part = SimpleNamespace(resolution=ROUGH, terms_near=problem.objective.terms)
    slopes = local_model(problem, part, start).slopes(start)
    ends = start + np.outer([0, -0.015], np.arange(len(start)) == column)
    wanted = np.diff(problem.measure(ends, ROUGH).resistance) / -0.015
    assert slopes[column] == pytest.approx(wanted.item(), rel=0.15)
    assert slopes[column] > 8 * np.percentile(np.abs(slopes[slopes != 0]), 75)


def test_a_minor_part_follows_the_major_one_and_its_lean_fades():
    def plane(anchor, newtons, slope):
        return LocalModel(
            np.array([anchor]), newtons, np.array([slope]), np.zeros(2), np.zeros((1, 2))
        )

    def after(distance, slope):
        tilts = Tilts(np.eye(1))
        tilt = tilts.at(np.zeros(1))
        known = Knowledge(
            np.zeros(1), (plane(0, 100, 10),), (plane(0, 50, slope),), tilt, np.eye(1)
        )
        (minor,), there = (
            known.moved((plane(distance, 120, 30),), tilts).minor,
            np.array([distance]),
        )
        return minor.resistance(there), minor.slopes(there)[0] / minor.resistance(there)

    assert after(1.0, 5) == pytest.approx((60, 0.25))
    assert after(1e-6, 1) == pytest.approx((60, 0.25 - 0.08))
    assert after(8.0, 1)[1] == pytest.approx(0.25, abs=1e-3)

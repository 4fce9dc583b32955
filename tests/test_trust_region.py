"""The search on a costly objective, held to one whose every value can be had."""

from dataclasses import dataclass, replace

import numpy as np
import pytest

import cshipgen_wb as cs
from cshipgen_wb.design.problems import ship_problem
from cshipgen_wb.families.ship.usual import usual
from cshipgen_wb.geometry.offsets import ROUGH
from cshipgen_wb.objectives.thin_ship import ThinShip
from cshipgen_wb.search.knowledge import Knowledge
from cshipgen_wb.search.local_model import LocalModel, local_model
from cshipgen_wb.search.objective import Costly
from cshipgen_wb.search.refinement import STIFF
from cshipgen_wb.search.tilt import Tilt
from cshipgen_wb.search.trust_region import TrustedPopulation

PROBLEM, _ = ship_problem(cs.Brief(60, 10, 3, 5.5, 820, 9, vessel_type="patrol vessel"), ThinShip)
START = usual(PROBLEM.family)[None]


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
    tilt, generator = Tilt.unknown(PROBLEM, START[0]), np.random.default_rng(0)
    error = generator.multivariate_normal(tilt.slopes, tilt.doubt)
    blind = replace(tilt, doubt=np.diag(1.0 * PROBLEM.free_columns(START)[0]))
    for move in generator.normal(0, 0.05, (12, len(error))):
        tilt, blind = (each.told(move, error @ move, 1e-4) for each in (tilt, blind))
    assert np.linalg.norm(tilt.slopes - error) < 0.7 * np.linalg.norm(blind.slopes - error)
    assert np.trace(tilt.doubt) < np.trace(tilt.moved(1).doubt) < np.trace(tilt.first_doubt)


def test_a_minor_part_follows_the_major_one_and_its_lean_fades():
    def plane(anchor, newtons, slope):
        return LocalModel(
            np.array([anchor]), newtons, np.array([slope]), np.zeros(2), np.zeros((1, 2))
        )

    tilt = Tilt(np.zeros(1), np.eye(1), np.eye(1))

    def after(distance, slope):
        known = Knowledge(
            np.zeros(1), (plane(0, 100, 10),), (plane(0, 50, slope),), tilt, np.eye(1)
        )
        (minor,), there = known.moved((plane(distance, 120, 30),)).minor, np.array([distance])
        return minor.resistance(there), minor.slopes(there)[0] / minor.resistance(there)

    assert after(1.0, 5) == pytest.approx((60, 0.25))
    assert after(1e-6, 1) == pytest.approx((60, 0.25 - 0.08))
    assert after(8.0, 1)[1] == pytest.approx(0.25, abs=1e-3)

"""Which hull leads a search, and which give way, on a cheap objective in place of the flow."""

from dataclasses import replace

import numpy as np
import pytest
from test_trust_region import PROBLEM, START, Michell

from cshipgen_wb.geometry.offsets import ROUGH
from cshipgen_wb.search.flow_stages import _leaders_first, _one_speed_last
from cshipgen_wb.search.local_model import total_resistance
from cshipgen_wb.search.objective import Costly
from cshipgen_wb.search.refinement import STIFF
from cshipgen_wb.search.trust_region import TrustedPopulation


@pytest.fixture
def population():
    """One hull that has been refined, and three that have taken one step."""
    problem = replace(PROBLEM, objective=Costly("", [Michell()]))
    found = TrustedPopulation(problem, START.repeat(4, axis=0), ROUGH)
    found.step(STIFF)
    for _ in range(4):
        found.step(STIFF, rows=np.array([1]))
    return found


def test_a_promise_does_not_take_the_lead_from_a_solved_hull(population):
    population.measures.residuals[0], population.measures.rest[0] = 0, 1.0
    assert population.merit(1).argmin() == 0
    assert list(_leaders_first(population.subset(np.array([1, 0, 2])), 1)) == [0, 1, 2]
    assert list(_leaders_first(population, 2)) == [1, 0, 2, 3]


def test_a_hull_without_a_solution_does_not_lead(population):
    population.knowledge[0] = None
    assert list(_leaders_first(population, 1)) == [1, 2, 3, 0]


def test_a_hull_that_wins_at_one_speed_only_gives_way(population):
    population = population.subset(np.ones(4, int))
    known = population.knowledge[0]
    newtons = total_resistance(known.major, known.position)
    population.measures.residuals[:] = 0
    population.measures.rest[:] = newtons * np.array([1.06, 1.2, 1.0, 1.01])
    population.knowledge = [
        replace(known, major=(known.major[0].times(share),)) for share in (0.98, 1.2, 1.0, 0.99)
    ]
    assert list(_one_speed_last(population)) == [2, 3, 1, 0]

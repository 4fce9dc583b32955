"""Generation in the ship family.

    python benchmarks/ships.py [quick | thorough] [random] [TYPE ...]

With "random", each brief is run again from random hulls in place of the diffusion model's, with
more steps so that it takes as long.
"""

import sys
from dataclasses import replace
from unittest.mock import patch

import numpy as np
from measuring import ROOT, against_baseline, baseline, cs, peak_megabytes, show, timed, totals

from cshipgen_wb.brief.presets import EXAMPLES
from cshipgen_wb.design import generation
from cshipgen_wb.design.proposals import ShipCube
from cshipgen_wb.families.ship.usual import usual
from cshipgen_wb.geometry.meshes import closed_mesh
from cshipgen_wb.search.flow_stages import FLOW_EFFORTS

sys.path.append(str(ROOT.parent / "shared" / "tools"))
from fairness import fairness

MODES = ("quick", "thorough", "random")


def random_hulls(problem, _, count, seed, __):
    """About the usual hull for the brief, as widely as the training set's first hulls."""
    generator, centre = np.random.default_rng(seed), usual(problem.family)
    drawn = centre + 0.12 * generator.standard_normal((count, len(centre)))
    return ShipCube(problem.family).tidy(drawn)


def without_networks(brief, effort):
    longer = replace(FLOW_EFFORTS[effort], exploring_steps=FLOW_EFFORTS[effort].exploring_steps + 1)
    with (
        patch.object(generation, "propose", random_hulls),
        patch.object(generation, "guessed_costs", lambda _, __, samples: np.zeros(len(samples))),
        patch.dict(FLOW_EFFORTS, {effort: longer}),
    ):
        return cs.generate(brief, backend="onnx", effort=effort)


def unfairness(design):
    vertices, triangles = closed_mesh(design.net.mesh_grid())
    return fairness(vertices[triangles], design.evaluation.draft)


if __name__ == "__main__":
    effort = next((word for word in sys.argv if word in MODES[:2]), "normal")
    kinds = [word for word in sys.argv[1:] if word not in MODES]
    print(f"Baseline: {baseline():.3f} s.")
    rival = ["random: hulls", "best", "median", "time"] * ("random" in sys.argv)
    show("type", "hulls", "best, kN", "median over best", "wiggle", "kinks", "time", *rival)
    for brief in (each for each in EXAMPLES if each.vessel_type in kinds or not kinds):
        designs, seconds = timed(lambda b=brief: cs.generate(b, backend="onnx", effort=effort))
        ours = totals(designs)
        wiggle, kinks = unfairness(designs[0])
        cells = [f"{ours[0] / 1e3:.4g}", f"{np.median(ours) / ours[0]:.3f}"]
        cells += [f"{wiggle:.1f}°", f"{kinks:.2f}°", against_baseline(seconds)]
        if rival:
            others, longer = timed(lambda b=brief: without_networks(b, effort))
            shares = (f"{pick(totals(others)) / pick(ours):.3f}" for pick in (np.min, np.median))
            cells += [len(others), *shares, f"{longer / seconds:.2f}"]
        show(brief.vessel_type, len(designs), *cells)
        cs.export(designs[0], f"{brief.vessel_type}.json")
    print(f"Peak memory: {peak_megabytes():.0f} MB.")

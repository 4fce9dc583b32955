"""Generated and improved hulls against real ones.

    python benchmarks/rivals.py [improve | cut] [NAME ...]

A rival is the first hull at default settings for a real hull's type, wetted length, beam, draft,
volume, LCB, KM and speed. It must fit within that length, overhangs and all. Each is written as STL
and JSON into the current folder, for a check by RANS. With "cut", the real hull is cut off at that
length and takes the rival's place, which shows what its overhangs are worth.

Ratios are of the panel total, at twice the panels that ranked the hulls; those at other speeds
are at the usual number.
"""

import sys
import warnings
from dataclasses import replace

import numpy as np
from measuring import against_baseline, cs, show, timed
from real_ships import BENCHMARK_SHIPS, real_ships

from cshipgen_wb.analysis.solving import Job, solve_all
from cshipgen_wb.geometry.mesh.mesh_hull import MeshHull


def wetted_ends(real):
    return -real.evaluation.offsets.reach(-1).max(), real.evaluation.offsets.reach(1).max()


def rivals_brief(kind, real):
    here, found = real.evaluation, real.hydrostatics
    stern, bow = wetted_ends(real)
    lcb = 100 * (found.lcb - (stern + bow) / 2) / (bow - stern)
    size = bow - stern, here.shape.beam, here.draft, here.shape.depth - here.baseline
    gm = 0.1 * here.shape.beam
    stability = {"kg": found.kmt - gm, "min_gm": gm}
    return cs.Brief(*size, found.volume, here.speed, real.name, kind, lcb, **stability)


def ratios(ours, theirs):
    """At the design speed, and at 90% and 110% of it."""
    jobs = [
        Job(replace(hull.evaluation, speed=share * hull.evaluation.speed), refinement)
        for hull in (ours, theirs)
        for share, refinement in ((1, 2), (0.9, 1), (1.1, 1))
    ]
    totals = np.reshape([getattr(flow, "total", np.nan) for flow in solve_all(jobs)], (2, 3))
    return totals[0] / totals[1]


def rival(kind, real):
    hulls = cs.generate(rivals_brief(kind, real), backend="onnx")
    if hulls:
        for suffix in ("stl", "json"):
            cs.export(hulls[0], f"{real.name}-rival.{suffix}")
    return hulls, real


def improvement(_, real):
    parent = cs.fit(real)
    return cs.improve(parent, count=1), parent


def without_overhangs(_, real):
    (stern, bow), triangles = wetted_ends(real), real.evaluation.shape.triangles.copy()
    triangles[..., 0] = triangles[..., 0].clip(stern, bow) - (stern + bow) / 2
    return [cs.Design("", replace(real.evaluation, shape=MeshHull(triangles)))], real


MODES = {"improve": improvement, "cut": without_overhangs}

if __name__ == "__main__":
    warnings.simplefilter("ignore", cs.ShortfallWarning)
    make = next((MODES[word] for word in sys.argv if word in MODES), rival)
    show("hull", "Froude number", "hulls", "power", "at 90%", "at 110%", "by Holtrop", "time")
    fleet = []
    for kind, real in real_ships([name for name in sys.argv[1:] if name not in MODES]):
        try:
            (hulls, other), seconds = timed(lambda kind=kind, real=real: make(kind, real))
        except cs.FitError as error:
            show(real.name, error)
            continue
        if not hulls:
            show(real.name, *hulls.notes)
            continue
        found = ratios(hulls[0], other)
        holtrop = (hulls[0].resistance.holtrop or np.nan) / (other.resistance.holtrop or np.nan)
        figures = (f"{value:.3f}" for value in (*found, holtrop))
        froude = f"{real.evaluation.froude_number:.2f}"
        show(real.name, froude, len(hulls), *figures, against_baseline(seconds))
        if make is rival and len(hulls) < 12:
            print(hulls.notes[0])
        if real.name not in BENCHMARK_SHIPS:
            fleet.append(found[0])
    if fleet:
        print(f"The fleet's median is {np.median(fleet):.3f}, and its worst {max(fleet):.3f}.")

"""Generation for random briefs, across the proportions that the ship model has learned.

    python benchmarks/ranges.py [NUMBER ...]

The briefs are numbered, and take the types in turn. Their proportions and speeds are drawn
independently, so some are far too full or too short for their speed.
"""

import sys
import warnings

import numpy as np
from measuring import against_baseline, cs, show, timed, totals

from cshipgen_wb.research.training.ship_briefs import PROPORTIONS, random_brief

KINDS = list(PROPORTIONS)

if __name__ == "__main__":
    warnings.simplefilter("ignore", cs.ShortfallWarning)
    show("brief", "type", "block", "Froude number", "hulls", "best, kN", "median over best", "time")
    for number in list(map(int, sys.argv[1:])) or range(3 * len(KINDS)):
        brief = random_brief(KINDS[number % len(KINDS)], np.random.default_rng([9, number]))
        hulls, seconds = timed(lambda b=brief: cs.generate(b, backend="onnx"))
        ours = totals(hulls) if hulls else [np.nan]
        asked = (f"{value:.2f}" for value in (brief.block_coefficient, brief.froude_number))
        found = len(hulls), f"{ours[0] / 1e3:.4g}", f"{np.median(ours) / ours[0]:.3f}"
        show(number, brief.vessel_type, *asked, *found, against_baseline(seconds))

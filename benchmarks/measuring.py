"""What the benchmarks share: the baseline, clocks, and briefs."""

import csv
import statistics
import sys
import time
from functools import cache
from pathlib import Path

import numpy as np
from scipy.integrate import trapezoid

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

import cshipgen_wb as cs  # noqa: E402
from cshipgen_wb.brief.presets import PAPER_CASES  # noqa: E402

with open(ROOT / "tests" / "data" / "best_known.csv") as file:
    BEST_KNOWN = {row["name"]: float(row["thin_ship"]) for row in csv.DictReader(file)}

OTHER_VESSELS = (
    cs.Brief(180, 32, 11, 17, 51000, 7.5, "Tanker"),
    cs.Brief(80, 18, 5.5, 8, 5200, 6.7, "Supply vessel"),
    cs.Brief(24, 7, 2.8, 3.8, 250, 5, "Trawler"),
    cs.Brief(14, 4, 0.8, 2, 17, 4, "Yacht"),
)
CASES = (*PAPER_CASES, *OTHER_VESSELS)


def timed(work):
    started = time.perf_counter()
    result = work()
    return result, time.perf_counter() - started


def median_seconds(work, repeats=7):
    return statistics.median(timed(work)[1] for _ in range(repeats))


@cache
def example():
    return cs.load_design(ROOT / "tests" / "data" / "design-v1.json")


def plain_wave_resistance(hull, draft, speed):
    """Michell's integral as one would first write it: one hull, one wave angle at a time."""
    x, z = np.linspace(0, hull.length, 301), np.linspace(0, draft, 51)
    y, wavenumber, angles = hull.half_breadths(x, z), 9.81 / speed**2, np.linspace(0, 2.3, 300)
    spectrum = []
    for secant in np.cosh(angles):
        waves = np.exp(wavenumber * secant * (secant * (z[:, None] - draft) + 1j * x))
        spectrum.append(abs(trapezoid(trapezoid(y * waves, x), z)) ** 2 * secant**4)
    return 4 * 1025 * 9.81**2 * wavenumber**2 / (np.pi * speed**2) * trapezoid(spectrum, angles)


@cache
def baseline():
    """Seconds for that plain integral, on this machine and in this run."""
    return median_seconds(lambda: plain_wave_resistance(example().hull, 2.8, 5))


def against_baseline(seconds):
    return f"{seconds:.3g} s ({seconds / baseline():.3g} baselines)"


def peak_megabytes():
    """Of this process, on Linux."""
    status = Path("/proc/self/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def totals(designs):
    """By the panel solver, in newtons; infinite where it gives none."""
    return np.array([design.resistance.panel or np.inf for design in designs])


def show(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)

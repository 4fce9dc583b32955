"""The commands that repeat the study, the training and the validation."""

from __future__ import annotations

import os
from argparse import Namespace
from pathlib import Path
from typing import Any

from ..cores import usable_cores
from ..files import check_new_folder, check_not_input
from ..networks.backends import BACKENDS
from ..networks.model import SUBFOLDERS, ModelError, load_model
from ..optional import require
from ..own_files import OwnFiles
from .options import CASES, cluster, command

_VALIDATION = Path("docs/validation.md")


def add_commands(commands: Any) -> None:
    add = command(commands, study)
    add("--out", type=Path, default=Path("study"))
    add("--seeds", type=int, default=3, help="for the comparison at equal time")
    add("--cases", nargs="+", choices=CASES, default=list(CASES))
    add("--samples", type=int, default=512)
    add("--backend", choices=["auto", *BACKENDS], default="auto")
    add("--models", type=Path)

    add = command(commands, train)
    add("--work", type=Path, default=Path(".training"), help="for the training set and checkpoints")
    add("--out", type=Path, default=Path(".training/model"), help="for the finished model")
    add("--family", choices=SUBFOLDERS, help="train this one alone (default: both)")
    add("--seed", type=int, default=0)
    add("--size", type=float, default=1.0, help="multiplies every count of hulls and steps")
    add("--rounds", type=int, default=8, help="the most; it stops when a round no longer helps")
    add("--teacher", type=Path, metavar="MODELS", help="ships start from this model's samples")
    add("--threads", type=int)
    add("--scheduler", metavar="ADDRESS", help="make the training set on this Dask scheduler")

    add = command(commands, validate)
    add("benchmarks", type=Path, help="the folder of benchmark hulls and tank results")
    add("--out", type=Path, help=f"the page (default: {_VALIDATION})")


def study(options: Namespace) -> None:
    """Repeat the paper's study, and compare methods at equal time."""
    from ..research.study.running import run_study

    out, cases = options.out, [CASES[name] for name in options.cases]
    check_new_folder(out)
    own, names = OwnFiles(out), ["study.md", *(f"{name}.png" for name in options.cases)]
    own.check(names)
    try:
        run_study(out, cases, options.samples, options.seeds, options.backend, options.models)
    finally:
        if out.is_dir():
            own.record(names)


def train(options: Namespace) -> None:
    """Make the training set and train the networks. Run it again to resume."""
    families = [options.family] if options.family else list(SUBFOLDERS)
    for family in families:
        _check_model_folder(options.out, family)
    check_new_folder(options.work)
    for package in ("torch", "onnx"):
        require(package, "Training")
    from ..research.training import pipeline

    teachers = {"ship": load_model(options.teacher, "ship")} if options.teacher else {}
    with cluster(options.scheduler) as executor:
        workers = options.threads or usable_cores()
        for family in families:
            plan = pipeline.Plan(
                options.seed, options.size, options.rounds, family, teachers.get(family)
            )
            pipeline.train(options.work, options.out, plan, workers, executor)
    print(f"The model is in {options.out}.")


def validate(options: Namespace) -> None:
    """Write the page that holds every method against towing-tank results."""
    from ..research.validation import write_validation

    out = options.out or _VALIDATION
    check_not_input(out, *options.benchmarks.rglob("*"))
    if not options.out and out.exists() and b"cshipgen_wb validate" not in out.read_bytes():
        raise FileExistsError(f"{out} is not a page that this command wrote; give --out.")
    write_validation(options.benchmarks, out)


def _check_model_folder(models: Path, family: str) -> None:
    """A model may take the place of a model, but of no other files that have the same names."""
    check_new_folder(models)
    out = models / SUBFOLDERS[family]
    taken = [name for name in load_model().manifest["checksums"] if os.path.lexists(out / name)]
    try:
        if taken:
            load_model(models, family)
    except ModelError:
        raise FileExistsError(
            f"{out / taken[0]} would be replaced, and is not part of a whole model. Rename or "
            "move it, or give another folder."
        ) from None

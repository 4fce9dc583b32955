"""The whole training run: resumable, seeded, and spread over the cores.

Every piece of work writes one file or folder in the work folder and draws from a generator seeded
by its name, so a run that is started again skips what is there and gives the same result.
"""

from __future__ import annotations

import json
import logging
import multiprocessing
import os
import shutil
import time
import zlib
from collections.abc import Callable, Mapping
from concurrent.futures import Executor, ProcessPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ...cores import WORKER_VARIABLES
from ...files import replacing, write_text
from ...networks.model import MANIFEST, NETWORKS, SUBFOLDERS, Model, Normaliser, load_model
from ...networks.perceptron import Layers
from . import ship_sources, sources
from .export import write_model
from .fitting import fit
from .lessons import LESSONS
from .records import Records, Source

_LOG = logging.getLogger(__name__)
_STEPS = {
    "shipd": {
        "denoiser": {"first": 2000, "round": 3500, "last": 6000},
        "resistance": {"first": 1200, "round": 1500, "last": 50_000},
        "hydrostatics": {"first": 1500, "round": 1500, "last": 10_000},
        "feasibility": {"first": 1500, "round": 2000, "last": 16_000},
    },
    "ship": {
        "denoiser": {"first": 1500, "round": 1200, "last": 3000},
        "resistance": {"first": 800, "round": 800, "last": 2500},
        "hydrostatics": {"first": 2500, "round": 800, "last": 6000},
        "feasibility": {"first": 500, "round": 200, "last": 1000},
    },
}
_LEAST_GAIN = 0.003
"""A round helps if it lowers the mean ln(resistance) on the trial briefs by this much."""
_TRIAL_BRIEFS = 48
_TABLE_VERSION = 2


@dataclass(frozen=True)
class Plan:
    seed: int = 0
    size: float = 1.0
    """Multiplies every count of hulls, briefs and steps."""
    most_rounds: int = 8
    family: str = "shipd"
    teacher: Model | None = None
    """For ships: the first round refines this model's samples, in place of the usual hulls."""

    @property
    def origin(self) -> dict[str, Any]:
        """What decides the training set."""
        taught = {"teacher": self.teacher.manifest["checksums"]} if self.teacher else {}
        return {"seed": self.seed, "size": self.size} | taught

    def scaled(self, count: int) -> int:
        return max(round(count * self.size), 3)


def train(
    work: Path, out: Path, plan: Plan, workers: int | None = None, executor: Executor | None = None
) -> None:
    """Make the training set in `work`, train on it, and write the model folder `out`.

    The training set is made on `executor`, if there is one; the networks are trained here.
    """
    work, out = (folder / SUBFOLDERS[plan.family] for folder in (work, out))
    _claim(work, plan)
    os.environ.update(WORKER_VARIABLES)
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as local:
        run = _Run(work, plan, local, executor or local)
        model = run.ships() if plan.family == "ship" else run.papers_hulls()
    shutil.copytree(model.folder, out, dirs_exist_ok=True)


def _claim(work: Path, plan: Plan) -> None:
    work.mkdir(parents=True, exist_ok=True)
    path, settings = work / "plan.json", plan.origin | {"tables": _TABLE_VERSION}
    if path.exists() and (found := json.loads(path.read_text())) != settings:
        raise ValueError(
            f"{work} holds a run with {found}. Give the same options, or another folder."
        )
    write_text(path, json.dumps(settings))


class _Run:
    def __init__(self, work: Path, plan: Plan, local: Executor, anywhere: Executor) -> None:
        self.work, self.plan, self.local, self.anywhere = work, plan, local, anywhere
        self.tables: list[Path] = []
        self.trials: list[float] = []

    def ships(self) -> Model:
        self.make("random", ship_sources.random_records, 45_000, 4500)
        self.make("round0", ship_sources.round_records, 330, 15, self.plan.teacher, 0)
        model = self.fit("first", "first", None)
        self.goes_on("first", ship_sources.trial_merits, model)
        for number in range(1, self.plan.most_rounds + 1):
            self.make(f"round{number}", ship_sources.round_records, 330, 15, model, number)
            model = self.fit(f"round{number}", "round", model)
            if not self.goes_on(f"round{number}", ship_sources.trial_merits, model):
                break
        return self.fit(f"last{len(self.trials)}", "last", model)

    def papers_hulls(self) -> Model:
        self.make("random", sources.random_records, 30_000, 1500)
        self.make("infeasible", sources.infeasible_records, 82_793, 5000)
        model = self.fit("first", "first", None)
        guided = _load(self.make("guided", sources.guided_records, 41_752, 2000, model))
        self.make(
            "bulbs", sources.bulb_records, 10_416, 1500, guided[guided.source == Source.GUIDED]
        )
        for number in range(1, self.plan.most_rounds + 1):
            self.make(f"round{number}", sources.round_records, 560, 14, model, number)
            model = self.fit(f"round{number}", "round", model)
            if not self.goes_on(f"round{number}", sources.trial_merits, model):
                break
        records, rounds = _load(self.tables), len(self.trials)
        winners = records[records.source == Source.WINNER]
        self.make(f"neighbours{rounds}", sources.neighbour_records, 150_000, 5000, winners)
        return self.fit(f"last{rounds}", "last", model)

    def make(
        self, name: str, source: Callable[..., Records], total: int, chunk: int, *arguments: Any
    ) -> list[Path]:
        total = self.plan.scaled(total)
        counts = [min(chunk, total - start) for start in range(0, total, chunk)]
        jobs = {
            self.work / (file := f"{name}-{index}.npz"): (
                source,
                self._generator(file),
                count,
                *arguments,
            )
            for index, count in enumerate(counts)
        }
        _complete(name, self.anywhere, jobs, Records.save)
        self.tables += jobs
        return list(jobs)

    def fit(self, name: str, stage: str, start: Model | None) -> Model:
        family, models = self.plan.family, self.work / f"model-{name}"
        folder = models / SUBFOLDERS[family]
        if not (folder / MANIFEST).exists():
            paths = {network: self.work / f"{name}-{network}.npz" for network in NETWORKS}
            jobs = {
                path: (
                    *(_fit_network, self._generator(path.name), family, network, self.tables),
                    *(
                        self.plan.scaled(_STEPS[family][network][stage]),
                        start and start.layers[network],
                    ),
                )
                for network, path in paths.items()
            }
            _complete(f"training {name}", self.local, jobs, _save_network)
            records = _load(self.tables)
            summary = self.plan.origin | {
                "most_rounds": self.plan.most_rounds,
                "hulls": {
                    kind.name.lower(): int((records.source == kind).sum()) for kind in Source
                },
                "trial_scores": self.trials,
            }
            networks = {network: _load_network(path) for network, path in paths.items()}
            write_model(folder, family, networks, _normaliser(records), summary)
        return load_model(models, family)

    def goes_on(self, name: str, trial: Callable[..., list[float]], model: Model) -> bool:
        """Score the `model` on the trial briefs, and say whether it gained on the one before."""
        count = self.plan.scaled(_TRIAL_BRIEFS // 2)
        jobs = {
            self.work / f"{name}-trial{half}.json": (
                *(trial, self._generator(f"trial{half}"), count, model),
            )
            for half in range(2)
        }
        _complete(
            f"trying {name}", self.anywhere, jobs, lambda m, path: write_text(path, json.dumps(m))
        )
        merits = np.array([json.loads(path.read_text()) for path in jobs])
        self.trials.append(float(merits[np.isfinite(merits)].mean()))
        _LOG.info("%s: the trial briefs score %.4f", name, self.trials[-1])
        return len(self.trials) < 2 or self.trials[-1] <= self.trials[-2] - _LEAST_GAIN

    def _generator(self, name: str) -> np.random.Generator:
        return np.random.default_rng([self.plan.seed, zlib.crc32(name.encode())])


def _complete(
    name: str, executor: Executor, jobs: Mapping[Path, tuple], save: Callable[[Any, Path], None]
) -> None:
    """Run each job, a function and its arguments, whose file is missing, and save its result."""
    futures = {executor.submit(*job): path for path, job in jobs.items() if not path.exists()}
    started = time.monotonic()
    try:
        for done, future in enumerate(as_completed(futures), 1):
            save(future.result(), futures[future])
            left = (time.monotonic() - started) / done * (len(futures) - done)
            finished = len(jobs) - len(futures) + done
            _LOG.info(f"{name}: {finished} of {len(jobs)}, about {left:.0f} s left")
    finally:
        for future in futures:
            future.cancel()


def _fit_network(
    generator: np.random.Generator,
    family: str,
    network: str,
    tables: list[Path],
    steps: int,
    start: Layers | None,
) -> tuple[Layers, dict[str, float]]:
    records = _load(tables)
    return fit(LESSONS[network](records, _normaliser(records), family), steps, generator, start)


def _save_network(fitted: tuple[Layers, dict[str, float]], path: Path) -> None:
    layers, score = fitted
    with replacing(path) as temporary:
        np.savez(
            temporary, *(array for layer in layers for array in layer), score=json.dumps(score)
        )


def _load_network(path: Path) -> tuple[Layers, dict[str, float]]:
    with np.load(path, allow_pickle=False) as saved:
        arrays = [saved[f"arr_{index}"] for index in range(len(saved.files) - 1)]
        return list(zip(arrays[::2], arrays[1::2])), json.loads(str(saved["score"]))


def _load(tables: list[Path]) -> Records:
    return Records.join([Records.load(path) for path in tables])


def _normaliser(records: Records) -> Normaliser:
    """From the random hulls alone, so that it stays the same from round to round."""
    coordinates = records.coordinates[records.source == Source.RANDOM]
    return Normaliser(coordinates.mean(axis=0), np.maximum(coordinates.std(axis=0), 0.05))

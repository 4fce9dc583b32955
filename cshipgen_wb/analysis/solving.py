"""Solving the flow past many hulls, on every core.

Each core gets a Python of its own, which also keeps FreeCAD's window alive meanwhile. Jobs and
results travel as lines of JSON.
"""

from __future__ import annotations

import logging
import os
import queue
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, fields
from subprocess import Popen
from typing import Any

import numpy as np

from ..cores import start_python, usable_cores
from ..progress import Progress, silent
from .packing import pack, unpack
from .panel import PanelError, PanelResult, coarse_resistance, solve_panels
from .panel.changes import CoarseResistance
from .underway import Underway

_LOG = logging.getLogger(__name__)
_MOST_PROCESSES = 8
"""Each may take a gigabyte."""
_ACTIVITY = "Solving the flow"

Outcome = PanelResult | PanelError


@dataclass(frozen=True)
class Job:
    hull: Underway
    refinement: float = 1.0


class Solvers:
    """Runs the solver's functions in `cores` processes, for as many threads as call it at once.

    With none, it runs them in the calling thread.
    """

    def __init__(self, processes: Sequence[Popen[str]] = ()) -> None:
        self.cores = len(processes)
        self._idle: queue.SimpleQueue[Popen[str]] = queue.SimpleQueue()
        for process in processes:
            self._idle.put(process)

    def flow(self, job: Job) -> Outcome:
        plain = Underway(**{item.name: getattr(job.hull, item.name) for item in fields(Underway)})
        try:
            return self._run(solve_panels, plain if self.cores else job.hull, job.refinement)
        except PanelError as error:
            return error

    def coarse(self, *arguments: Any) -> CoarseResistance:
        """As `coarse_resistance`."""
        return CoarseResistance(*self._run(coarse_resistance, *arguments))

    def _run(self, function: Callable[..., Any], *arguments: Any) -> Any:
        if not self.cores:
            return _quietly(function, *arguments)
        request, process = pack([function.__name__, *arguments]), self._idle.get()
        assert process.stdin and process.stdout
        try:
            print(request, file=process.stdin, flush=True)
            answer = process.stdout.readline()
        finally:
            self._idle.put(process)
        if not answer:
            raise RuntimeError(f"The panel solver's process ended with status {process.wait()}.")
        if isinstance(outcome := unpack(answer), str):
            raise PanelError(outcome)
        return outcome


Cores = int | Solvers | None
"""How many to use, or those that are running already. None is all."""


@contextmanager
def solvers(threads: Cores = None, jobs: int = _MOST_PROCESSES) -> Iterator[Solvers]:
    """For up to so many `jobs` at once. Leaving, as by a cancelled progress, ends their work."""
    if isinstance(threads, Solvers):
        yield threads
        return
    cores = min(threads or usable_cores(), _MOST_PROCESSES, jobs)
    in_a_window = getattr(sys.modules.get("FreeCAD"), "GuiUp", False)
    with ExitStack() as stack:
        count = cores if cores > 1 or in_a_window else 0
        started = (start_python(__name__, encoding="utf-8") for _ in range(count))
        processes = [stack.enter_context(process) for process in started]
        try:
            yield Solvers(processes)
        finally:
            for process in processes:
                process.kill()
                assert process.stdin
                # What it had yet to read must not hide the reason for leaving.
                with suppress(OSError):
                    process.stdin.close()


def solve_all(
    jobs: Sequence[Job], threads: Cores = None, progress: Progress = silent
) -> list[Outcome]:
    """The flow for each job, or the solver's reason for giving none."""
    _LOG.debug("Solving %d flows.", len(jobs))
    with solvers(threads, len(jobs)) as running:
        if not running.cores:
            outcomes = []
            for index, job in enumerate(jobs):
                progress(index / len(jobs), _ACTIVITY)
                outcomes.append(running.flow(job))
            return outcomes
        pool = ThreadPoolExecutor(running.cores)
        futures = [pool.submit(running.flow, job) for job in jobs]
        try:
            while waiting := wait(futures, timeout=0.1).not_done:
                progress(1 - len(waiting) / len(jobs), _ACTIVITY)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        return [future.result() for future in futures]


def _quietly(function: Callable[..., Any], *arguments: Any) -> Any:
    """A search tries hulls that give NaN, and looks for that itself."""
    with np.errstate(all="ignore" if function is coarse_resistance else None):
        return function(*arguments)


def _serve() -> None:
    functions = {each.__name__: each for each in (solve_panels, coarse_resistance)}
    # A line is cut short if the program that was sending it has ended.
    while (line := sys.stdin.readline()).endswith("\n"):
        name, *arguments = unpack(line)
        try:
            outcome = _quietly(functions[name], *arguments)
        except ValueError as error:
            outcome = str(error)
        print(pack(outcome), flush=True)


if __name__ == "__main__":
    try:
        _serve()
    except BrokenPipeError:
        # That program has ended during a solve. Python would complain again as it closes the pipe.
        os._exit(0)

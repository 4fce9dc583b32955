"""How many cores there are to use, and Pythons of our own to use them with."""

from __future__ import annotations

import math
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_CONTROL_GROUP = Path("/sys/fs/cgroup")
WORKER_VARIABLES = {
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    # Otherwise glibc hands every large temporary array back to the system, which is slow.
    "MALLOC_TRIM_THRESHOLD_": "1000000000",
    "MALLOC_MMAP_THRESHOLD_": "1000000000",
}
"""For a process that has one core to itself."""


def usable_cores() -> int:
    """Those that this process may run on, and no more than its container's share of time."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        # Without a limit the files are missing, or the quota is "max" or -1.
        with suppress(OSError, ValueError):
            words = " ".join((_CONTROL_GROUP / name).read_text() for name in names).split()
            quota, period = map(int, words)
            if quota > 0:
                return min(allowed or 1, math.ceil(quota / period))
    return allowed or 1


def in_threads(
    work: Callable[[_Item], _Result], items: Sequence[_Item], threads: int
) -> list[_Result]:
    """For `work` that spends its time in numpy or waiting. One thread is the caller's own."""
    if min(threads, len(items)) <= 1:
        return [work(item) for item in items]
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, items))


def start_python(module: str, **options: Any) -> subprocess.Popen[Any]:
    """Run `module` in a Python that has this one's packages, one thread and no window.

    This works inside FreeCAD and in unguarded scripts, where `multiprocessing` does not. Its input
    and output are pipes, and `options` go to `subprocess.Popen`.
    """
    if hasattr(signal, "SIGPIPE"):
        # FreeCAD's Python does not ignore this, so writing to a process that was stopped would end
        # FreeCAD itself. Threads that this one starts inherit the mask.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGPIPE})
    paths = [str(Path(__file__).parents[1]), *filter(None, sys.path)]
    variables = {"PYTHONPATH": os.pathsep.join(paths), "PYTHONUTF8": "1"}
    return subprocess.Popen(
        [python_program(), "-m", module],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | WORKER_VARIABLES | variables,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        **options,
    )


def python_program() -> str:
    """In FreeCAD `sys.executable` is FreeCAD, and its Python lies beside it or under its prefix."""
    if Path(sys.executable).name.lower().startswith("python"):
        return sys.executable
    names = ["python{}.{}".format(*sys.version_info), "python3", "python", "python.exe"]
    for folder in (Path(sys.prefix, "bin"), Path(sys.executable).parent, Path(sys.prefix)):
        for name in names:
            if (folder / name).is_file():
                return str(folder / name)
    raise RuntimeError("this FreeCAD has no Python program; pass executor=ThreadPoolExecutor()")

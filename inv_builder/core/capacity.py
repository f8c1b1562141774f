"""How many cores and how much memory this process may use. In a container that is less than the machine has."""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_OWN_GROUPS = Path("/proc/self/cgroup")
_ALL_GROUPS = Path("/sys/fs/cgroup")


def count_of_cores() -> int:
    """Return how many cores may be kept busy. ``PYTHON_CPU_COUNT`` counts on Python 3.11 and 3.12 too."""
    chosen = str(sys._xoptions.get("cpu_count") or os.environ.get("PYTHON_CPU_COUNT"))
    counts = [int(chosen)] if chosen.isdecimal() else []
    if hasattr(os, "sched_getaffinity"):
        counts.append(len(os.sched_getaffinity(0)))
    else:
        counts.append(os.cpu_count() or 1)
    for files in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
        counts += [quota // period for quota, period in _limits_of_groups("cpu", files)]
    return max(min(counts), 1)


def bytes_of_memory() -> float:
    """Return the lowest cap on this process's memory, which is infinite if there is none."""
    caps: list[float] = [math.inf]
    if sys.platform != "win32":
        import resource

        soft_limits = [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
        caps += [limit for limit in soft_limits if limit != resource.RLIM_INFINITY]
    for file in ("memory.max", "memory.limit_in_bytes"):
        caps += [cap for (cap,) in _limits_of_groups("memory", [file])]
    return min(caps)


def _limits_of_groups(controller: str, files: list[str]) -> Iterator[list[int]]:
    """Yield the numbers in these files, for each control group that sets them. No limit is written as max or -1."""
    for group in _control_groups(controller):
        with suppress(OSError):
            words = " ".join((group / file).read_text("ascii") for file in files).split()
            if words and all(map(str.isdecimal, words)):
                yield list(map(int, words))


def _control_groups(controller: str) -> Iterator[Path]:
    """Yield the folders of this process's control groups on Linux, and of those around them, whose limits hold too."""
    with suppress(OSError):
        for line in os.fsdecode(_OWN_GROUPS.read_bytes()).splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or controller in controllers.split(","):  # version 2 has one tree for all
                group = Path(path.lstrip("/"))
                yield from (_ALL_GROUPS / controllers / folder for folder in (group, *group.parents))

"""Timing whole processes side by side."""

import os
import statistics
import subprocess
import sys
from typing import NamedTuple


class Figures(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def python(code, *arguments):
    return [sys.executable, "-c", code, *arguments]


def inv_builder(*arguments):
    return [os.path.join(os.path.dirname(sys.executable), "inv-builder"), *arguments]


# Linux charges a child with the peak memory of its parent, so a small process starts the one that is measured.
# On Linux, it adds the peaks of that one's workers.
_STARTER = """import os, sys, threading, time
def watch(process):
    while not time.sleep(0.05):
        try:
            workers = open(f"/proc/{process}/task/{process}/children").read().split()
            lines = [line for worker in workers for line in open(f"/proc/{worker}/status") if line.startswith("VmHWM")]
        except OSError:
            continue
        peaks.append(sum(int(line.split()[1]) for line in lines) / 2**10)
peaks = [0]
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
process = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
threading.Thread(target=watch, args=[process], daemon=True).start()
_, status, usage = os.wait4(process, 0)
megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(status, time.perf_counter() - start, megabytes + max(peaks))"""


def run(command):
    status, *figures = subprocess.check_output([sys.executable, "-S", "-c", _STARTER, *command], text=True).split()
    if status != "0":
        raise SystemExit(f"This failed: {' '.join(map(str, command))}")
    return Figures(*map(float, figures))


def side_by_side(*commands, rounds, before_each=lambda: None):
    """The medians of each command. They take turns, so that a slow spell of the machine falls on all."""
    runs = []
    for _ in range(rounds):
        before_each()
        runs.append([run(command) for command in commands])
    return [median(column) for column in zip(*runs, strict=True)]


def median(runs):
    return Figures(*map(statistics.median, zip(*runs, strict=True)))


def report(work, ours, beside, ratio=None):
    print(f"| {work} | {ours} | {beside} | {ratio or f'{ours.seconds / beside.seconds:.2f}'} |", flush=True)

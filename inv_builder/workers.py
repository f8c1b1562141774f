"""Running one function over many pages, or pieces of a large file, on all cores.

The workers are plain Python processes that get their work through a pipe. Those of ``multiprocessing`` would either
import the user's main script again, or fork a process that has threads. Whatever a worker fails to do is done in the
main process, so the results are the same with workers and without them.
"""

import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from inv_builder.core.garbage import rare_collections

PAGES_FOR_A_WORKER = 200  # fewer are read before it has started
_MOST_WORKERS = 7  # the main process, which fetches all pages, cannot keep more of them busy
_BATCH_BYTES = 2**18
_BATCHES_FOR_A_WORKER = 4  # at a time, so that it has work while the main process reads a page itself
_MOST_BATCHES_WAITING = 64  # behind one that a worker has not finished
_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from inv_builder.workers import serve; serve()"


class _HasData(Protocol):
    @property
    def data(self) -> bytes: ...


_Page = TypeVar("_Page", bound=_HasData)
_Result = TypeVar("_Result")


def read_on_all_cores(
    read: Callable[[_Page], _Result], pages: Iterable[_Page], count: int
) -> Generator[_Result, None, None]:
    """Yield the result of ``read`` for each page, in their order. ``count`` is about how many there are.

    ``read`` and its results must be fit to be pickled. Each worker has a copy of its own.
    """
    with ExitStack() as cleanup:
        workers = []
        for _ in range(_count_of_workers(count)):
            with suppress(OSError):  # the system may allow no further process
                workers.append(cleanup.enter_context(_Worker(read)))
        if workers:
            yield from _share_out(read, _batches(pages), workers)
        else:
            yield from map(read, pages)


def _count_of_workers(pages: int) -> int:
    program = os.path.basename(sys.executable or "").lower()
    if getattr(sys, "frozen", False) or not program.startswith(("python", "pypy")):
        return 0  # Python is a part of another program, which would be started again
    return min(_count_of_cores() - 1, pages // PAGES_FOR_A_WORKER, _MOST_WORKERS)


def _count_of_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _batches(pages: Iterable[_Page]) -> Iterator[list[_Page]]:
    batch = []
    size = 0
    for page in pages:
        batch.append(page)
        size += len(page.data)
        if size >= _BATCH_BYTES:
            yield batch
            batch = []
            size = 0
    if batch:
        yield batch


class _Job(NamedTuple, Generic[_Page, _Result]):
    batch: list[_Page]
    results: Future[list[_Result]]


def _share_out(
    read: Callable[[_Page], _Result], batches: Iterable[list[_Page]], workers: "list[_Worker]"
) -> Iterator[_Result]:
    """Give each batch to a worker that has room for it, or else read it here. Yield the results in order."""
    jobs: deque[_Job[_Page, _Result]] = deque()
    for batch in batches:
        worker = next(filter(_Worker.has_room, workers), None)
        if worker:
            jobs.append(_Job(batch, worker.ask(batch)))
        else:
            jobs.append(_done_here(read, batch))
        while jobs and (jobs[0].results.done() or len(jobs) > _MOST_BATCHES_WAITING):
            yield from _results_of(jobs.popleft(), read)
    for job in jobs:
        yield from _results_of(job, read)


def _done_here(read: Callable[[_Page], _Result], batch: list[_Page]) -> _Job[_Page, _Result]:
    results: Future[list[_Result]] = Future()
    results.set_result(list(map(read, batch)))
    return _Job([], results)


def _results_of(job: _Job[_Page, _Result], read: Callable[[_Page], _Result]) -> list[_Result]:
    """Wait for a job's results. If its worker has failed, read the batch here, which raises any error in it."""
    if job.results.exception():
        return list(map(read, job.batch))
    return job.results.result()


class _Worker:
    """A process that answers each message with one of its own. The first message is the function to run."""

    def __init__(self, read: Callable[[Any], object]) -> None:
        first_message = pickle.dumps(read)
        command = [sys.executable, "-c", _PROGRAM, *map(str, sys.path)]
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        self._sender = ThreadPoolExecutor(1)
        self._receiver = ThreadPoolExecutor(1)
        started = self._exchange(first_message)
        self._latest_answers = deque([started] * _BATCHES_FOR_A_WORKER, maxlen=_BATCHES_FOR_A_WORKER)

    def has_room(self) -> bool:
        """Tell whether the worker has started, is sound, and has fewer batches than it may."""
        oldest = self._latest_answers[0]
        return oldest.done() and not oldest.exception()

    def ask(self, batch: list[_Page]) -> Future[Any]:
        answer = self._exchange(pickle.dumps(batch))
        self._latest_answers.append(answer)
        return answer

    def _exchange(self, message: bytes) -> Future[Any]:
        self._sender.submit(self._send, message)
        return self._receiver.submit(self._receive)

    def _send(self, message: bytes) -> None:
        assert self._process.stdin
        self._process.stdin.write(message)
        self._process.stdin.flush()

    def _receive(self) -> Any:
        assert self._process.stdout
        return pickle.load(self._process.stdout)

    def __enter__(self) -> "_Worker":
        return self

    def __exit__(self, *error: object) -> None:
        """End the process and both threads, so that Sphinx may fork afterwards."""
        self._process.kill()
        self._sender.shutdown(cancel_futures=True)
        self._receiver.shutdown(cancel_futures=True)
        for pipe in filter(None, [self._process.stdin, self._process.stdout]):
            with suppress(OSError):  # a message may be left in it
                pipe.close()
        self._process.wait()


def serve() -> None:
    """Work as a worker. Any error ends the process, and so does the end of the main process, which closes the pipe."""
    messages, answers = sys.stdin.buffer, sys.stdout.buffer
    read = pickle.load(messages)
    results: list[object] = []
    with rare_collections():
        while True:
            pickle.dump(results, answers)
            answers.flush()
            batch = pickle.load(messages)
            results = list(map(read, batch))

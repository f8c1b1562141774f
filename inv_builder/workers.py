"""Running one function over many pages, or pieces of a large file, on all cores.

The workers are plain Python processes that get their work through a pipe. Those of ``multiprocessing`` would either
import the user's main script again, or fork a process that has threads. Whatever a worker fails to do is done in the
main process, so the results are the same with workers and without them. Where a worker cannot start, or might take
memory that the main process needs, there is none.
"""

import marshal
import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from inv_builder.core import capacity
from inv_builder.core.garbage import rare_collections

BYTES_FOR_A_WORKER = 5 * 2**20  # less is read before it has started
_MOST_WORKERS = 7  # the main process, which fetches all pages, cannot keep more of them busy
_BATCH_BYTES = 2**18
_BATCH_PAGES = 16
_BYTES_IN_HAND = 2**20  # for each worker, so that it has work while the main process reads a page itself
_MEMORY_FOR_A_WORKER = 2**28  # with the address space of its two threads in the main process
_MEMORY_FOR_EACH_BYTE = 4  # that the main process has yet to read

# A worker is isolated, so its sys.path has only the standard library. It takes every module from where the main process
# took it. The main process's sys.path would not do: conf.py may have put a folder of scripts at its start.
_PROGRAM = """
import marshal, sys
from importlib.machinery import PathFinder

class AsInMainProcess:
    folders = marshal.load(sys.stdin.buffer)

    def find_spec(self, name, path, target=None):
        return PathFinder.find_spec(name, self.folders.get(name, []))

sys.meta_path.insert(0, AsInMainProcess())
from inv_builder.workers import serve
serve()
"""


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
    pages = iter(pages)
    bytes_read = 0
    next_estimate = _BATCH_BYTES  # enough to tell how large the others are
    for pages_read, page in enumerate(pages, start=1):
        yield read(page)
        bytes_read += len(page.data)
        if bytes_read >= next_estimate:
            next_estimate = 2 * bytes_read  # since asking for the machine's limits takes as long as a small page
            bytes_left = (count - pages_read) * bytes_read // pages_read
            if count_of_workers := _count_of_workers(bytes_left):
                yield from _read_with_workers(read, pages, count_of_workers)


def _count_of_workers(bytes_left: int) -> int:
    program = os.path.basename(sys.executable or "").lower()
    if getattr(sys, "frozen", False) or not program.startswith(("python", "pypy")):
        return 0  # Python is a part of another program, which would be started again
    worth_starting = min(bytes_left // BYTES_FOR_A_WORKER, _MOST_WORKERS)
    if worth_starting <= 0:
        return 0
    spare_memory = capacity.bytes_of_memory() / 2 - bytes_left * _MEMORY_FOR_EACH_BYTE
    fitting = max(spare_memory / _MEMORY_FOR_A_WORKER, 0)
    return int(min(worth_starting, fitting, capacity.count_of_cores() - 1))


def _batches(pages: Iterable[_Page]) -> Iterator[list[_Page]]:
    batch = []
    size = 0
    for page in pages:
        batch.append(page)
        size += len(page.data)
        if size >= _BATCH_BYTES or len(batch) == _BATCH_PAGES:
            yield batch
            batch = []
            size = 0
    if batch:
        yield batch


class _Assignment(NamedTuple, Generic[_Page, _Result]):
    batch: list[_Page]
    results: Future[list[_Result]]


def _read_with_workers(read: Callable[[_Page], _Result], pages: Iterable[_Page], count: int) -> Iterator[_Result]:
    """Give each batch to a worker that has room for it, or else read it here. Yield the results in order."""
    with ExitStack() as cleanup:
        try:
            workers = [_Worker(read, cleanup) for _ in range(count)]
        except (OSError, RuntimeError):  # the system allows no further process or thread, and fetching needs some
            cleanup.close()
            workers = []
        assignments: deque[_Assignment[_Page, _Result]] = deque()
        for batch in _batches(pages):
            if worker := next(filter(_Worker.has_room, workers), None):
                assignments.append(_Assignment(batch, worker.ask(batch)))
            else:
                assignments.append(_done_here(read, batch))
            while assignments and assignments[0].results.done():
                yield from _results_of(assignments.popleft(), read)
        for assignment in assignments:
            yield from _results_of(assignment, read)


def _done_here(read: Callable[[_Page], _Result], batch: list[_Page]) -> _Assignment[_Page, _Result]:
    results: Future[list[_Result]] = Future()
    results.set_result(list(map(read, batch)))
    return _Assignment([], results)


def _results_of(assignment: _Assignment[_Page, _Result], read: Callable[[_Page], _Result]) -> list[_Result]:
    """Wait for an assignment's results. If its worker has failed, read the batch here, which raises any error in it."""
    if assignment.results.exception():
        return list(map(read, assignment.batch))
    return assignment.results.result()


class _Worker:
    """A process that answers each message with one of its own. The first message is the function to run."""

    def __init__(self, read: Callable[[Any], object], cleanup: ExitStack) -> None:
        """Start the process and two threads. ``cleanup`` ends them, also if only some could be started."""
        first_message = marshal.dumps(_folders_of_modules()) + pickle.dumps(read)
        command = [sys.executable, "-I", "-S", "-B", "-X", f"pycache_prefix={sys.pycache_prefix or ''}", "-c", _PROGRAM]
        pipe = subprocess.PIPE
        self._sender = ThreadPoolExecutor(1)
        self._receiver = ThreadPoolExecutor(1)
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        cleanup.callback(self._end)
        self._started = self._exchange(first_message)
        self._in_hand: dict[Future[Any], int] = {}  # the size of each message that it has not answered yet

    def has_room(self) -> bool:
        """Tell whether the worker has started, is alive, and will soon be out of work."""
        if not self._started.done() or self._started.exception():
            return False
        for answer in list(filter(Future.done, self._in_hand)):
            del self._in_hand[answer]
        is_alive = self._process.poll() is None
        return is_alive and sum(self._in_hand.values()) < _BYTES_IN_HAND

    def ask(self, batch: list[_Page]) -> Future[Any]:
        """Hand over a batch, and return its coming results."""
        message = pickle.dumps(batch)
        answer = self._exchange(message)
        self._in_hand[answer] = len(message)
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

    def _end(self) -> None:
        """End the process and both threads, so that Sphinx may fork afterwards."""
        self._process.kill()
        self._sender.shutdown(cancel_futures=True)
        self._receiver.shutdown(cancel_futures=True)
        for pipe in filter(None, [self._process.stdin, self._process.stdout]):
            with suppress(OSError):  # a message may be left in it
                pipe.close()
        self._process.wait()


def _folders_of_modules() -> dict[str, list[str]]:
    """Return where each module and package at the top level was imported from."""
    folders = {}
    for name, module in sys.modules.copy().items():
        spec = None if "." in name else getattr(module, "__spec__", None)
        if spec and spec.name == name:
            own_file = [spec.origin] if spec.has_location else []
            folders[name] = list(map(os.path.dirname, spec.submodule_search_locations or own_file))
    return folders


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

"""Pages that are read in other processes give what one process gives, whatever happens to those."""

import os
import signal
import subprocess
import sys
import threading
import time
from functools import partial

import pytest

from inv_builder import InvBuilderError, workers
from inv_builder.core import capacity
from inv_builder.sources.base import RawPage

MAIN = os.getpid()
# The start of a program in which even a fixture is large enough for workers.
EAGER = """from inv_builder import workers
workers.BYTES_FOR_A_WORKER = workers._BATCH_BYTES = 1
workers.capacity.count_of_cores = lambda: 2
workers._Worker.has_room = lambda self: print("asked", flush=True) or True
"""


@pytest.fixture
def asked(monkeypatch):
    """Has two workers read all pages but the first. It is the list of their answers."""
    answers = []
    ask = workers._Worker.ask
    monkeypatch.setattr(workers, "BYTES_FOR_A_WORKER", 1)
    monkeypatch.setattr(workers, "_BATCH_BYTES", 1)
    monkeypatch.setattr(capacity, "count_of_cores", lambda: 3)
    monkeypatch.setattr(workers._Worker, "has_room", lambda self: True)
    monkeypatch.setattr(workers._Worker, "ask", lambda self, batch: answers.append(ask(self, batch)) or answers[-1])
    return answers


def pages(count):
    return [RawPage(b"text", str(number), "") for number in range(count)]


def read(function, count=20):
    return list(workers.read_on_all_cores(function, pages(count), count))


def path_and_process(page):
    return page.path, os.getpid()


def dies_in_a_worker(main, page):
    if os.getpid() != main and page.path == "5":
        os._exit(1)
    return page.path


def fails(page):
    if page.path == "5":
        raise InvBuilderError("page 5 is wrong")


@pytest.mark.parametrize(
    "name", ["cpp-1.18.0-plain", "tskiln-0.28.20-modules", "poxy-0.27.2-cpp", "md-vitepress-table"]
)
@pytest.mark.slow
def test_the_bytes_and_the_messages_are_the_same(name, site, convert, request):
    alone = convert(site(name), summaries=True)
    answers = request.getfixturevalue("asked")
    shared = convert(site(name), summaries=True)
    assert answers
    assert not any(answer.exception() for answer in answers)
    assert (shared.data, shared.summary) == (alone.data, alone.summary)


@pytest.mark.slow
def test_faults_that_a_worker_finds_are_reported_alike(copy, convert, request):
    root = copy("cpp-1.18.0-plain")
    cut, foreign, *_ = sorted(root.glob("html/classgeo*e.html"))
    cut.write_bytes(cut.read_bytes()[:5000])
    foreign.write_text("<html><title>Sign in</title></html>")
    tag_file = root / "geo.tag"
    start, _, end = tag_file.read_text("utf-8").rpartition("</name>")
    tag_file.write_text(f"{start}</nam>{end}", "utf-8")
    alone = convert(root)
    request.getfixturevalue("asked")
    assert len(alone.summary.warnings) >= 3
    assert convert(root).summary == alone.summary


def test_results_keep_their_order_and_nothing_is_left_running(asked):
    threads = set(threading.enumerate())
    paths, processes = zip(*read(path_and_process), strict=True)
    assert paths == tuple(page.path for page in pages(20))
    assert set(threading.enumerate()) <= threads
    (worker,) = set(processes) - {MAIN}
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)


def test_a_worker_gets_pages_once_it_has_started(monkeypatch):
    monkeypatch.setattr(workers, "BYTES_FOR_A_WORKER", 1)
    monkeypatch.setattr(capacity, "count_of_cores", lambda: 2)

    def many_pages():
        for _ in range(6000):
            time.sleep(0.01)
            yield RawPage(bytes(workers._BATCH_BYTES), "", "")

    results = workers.read_on_all_cores(path_and_process, many_pages(), 6000)
    assert any(process != MAIN for _, process in results)
    results.close()


def test_the_pages_of_a_worker_that_dies_are_read_here(asked):
    assert read(partial(dies_in_a_worker, MAIN)) == [page.path for page in pages(20)]
    assert any(answer.exception() for answer in asked)


def test_an_error_is_raised_as_it_is(asked):
    with pytest.raises(InvBuilderError, match="page 5 is wrong"):
        read(fails)


@pytest.mark.parametrize(
    ("name", "value"), [("executable", "/nowhere/python"), ("executable", "/bin/cat"), ("frozen", True)]
)
def test_without_a_python_to_start_all_is_read_here(name, value, asked, monkeypatch):
    monkeypatch.setattr(sys, name, value, raising=False)
    assert {process for _, process in read(path_and_process)} == {MAIN}
    assert asked == []


@pytest.mark.parametrize("threads", range(4))
def test_without_room_for_all_threads_all_is_read_here(threads, asked, monkeypatch):
    start = threading.Thread.start
    started = []

    def start_some(thread):
        if len(started) == threads:
            raise RuntimeError("can't start new thread")
        started.append(thread)
        start(thread)

    monkeypatch.setattr(threading.Thread, "start", start_some)
    assert {process for _, process in read(path_and_process)} == {MAIN}
    assert not any(thread.is_alive() for thread in started)


@pytest.mark.parametrize(("megabytes", "has_workers"), [(400, False), (4000, True)])
def test_workers_start_only_where_they_fit(megabytes, has_workers, asked, monkeypatch):
    monkeypatch.setattr(capacity, "bytes_of_memory", lambda: megabytes * 2**20)
    read(path_and_process)
    assert bool(asked) == has_workers


def imports_colorsys(page):
    import colorsys

    return colorsys.ONE_THIRD


def test_a_worker_runs_none_of_the_projects_scripts(asked, saved, tmp_path, monkeypatch):
    imports_colorsys(None)
    for name in ("copy", "colorsys", "sitecustomize", "org", "msgspec"):
        saved(f"open({str(tmp_path / 'ran')!r}, 'w')", f"project/{name}.py")
    monkeypatch.syspath_prepend(tmp_path / "project")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "project"))
    monkeypatch.chdir(tmp_path / "project")
    read(imports_colorsys)
    assert not any(answer.exception() for answer in asked)
    assert (bool(asked), (tmp_path / "ran").exists()) == (True, False)


def test_a_small_site_starts_no_process(site, convert, monkeypatch):
    monkeypatch.setattr(workers, "_Worker", None)
    assert convert(site("cpp-1.18.0-plain")).rows


@pytest.mark.slow
def test_a_script_without_a_main_guard_runs_once_under_spawn(site, saved, tmp_path):
    script = EAGER + "import inv_builder, multiprocessing, sys\nmultiprocessing.set_start_method('spawn')\n"
    script += "print('started', file=sys.stderr)\ninv_builder.build(*sys.argv[1:])"
    command = [sys.executable, saved(script, "script.py"), site("cpp-1.18.0-plain"), tmp_path / "objects.inv"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "asked" in result.stdout
    assert result.stderr == "started\n"


@pytest.mark.slow
def test_sphinx_may_fork_after_workers(site, saved, tmp_path):
    mapping = {"geo": ("https://geo.example/", str(site("cpp-1.18.0-plain")))}
    saved(f"{EAGER}extensions = ['inv_builder']\ninv_builder_mapping = {mapping}", "docs/conf.py")
    for name in ("index", *"abcdefgh"):
        saved(":orphan:\n\n:cpp:class:`geo::Circle`", f"docs/{name}.rst")
    command = [sys.executable, "-m", "sphinx", "-nW", "-j2", tmp_path / "docs", tmp_path / "out"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "asked" in result.stdout
    assert result.stderr == ""
    assert "classgeo_1_1Circle.html" in (tmp_path / "out/h.html").read_text("utf-8")


@pytest.mark.slow
def test_ctrl_c_ends_all_processes_without_a_traceback(site, serve, tmp_path):
    # A shell's & turns the signal off.
    heeding = "import signal\nsignal.signal(signal.SIGINT, signal.default_int_handler)\n"
    script = EAGER + heeding + "from inv_builder.cli import main\nmain()"
    url = serve(site("cpp-1.18.0-plain") / "html", delay=0.3).url
    command = [sys.executable, "-c", script, "build", "-q", url, "-o", tmp_path / "objects.inv"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True, start_new_session=True) as process:
        assert process.stdout.readline() == "asked\n"
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate()
    assert (process.returncode, errors) == (130, "interrupted\n")
    assert not (tmp_path / "objects.inv").exists()
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)

import contextlib
import os
import subprocess
import sys
from functools import cache
from types import SimpleNamespace

import jinja2
import pytest
from hypothesis import settings

from inv_builder import build
from inv_builder.core.errors import ReadingFault
from tests.tools import sites
from tests.tools.handmade import tag_file_of
from tests.tools.server import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A fault of our own costs a user only one file. It fails any test, except one that asks for the fixture below.
LOG_TRACEBACK = ReadingFault.log_traceback
ReadingFault.log_traceback = lambda fault: pytest.fail(fault.traceback)


@pytest.fixture(autouse=True, scope="session")
def themes_compiled_once():
    """Each Sphinx application compiles its theme's templates anew, which would take a fifth of the tests' time."""
    compile_template = jinja2.Environment.compile
    compiled = {}

    def compile_once(environment, source, *arguments):
        key = (source, arguments, environment.variable_start_string, tuple(environment.extensions))
        if key not in compiled:
            compiled[key] = compile_template(environment, source, *arguments)
        return compiled[key]

    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(jinja2.Environment, "compile", compile_once)
        yield


@pytest.fixture
def own_faults_allowed(monkeypatch):
    monkeypatch.setattr(ReadingFault, "log_traceback", LOG_TRACEBACK)


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    """Requests for loopback must not go to the machine's own proxy."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def user_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "user-cache"))
    return tmp_path / "user-cache" / "inv-builder"


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A fixture's folder, shared between tests."""
    return cache(lambda name: sites.unpack(name, tmp_path_factory.mktemp(name)))


@pytest.fixture
def copy(tmp_path):
    """A fixture's folder that a test may change."""

    def copy(name, tag_file=True):
        folder = sites.unpack(name, tmp_path / name)
        if not tag_file:
            (folder / "geo.tag").unlink(missing_ok=True)
        return folder

    return copy


@pytest.fixture(scope="session")
def convert(tmp_path_factory):
    output = tmp_path_factory.mktemp("output") / "objects.inv"

    def convert(sources, **options):
        summary = build(sources, output, **options)
        data = output.read_bytes()
        rows = sites.load(data)
        return SimpleNamespace(
            rows=rows,
            names={name for name, _ in sites.public(rows)},
            data=data,
            lines=sites.lines(data),
            summary=summary,
            notes="\n".join(summary.notes),
            warnings="\n".join(summary.warnings),
        )

    return convert


@pytest.fixture
def saved(tmp_path):
    def saved(content, name="saved.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return saved


@pytest.fixture
def tags(convert, saved):
    """Converts a tag file that holds these compounds."""
    return lambda *compounds, **options: convert(saved(tag_file_of(*compounds)), **options)


@pytest.fixture
def command(tmp_path):
    def command(*arguments, **options):
        call = [sys.executable, "-m", "inv_builder", *map(str, arguments)]
        result = subprocess.run(call, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=120, **options)
        assert "Traceback" not in result.stderr
        assert "a fault of inv-builder" not in result.stderr
        return result

    return command


@pytest.fixture
def serve():
    with contextlib.ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(Server(*arguments, **options))


@pytest.fixture
def as_large(serve, monkeypatch):
    """The URL of a folder, served as a site with too many pages to read them all."""
    monkeypatch.setattr("inv_builder.generators.crawl.FEW_PAGES", 0)
    return lambda root, **options: serve(root, **options).url

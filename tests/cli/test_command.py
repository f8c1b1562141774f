import contextlib
import json
import os
import pty
import signal
import subprocess
import sys
import threading

import pytest

from inv_builder import __version__
from tests.tools import sites
from tests.tools.handmade import foreign_inventory


@pytest.fixture
def geo(site):
    return site("cpp-1.9.4-plain")


def on_terminal(*arguments, cwd):
    """All that the command writes to a terminal of 80 columns."""
    ours, theirs = pty.openpty()
    call = [sys.executable, "-m", "inv_builder", *map(str, arguments)]
    environment = os.environ | {"COLUMNS": "80", "TERM": "xterm", "NO_COLOR": "1"}
    with subprocess.Popen(call, stdout=theirs, stderr=theirs, cwd=cwd, env=environment):
        os.close(theirs)
        output = b""
        with contextlib.suppress(OSError):  # the end of a terminal's output is an error on Linux
            while chunk := os.read(ours, 4096):
                output += chunk
    os.close(ours)
    return output.decode()


def test_build_writes_a_summary_and_nothing_else(geo, command, convert, tmp_path):
    result = command("build", geo / "html", "--python", "geo=pygeo")
    assert (result.returncode, result.stdout) == (0, "")
    assert (tmp_path / "objects.inv").read_bytes() == convert(geo / "html", python={"geo": "pygeo"}).data
    for part in ("read: Doxygen tag file", " cpp:class", '"geo": ("https://example.org/api/", "objects.inv")'):
        assert part in result.stderr
    assert result.stderr.endswith(":cpp:class:`geo::Shape`\n")


def test_the_summary_shows_a_kind_that_is_absent(geo, saved, command):
    assert " 0 cpp:function" in command("build", saved((geo / "html/annotated.html").read_bytes())).stderr


def test_the_same_input_gives_the_same_bytes(copy, command, tmp_path):
    root = copy("cpp-1.9.4-short", tag_file=False)
    for seed in "123":
        command("build", root, "-o", seed, "--inherited", env=os.environ | {"PYTHONHASHSEED": seed})
    assert len({(tmp_path / seed).read_bytes() for seed in "123"}) == 1


def test_quiet_verbose_version_and_help(geo, command):
    assert command("build", "-q", geo).stderr == ""
    assert f"reading {geo / 'geo.tag'}" in command("build", "-v", geo / "geo.tag").stderr
    assert command("--version").stdout == f"inv-builder {__version__}\n"
    for name in ("build", "search", "adopt", "check"):
        assert f"Example:\n    inv-builder {name} " in command(name, "--help").stdout


@pytest.mark.parametrize(
    "arguments", [[], ["x", "--python", "cv"], ["x", "--language", "go"], ["x", "--typedoc-version", "9"]]
)
def test_a_wrong_call_has_status_2(arguments, command):
    assert command("build", *arguments).returncode == 2


def test_a_python_module_without_its_scope_is_shown_the_form(command):
    assert "--python takes CPP_SCOPE=PYTHON_MODULE" in command("build", "x", "--python", "cv2").stderr


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        ("", "is empty"),
        ("Dear all", "not recognised"),
        (b"\x1f\x8b\x08", "cut short"),
        (b"\x89PNG\0\xff", "not recognised"),
    ],
)
def test_bad_input_leaves_the_earlier_output(content, cause, saved, command):
    earlier = saved("earlier", "objects.inv")
    if content is not None:
        saved(content, "input")
    result = command("build", "input")
    assert (result.returncode, earlier.read_text()) == (1, "earlier")
    (line,) = result.stderr.splitlines()
    assert line.startswith("error: input: ")
    assert cause in line


def test_an_output_that_cannot_be_written(geo, command):
    result = command("build", geo, "-o", "absent/objects.inv")
    assert (result.returncode, "absent/objects.inv: cannot be written" in result.stderr) == (1, True)


def test_a_source_is_never_overwritten(geo, saved, command):
    source = saved((geo / "geo.tag").read_bytes(), "geo.tag")
    assert "would be overwritten" in command("build", source, "-o", "geo.tag").stderr
    assert source.read_bytes() == (geo / "geo.tag").read_bytes()


def test_strict_turns_a_warning_into_failure(geo, saved, command, tmp_path):
    cut = saved((geo / "geo.tag").read_bytes()[:-500])
    assert command("build", cut, "--strict").returncode == 1
    assert not (tmp_path / "objects.inv").exists()
    result = command("build", cut, "-q")
    assert (result.returncode, result.stderr[:8]) == (0, "warning:")


def test_a_process_killed_while_it_writes_leaves_the_earlier_output(geo, saved):
    earlier = saved("earlier", "objects.inv")
    # The system ends the process as soon as it has written 100 bytes of a file.
    program = """import resource, signal, sys, inv_builder
sys.dont_write_bytecode = True
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
inv_builder.build(*sys.argv[1:])"""
    assert subprocess.run([sys.executable, "-c", program, geo, earlier]).returncode == -signal.SIGXFSZ
    assert earlier.read_text() == "earlier"


def test_ctrl_c_stops_a_stalled_build(geo, saved, serve):
    earlier, asked = saved("earlier", "objects.inv"), threading.Event()
    server = serve(geo, lambda request: asked.set() or request.server.stopped.wait())
    call = [sys.executable, "-m", "inv_builder", "build", server.url, "-o", earlier]
    with subprocess.Popen(
        call, stderr=subprocess.PIPE, text=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        assert asked.wait(60)
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1] == "interrupted\n"
    assert (process.returncode, earlier.read_text(), len(server.requests)) == (130, "earlier", 1)


@pytest.mark.slow
def test_progress_shows_on_a_terminal_alone(geo, serve, command, tmp_path):
    url = serve(geo, delay=0.4).url + "html/"
    assert "Working" in on_terminal("build", url, cwd=tmp_path)
    assert "Working" not in command("build", url).stderr


def roles(result):
    return [line.partition("\t")[0] for line in result.stdout.splitlines()]


def test_search_ranks_exact_names_then_tails_then_near_spellings(site, command):
    found = roles(command("search", site("extra-1.9.7-plain"), "Foo", "--kind", "cpp"))
    assert found[:2] == [":cpp:class:`Foo`", ":cpp:class:`n::Foo`"]
    assert ":cpp:member:`Foo::Foo2`" in found[2:]


@pytest.mark.slow
def test_search_shows_overloads_ready_to_paste(geo, command):
    address = sites.Tags(geo / "geo.tag")("geo::Pen", "draw", "vector")
    assert (
        f":cpp:func:`geo::Pen::draw(const std::vector\\<int>&)const`\t{address}\n"
        in command("search", geo, "Pen::drw").stdout
    )
    assert roles(command("search", geo, "draw(float)", "-n", "1")) == [":cpp:func:`geo::Pen::draw(float)`"]
    assert "{cpp:class}`geo::Vec <geo::Vec<T*,1>>`" in roles(command("search", geo, "Vec<T *, 1>", "--myst"))
    assert json.loads(command("search", geo, "Circle", "--json", "-k", "class").stdout) == [
        {
            "is_link": True,
            "role": ":cpp:class:`geo::Circle`",
            "name": "geo::Circle",
            "type": "cpp:class",
            "address": "classgeo_1_1Circle.html",
            "summary": "Derived.",
        }
    ]


def test_search_without_a_hit(geo, command):
    result = command("search", geo, "qqqq")
    assert (result.returncode, result.stdout) == (1, "")
    assert "The inventory has c:enum" in command("search", geo, "Circle", "-k", "widget").stderr


def test_search_is_a_table_on_a_terminal(geo, tmp_path):
    lines = on_terminal("search", geo, "Circle", "-n", "1", "-q", cwd=tmp_path).splitlines()
    heading, row, summary = lines[-3:]  # on a busy machine, the spinner comes first
    assert heading.index("Role") < heading.index("Address")
    assert "classgeo_1_1Circle.html" in row
    assert summary.strip() == "Derived."


def test_search_tells_a_link_from_a_near_name(geo, command):
    assert "In a role, Circle links to geo::Circle, at classgeo" in command("search", geo, "Circle").stderr
    near = command("search", geo, "Circle::aera", "--json")
    assert "would not link, as geo::Circle does not show aera, and its base ext::Base" in near.stderr
    assert json.loads(near.stdout)
    assert "is_link" not in near.stdout


def test_build_to_standard_output_offers_no_source(geo, command):
    assert "inv_builder_mapping" not in command("build", geo / "geo.tag", "-o", "-", "--format", "text").stderr


def test_search_in_anyones_inventory(saved, command):
    path = saved(foreign_inventory("os.path.join py:function 1 os.html#$ -", "list comprehension std:term -1 g.html -"))
    assert command("search", path, "join").stdout == ":py:func:`os.path.join`\tos.html#os.path.join\n"
    assert roles(command("search", path, "list comprehnsion")) == [":term:`list comprehension`"]


def test_check_lists_dead_rows_and_verify_removes_them(geo, command, tmp_path):
    command("build", geo / "geo.tag")
    dead = sites.dead(sites.load((tmp_path / "objects.inv").read_bytes()), geo / "html")
    result = command("check", "objects.inv", geo / "html")
    assert result.returncode == 1
    assert {tuple(line.split()[:2]) for line in result.stdout.splitlines() if line[0] == " "} == dead != set()
    assert "dead: the page or anchor is not on the site" in command("build", geo / "geo.tag", "--verify").stderr
    result = command("check", "objects.inv", sites.FIXTURES / "cpp-1.9.4-plain.tar.xz")
    assert (result.returncode, result.stdout) == (0, "")


@pytest.mark.slow
def test_check_tells_unreadable_pages_from_missing_ones(copy, serve, command):
    root = copy("c-1.9.4-plain") / "html"
    command("build", root, "--verify")
    (root / "structstat.html").unlink()
    server = serve(root, lambda request: request.path == "/structpoint.html" and request.reply(503))
    result = command("check", "objects.inv", server.url)
    assert "structstat.html: the page is missing\n  stat c:struct" in result.stdout
    assert "structpoint.html: could not be read" in result.stdout
    assert server.requests.count("/lib_8h.html") == 1


def test_check_reports_rows_that_sphinx_would_drop(geo, saved, command):
    path = saved(foreign_inventory("Arr< T, 3 > cpp:class 1 index.html -", "A cpp:class 1 index.html -"))
    result = command("check", path, geo / "html")
    assert (result.returncode, "would drop or misread:\n  Arr< T, 3 >" in result.stdout) == (1, True)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_standard_output_on_a_full_disk(site):
    with open("/dev/full", "wb") as full:
        call = [sys.executable, "-m", "inv_builder", "build", site("c-1.9.4-plain"), "-o", "-"]
        result = subprocess.run(call, stdout=full, stderr=subprocess.PIPE, text=True)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, line.startswith("error: standard output: cannot be written")) == (1, True)


def test_the_lines_for_conf_py_name_a_file_in_the_project_from_there(command, site, saved):
    saved("", "docs/conf.py")
    assert '", "geo.inv"),' in command("build", site("c-1.9.4-plain"), "-o", "docs/geo.inv").stderr

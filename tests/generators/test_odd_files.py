"""Whatever goes wrong while one page or one index is read, the rest of the site converts."""

import gzip
import itertools
import json
import subprocess
import sys

import pytest

from inv_builder import InvBuilderError
from inv_builder.generators.typedoc.indexes import search
from inv_builder.sources.base import Document
from tests.extension.conftest import Project
from tests.tools import mutations, sites

BADGE = "classgeo_1_1Badge.html"
READERS = [
    ("cpp-1.9.4-plain", "doxygen.pages.compound._title_of", BADGE, "geo::Badge", "geo::Circle"),
    ("poxy-0.27.2-kiln", "doxygen.mcss.page.read", "classkiln_1_1_oven.html", "kiln::Oven", "kiln::Tray"),
    ("tskiln-0.28.20-modules", "typedoc.themes.default.read", "classes/core.Glaze.html", "core.Glaze", "core.Kiln"),
    ("mdkiln-vitepress-list", "typedoc.markdown.site.read_page", "api/core/classes/Glaze.html", "Glaze", "core.Kiln"),
]


def break_reader(reader, monkeypatch):
    """Has a function raise an error for any page with the attribute data-odd."""
    module, _, function = f"inv_builder.generators.{reader}".rpartition(".")
    original = getattr(__import__(module, fromlist=[function]), function)

    def read(root, *arguments, **named):
        if root.xpath("//*[@data-odd]"):
            raise ValueError("empty separator")
        return original(root, *arguments, **named)

    monkeypatch.setattr(f"{module}.{function}", read)


@pytest.mark.usefixtures("own_faults_allowed")
@pytest.mark.parametrize(("name", "reader", "page", "lost", "kept"), READERS)
def test_a_page_that_raises_costs_only_itself(name, reader, page, lost, kept, copy, convert, monkeypatch):
    root = copy(name) / "html"
    sites.rewrite([root / page], "<body", "<body data-odd ")
    break_reader(reader, monkeypatch)
    result = convert(root)
    (warning,) = result.summary.warnings
    assert f"{page}: could not be read, by a fault of inv-builder (ValueError: empty separator)" in warning
    assert (lost in result.names, kept in result.names) == (False, True)
    with pytest.raises(InvBuilderError, match="strict"):
        convert(root, strict=True)


def test_such_a_fault_fails_any_other_test(copy, convert, monkeypatch):
    root = copy("cpp-1.9.4-plain") / "html"
    sites.rewrite([root / BADGE], "<body", "<body data-odd ")
    break_reader(READERS[0][1], monkeypatch)
    with pytest.raises(pytest.fail.Exception, match="empty separator"):
        convert(root)


@pytest.mark.usefixtures("own_faults_allowed")
@pytest.mark.parametrize("verbosity", [0, 1])
def test_in_sphinx_it_costs_the_references_to_that_page(verbosity, copy, tmp_path, monkeypatch):
    root = copy("cpp-1.9.4-plain") / "html"
    sites.rewrite([root / BADGE], "<body", "<body data-odd ")
    break_reader(READERS[0][1], monkeypatch)
    project = Project(tmp_path / "project")
    project.configure(inv_builder_mapping={"geo": ("https://geo.example/", str(root))})
    project.write("index.rst", ":cpp:class:`Badge` :cpp:class:`Circle`")
    result = project.build(verbosity=verbosity)
    assert (result.texts, "empty separator" in result.warnings) == (["Circle"], True)
    assert ("Traceback" in result.status) == bool(verbosity)


@pytest.mark.slow
@pytest.mark.parametrize("options", [[], ["-v"]])
@pytest.mark.parametrize(("reader", "status"), [("indexes.search.read", 0), ("naming.marks.without_marks", 1)])
def test_only_v_shows_the_traceback(reader, status, options, copy, tmp_path):
    module, _, function = f"inv_builder.generators.doxygen.{reader}".rpartition(".")
    script = f"import {module} as module, inv_builder.cli\nmodule.{function} = None\ninv_builder.cli.main()"
    command = [sys.executable, "-c", script, "build", copy("cpp-1.9.4-plain", tag_file=False), *options]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, "a fault of inv-builder" in result.stderr) == (status, True)
    assert ("Traceback" in result.stderr) == bool(options)


@pytest.mark.parametrize("file", [f"html/{BADGE}", "geo.tag"])
def test_a_file_that_cannot_be_unpacked(file, copy, convert):
    folder = copy("cpp-1.9.4-plain")
    (folder / file).write_bytes(gzip.compress((folder / file).read_bytes())[:-400])
    result = convert(folder / "html")
    assert "geo::Circle::area" in result.names
    assert "the compressed data is cut short" in result.warnings + result.notes


def as_prettier_writes_it(path):
    index = search._index(Document(path.read_text("utf-8"), "", ""), None)
    rows = [",\n".join(f"{key}: {value!r}" for key, value in row.items()) for row in index["rows"]]
    kinds = "".join(f"{number}: {name!r},\n" for number, name in index.get("kinds", {}).items())
    return "window.searchData = {\n  kinds: {" + kinds + "},\n  rows: [{\n" + ",\n},\n{\n".join(rows) + ",\n},\n],\n};"


@pytest.mark.parametrize("name", ["tskiln-0.22.18-modules", "tskiln-0.28.20-modules"])
def test_a_formatter_has_been_over_typedocs_indexes(name, copy, serve, convert):
    root = copy(name) / "html"
    wanted = convert(root)
    if "0.22" in name:
        (root / "assets/search.js").write_text(as_prettier_writes_it(root / "assets/search.js"), "utf-8")
    else:
        sites.rewrite([root / "assets/search.js", root / "assets/navigation.js"], r'= "(.*)"', r"=\n  '\1'")
    for source in (root, serve(root).url):
        result = convert(source)
        assert (result.data, result.warnings, result.summary.indexes) == (wanted.data, "", wanted.summary.indexes)


@pytest.mark.parametrize(
    "script",
    ["window.searchData = " + json.dumps({"rows": [["Kiln", 1]]}), "window.searchData = load();", "var own = [];"],
)
def test_an_index_of_another_shape_gives_way_to_the_pages(script, copy, serve, convert):
    root = copy("tskiln-0.28.20-modules") / "html"
    wanted = convert(root).rows
    (root / "assets/search.js").write_text(script)
    for result in (convert(root), convert(serve(root).url, complete=False)):
        assert (result.rows, result.warnings) == (wanted, "")
        assert "the pages were read in its place" in result.notes


def test_a_tag_file_that_also_lists_the_pages_of_other_sites(copy, convert):
    folder = copy("oven-1.9.4-plain")
    wanted = convert(folder / "html").rows
    group = (
        '<compound kind="group"><name>far{0}</name><title>Far</title><filename>group__far{0}.html</filename></compound>'
    )
    sites.rewrite([folder / "geo.tag"], "(?=</tagfile>)", "".join(map(group.format, range(100))))
    assert convert(folder / "html").rows == wanted


def test_a_block_whose_name_is_empty(copy, convert):
    root = copy("cpp-1.9.4-plain", tag_file=False) / "html"
    sites.rewrite([root / BADGE], r'<tr class="memitem:a3696e0c.*', "")
    sites.rewrite([root / BADGE], "geo::Badge::pin ", "geo::Badge::")
    assert "geo::Badge" in convert(root).names


def test_an_enum_that_a_files_page_repeats_under_a_marked_anchor(copy, convert):
    root = copy("cpp-1.9.4-plain", tag_file=False) / "html"
    page, _, anchor = convert(root).rows["geo::Color", "cpp:enum"].partition("#")
    sites.rewrite([root / page], f'<a id="{anchor}" name="{anchor}"', f'<a id="file_{anchor}"')
    sites.rewrite([root / page], f'href="{page}#{anchor}a', f'href="elsewhere.html#{anchor}a')
    result = convert(root)
    assert ("geo::Color::Red" in result.names, result.warnings) == (True, "")


def test_mcss_links_a_value_to_an_anchor_that_it_leaves_out(copy, convert):
    root = copy("poxy-0.27.2-cpp") / "html"
    rows = convert(root).rows
    page, _, anchor = rows["geo::Color::Red", "cpp:enumerator"].partition("#")
    sites.rewrite([root / page], f' id="{anchor}"', "")
    assert convert(root).rows["geo::Color::Red", "cpp:enumerator"] == rows["geo::Color", "cpp:enum"]


def test_mcss_has_written_no_page_for_a_nested_class(copy, convert):
    root = copy("poxy-0.27.2-cpp") / "html"
    (root / "structgeo_1_1_shape_1_1_edge.html").unlink()
    result = convert(root)
    assert (result.warnings, "no page for some nested classes (1)" in result.notes) == ("", True)


@pytest.mark.slow
@pytest.mark.parametrize("name", mutations.SITES)
def test_no_damaged_file_costs_more_than_its_loss(name, copy):
    outcomes = itertools.islice(mutations.outcomes(copy(name) / "html", seed=name), 15)
    assert [(file.name, outcome) for file, _, outcome in outcomes if outcome[0].isupper()] == []


def test_one_page_in_unknown_markup_is_no_refusal_though_it_has_most_entries(copy, convert):
    root = copy("c-1.18.0-inline", tag_file=False) / "html"
    sites.rewrite([root / "lib_8h.html"], 'class="mem', 'class="odd')
    assert "markup that inv-builder does not know" in " ".join(convert(root).summary.warnings)

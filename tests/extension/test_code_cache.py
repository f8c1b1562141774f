"""A later build takes the links in unchanged code from the cache, and never a stale one."""

import pytest

from inv_builder.code import syntax
from tests.tools import sites

PAGE = ".. literalinclude:: main.cpp\n   :language: cpp\n\n``geo::Pen``\n"
MAIN = '#include "own.h"\nvoid f() { shape.pin(); geo::Nothing n; }\n'


def links(result):
    return [(link.text_content(), link.get("title")) for link in result.body.xpath(".//a[@class='inv-builder-code']")]


def words(result):
    return [word for word, _ in links(result)]


@pytest.fixture(params=["folder", "url"])
def entry(request, copy, serve):
    root = copy("cpp-1.9.4-plain", tag_file=False) / "html"
    if request.param == "url":
        return {"url": serve(root).url}
    return {"url": "https://geo.example/", "source": str(root)}


@pytest.fixture
def build(project, entry):
    project.write("index.rst", PAGE)
    project.write("main.cpp", MAIN)
    project.write("own.h", "geo::Badge shape;\n")

    def build(**keys):
        mapping = {"geo": entry | keys}
        project.configure(inv_builder_mapping=mapping, inv_builder_link_code=True, inv_builder_check_code=True)
        return project.build(freshenv=True)

    assert words(build()) == ["pin", "geo::Pen"]
    return build


def test_a_full_rebuild_parses_no_code_and_gives_the_same_links_and_warnings(build, monkeypatch):
    first = build()
    monkeypatch.delattr(syntax, "parse")
    second = build()
    assert (links(second), second.warnings) == (links(first), first.warnings)
    assert "main.cpp:2: WARNING: the code uses geo::Nothing" in second.warnings


@pytest.mark.parametrize(
    ("file", "text", "linked"),
    [
        ("own.h", "int shape;", ["geo::Pen"]),
        ("main.cpp", "geo::Circle c;", ["geo::Circle", "geo::Pen"]),
        ("other.rst", ":orphan:\n\n.. cpp:class:: geo::Pen", ["pin"]),
    ],
)
def test_a_change_in_the_project_counts(file, text, linked, build, project):
    project.write(file, text)
    assert words(build()) == linked


def test_a_change_in_the_entry_counts(build):
    assert all("(in Atlas" in tooltip for _, tooltip in links(build(title="Atlas")))


@pytest.mark.parametrize("entry", ["folder"], indirect=True)
def test_a_change_in_the_site_counts(build, entry, tmp_path):
    sites.rewrite(filter(lambda path: path.is_file(), tmp_path.glob("**/html/class*Badge.html")), r"\bpin\b", "clip")
    assert words(build()) == ["geo::Pen"]


def test_a_damaged_file_is_made_anew(build, project):
    (file,) = project.folder.rglob("code.results")
    file.write_bytes(file.read_bytes()[:-20])
    assert words(build()) == ["pin", "geo::Pen"]


@pytest.mark.parametrize("entry", ["folder"], indirect=True)
def test_the_file_does_not_grow_with_each_change(build, project, monkeypatch):
    monkeypatch.setattr("sphinx_ext._inv_builder.code.cache._RESULTS_FOR_EACH_DOCUMENT", 1)
    (file,) = project.folder.rglob("code.results")
    size = file.stat().st_size
    project.write("own.h", "geo::Badge  shape;")
    build()
    assert file.stat().st_size == size

"""Kinds, languages and names come from what the site states, in each of its forms."""

import shutil

import pytest

from tests.extension.conftest import Project
from tests.tools import sites


@pytest.fixture(params=["html", "geo.tag", "xml"])
def rows_of(request, site, convert, tmp_path):
    """Converts one form of a fixture, away from the others."""

    def rows_of(name):
        source = site(name) / request.param
        copied = (shutil.copytree if source.is_dir() else shutil.copy)(source, tmp_path / request.param)
        return sites.public(convert(copied).rows)

    return rows_of


@pytest.mark.parametrize("name", ["tank-1.18.0-plain", "tank-1.9.4-plain"])
def test_fortran(name, rows_of):
    rows = rows_of(name)
    assert not [key for key in rows if key[1].startswith("py:")]
    assert ("flowtools::shut_down", "cpp:function") in rows
    assert ("flowtools::bucket::pour", "cpp:function") in rows or ("flowtools::bucket::pour", "cpp:member") in rows
    assert {("tank", "c:type"), ("tank", "cpp:type"), ("flush", "c:function")} <= rows.keys()


def test_a_bound_procedure_without_brackets_is_a_function(site, convert):
    assert ("flowtools::bucket::pour", "cpp:function") in convert(site("tank-1.9.4-plain") / "html").rows


def test_fortran_links_in_any_case_and_c_does_not(site, tmp_path):
    text = ":cpp:func:`FlowTools::DrainPipe` :cpp:var:`Tank::Capacity` :c:func:`FLUSH` :c:func:`Tank_Open`"
    mapping = {"tank": ("https://tank.example/", str(site("tank-1.18.0-plain")))}
    result = Project(tmp_path)(text, inv_builder_mapping=mapping)
    assert result.texts == ["FlowTools::DrainPipe()", "Tank::Capacity", "FLUSH()"]
    assert "Tank_Open" in result.warnings


def test_macros_among_fields_leave_a_struct_in_c(rows_of):
    rows = rows_of("kernel-1.18.0-plain")
    fields = {(f"job.{name}", "c:member") for name in ("id", "link", "buffer", "done")}
    assert fields | {("job", "c:struct"), ("job_start", "c:function"), ("JOB_MAX", "c:macro")} <= rows.keys()
    assert not [key for key in rows if key[1].startswith("cpp:")]


@pytest.mark.parametrize("tag_file", [True, False])
def test_a_struct_has_each_name_that_the_site_shows(tag_file, copy, convert):
    names = convert(copy("kernel-1.18.0-hidden", tag_file) / "html").names
    assert {"ROPE", "PROPE", "_ROPE", "ROPE.length"} <= names


def test_labels_are_the_same_in_every_form(rows_of):
    rows = rows_of("lamp-1.18.0-plain")
    assert rows["REQ-7", "std:label"] == "requirements.html#REQ-7"
    assert ("md_lamp_2docs_2getting__started", "std:label") in rows
    assert rows.get(("mill.io", "std:label")) in (None, "module__mill_8io.html")


def test_a_list_of_members_takes_no_name_from_a_page(rows_of):
    rows = rows_of("lamp-1.18.0-plain")
    assert rows["Picker::Tool::make", "cpp:function"] != rows["Picker::Tool<M,fast>::make", "cpp:function"]


def test_an_inline_namespace_that_only_a_block_spells(site, convert):
    assert {"lamp::v1::dim", "lamp::dim"} <= convert(site("lamp-1.18.0-plain") / "html").names


def test_a_nested_enum_of_java_has_one_name(rows_of):
    assert [name for name, _ in rows_of("quay-1.9.4-plain") if name.endswith("State")] == ["quay::Gate::State"]


def test_a_site_that_has_lost_its_anchors_is_a_warning(copy, convert):
    root = copy("cpp-1.9.4-plain") / "html"
    sites.rewrite(root.rglob("*.html"), r' (?:id|name)="g*a[0-9a-f]{32}\w*"', "")
    assert "members have no anchor" in convert(root).warnings


def test_lines_of_code_on_a_page_of_mcss_are_no_labels(copy, convert):
    root = copy("poxy-0.27.2-cpp") / "html"
    whole = convert(root).data
    sites.rewrite([root / "geo_8h.html"], "</h1>", '</h1><pre><a id="l00001"></a><a name="l00002"></a></pre>')
    assert convert(root).data == whole


@pytest.mark.parametrize("name", ["poxy-0.27.2-cpp", "cpp-1.9.4-plain"])
def test_a_class_whose_page_ends_like_a_listing(name, copy, convert):
    root = copy(name, tag_file=False) / "html"
    (page,) = root.glob("classgeo_1_1*[pP]en.html")
    sites.rewrite([path for path in root.rglob("*") if path.is_file()], page.name, f"{page.stem}__source.html")
    page.rename(root / f"{page.stem}__source.html")
    assert "geo::Pen::draw(float)" in convert(root).names

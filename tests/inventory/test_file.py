import pytest
import sphobjinv
from hypothesis import example, given
from hypothesis import strategies as st

from inv_builder import InvBuilderError, inventory
from inv_builder.core.model import Inventory, Row
from inv_builder.core.report import Report
from tests.tools import sites
from tests.tools.handmade import foreign_inventory

TEXT = st.text() | st.text(" \t\n\r\u2028\x85\xa0#$-12٣a:")


@given(name=TEXT, title=TEXT, anchor=TEXT, project=TEXT)
@example("Arr< T, 3 >", "-", "obs$", "")
@example("Part 2: 10 tips", "", "a b", "a\nb")
@example("a 1", "x y 2 z w", "", "#")
def test_a_row_survives_sphinx_or_is_reported(name, title, anchor, project):
    report = Report()
    rows = inventory.accept([Row(name, "cpp:class", f"a.html#{anchor}", title), Row("Z", "c:type", "z.html")], report)
    data = inventory.dump(Inventory(project, "1", rows))
    assert len(rows) + report.skipped.total() == 2
    assert sites.load(data) == {(row.name, row.type): row.address for row in rows}
    assert inventory.load(data, "").inventory.rows == rows


@pytest.mark.parametrize("name", ["cpp-1.18.0-plain", "ts-0.28.20-modules"])
def test_sphinx_and_sphobjinv_read_back_every_row(name, site, convert):
    result = convert(site(name) / "html")
    theirs = sphobjinv.Inventory(zlib=result.data).objects
    assert len(result.rows) == sum(result.summary.rows.values()) > 200
    assert {(each.name, f"{each.domain}:{each.role}"): each.uri for each in theirs} == result.rows


def test_an_inventory_that_is_converted_again_has_one_note_of_what_it_lacks(site, saved, convert):
    tag_file = site("cpp-1.9.4-plain") / "geo.tag"
    lines = convert([saved(convert(tag_file).data), tag_file]).lines
    assert sum(line.startswith(":partial ") for line in lines) == 1


def test_an_inventory_is_a_source(site, saved, convert):
    first = convert(site("cpp-1.9.4-plain"))
    assert convert(saved(first.data)).data == first.data
    with pytest.raises(InvBuilderError, match="cut short"):
        convert(saved(first.data[:-20]))


def test_several_sources_merge(site, convert):
    sources = [site("c-1.9.4-plain") / "geo.tag", site("ts-0.28.20-single")]
    result = convert(sources, project="Both", project_version="2")
    assert {"lib_open", "Widget"} <= result.names
    assert result.data.startswith(b"# Sphinx inventory version 2\n# Project: Both\n# Version: 2\n")


def test_a_backslash_in_an_address_is_refused():
    assert inventory.accept([Row("A", "cpp:class", "a\\b.html")], Report()) == []


def test_of_two_lines_with_one_name_the_one_that_sphinx_takes_stays():
    lines = [f"a py:{type_} 1 {page}.html -" for type_ in ("module", "class") for page in ("first", "last")]
    rows = inventory.load(foreign_inventory(*lines), "").inventory.rows
    assert {row.type: row.address for row in rows} == {"py:module": "first.html", "py:class": "last.html"}


def test_even_a_tiny_inventory_is_never_taken_for_the_text_form():
    files = (inventory.dump(Inventory("", "", [Row(f"a{number}", "c:type", "a")])) for number in range(2000))
    assert all(map(inventory.is_compressed, files))


@pytest.mark.parametrize("name", ["#define", "a b 1 c"])
def test_a_plain_name_that_sphinx_would_misread_is_refused(name):
    report = Report()
    assert inventory.accept([Row(name, "std:label", "a.html")], report) == []
    assert report.skipped == {"Sphinx could not load the name": 1}


def test_an_inventory_that_unpacks_past_the_limit_is_refused(monkeypatch):
    data = foreign_inventory(*(f"name{number} c:type 1 a.html -" for number in range(100)))
    monkeypatch.setattr("inv_builder.formats.text.MAX_FILE_BYTES", 1000)
    with pytest.raises(InvBuilderError, match=r"big\.inv.*limit"):
        inventory.load(data, "big.inv")

"""What every Doxygen reader owes: no row that the same build's tag file contradicts, and together, no gap."""

import re
from pathlib import Path

import pytest

from inv_builder.generators.doxygen.indexes import tag_file
from inv_builder.generators.doxygen.lone_files import READERS
from inv_builder.generators.doxygen.pages import compound
from tests.tools import sites

LONE_FILES = {
    "Doxygen tag file": "geo.tag",
    "Doxygen XML": "xml/index.xml",
    "Doxygen searchdata.xml": "searchdata.xml",
    "Doxygen pages": "html/**/classgeo_1_1_*[pP]en.*html",
    "Doxygen members pages": "html/**/classgeo_1_1_*[bB]adge-members.*html",
    "Doxygen member lists": "html/functions_func.*html",
    "Doxygen list pages": "html/annotated.*html",
    "Doxygen search index": "html/search/all_4.js",
    "Doxygen navigation tree": "html/**/classgeo_1_1_*[pP]en.js",
    "Doxygen navtreeindex": "html/navtreeindex0.js",
}


def declarations(rows):
    return {key: address for key, address in rows.items() if key[1].startswith(("c:", "cpp:", "py:"))}


def addresses_by_bare_name(rows):
    found = {}
    for (name, _), address in rows.items():
        found.setdefault(re.sub(r"(?<!operator)\(.*\)[a-z&]*$", "", name).removesuffix("()"), set()).add(address)
    return found


# The tag files of the other samples have faults that the pages correct.
CORRECTED = ("kiln", "oven", "vhdl", "cast", "hidden", "dock", "rover")
TRUSTED = [name for name in sites.DOXYGEN if not name.startswith(CORRECTED)]
OF_UNNAMED_STRUCTS = {("point.a", "c:member"), ("geo::Shape::x", "cpp:member")}  # which only the pages nest


@pytest.mark.parametrize("name", TRUSTED)
@pytest.mark.slow
def test_a_site_has_all_that_its_tag_file_has(name, site, copy, convert):
    root = site(name) / "html"
    tagged = convert(site(name) / "geo.tag").rows
    key = declarations({row: tagged[row] for row in tagged.keys() - sites.dead(tagged, root) - OF_UNNAMED_STRUCTS})
    bare = copy(name, tag_file=False) / "html"
    result = convert(bare)
    assert "tag file" not in " ".join(result.summary.indexes)
    assert not result.warnings
    rows = declarations(result.rows)
    assert not sites.dead(result.rows, root)
    assert rows.keys() >= key.keys()
    overloads = addresses_by_bare_name(key)
    assert not [row for row in key if rows[row] != key[row] and rows[row] not in overloads.get(row[0], ())]


@pytest.mark.parametrize("name", [name for name in sites.DOXYGEN if name != "kiln-1.9.7-german"])
@pytest.mark.slow
def test_a_tag_file_changes_no_declaration(name, site, copy, convert):
    """But with HIDE_SCOPE_NAMES it may know scopes that no page shows."""
    with_tag_file = convert(site(name) / "html").rows
    assert declarations(with_tag_file).keys() == declarations(convert(copy(name, tag_file=False) / "html").rows).keys()
    assert not sites.dead(with_tag_file, site(name) / "html")


INDEXES = ["../geo.tag", "search", "navtree*.js", "functions*", "globals*", "namespacemembers*", "hierarchy.*"]


@pytest.mark.parametrize("name", [name for name in sites.DOXYGEN if name != "kiln-1.9.7-german"])
@pytest.mark.slow
def test_taking_an_index_away_adds_no_row_and_changes_no_name(name, copy, convert, tmp_path):
    root = copy(name) / "html"
    for index in INDEXES:
        whole = declarations(convert(root).rows)
        paths = list(root.glob(index))
        for path in paths:
            path.rename(tmp_path / path.name)
        assert declarations(convert(root).rows).items() <= whole.items(), index
        for path in paths if index != INDEXES[0] else ():  # the others matter only without the tag file
            (tmp_path / path.name).rename(path)


@pytest.mark.parametrize(
    "name", [name for name in sites.DOXYGEN if not name.startswith(("vhdl", "rover"))]
)  # whose tags call signals functions, and do not tell Python from C++
@pytest.mark.slow
def test_every_form_gives_a_thing_the_same_name_and_kind(name, site, copy, convert):
    """Only the pages know some scopes, such as a namespace without a page or the field that holds an unnamed struct."""
    on_pages = things(convert(copy(name, tag_file=False) / "html").rows)
    for source in filter(Path.exists, [site(name) / "geo.tag", site(name) / "xml"]):
        stated = things(convert(source).rows)
        others = {address: stated[address] - on_pages[address] for address in stated.keys() & on_pages.keys()}
        differences = {each for names in others.values() for each in names}
        if name.endswith("short"):  # then a page's name does not spell its label
            differences = {each for each in differences if each[1] != "label"}
        assert differences == set(), source.name


def things(rows):
    """The own names and the kinds at each address."""
    found = {}
    for (name, type_), address in sites.public(rows).items():
        own_name = name if type_ == "std:label" else re.split(r"::|\.", name.partition("(")[0])[-1]
        kind = type_.partition(":")[2].replace("struct", "class")
        found.setdefault(address, set()).add((own_name, kind))
    return found


def test_every_reader_is_under_contract():
    assert LONE_FILES.keys() == {compound.TITLE, tag_file.READER.title, *(reader.title for reader in READERS)}


@pytest.mark.parametrize("title", LONE_FILES)
@pytest.mark.slow
def test_a_reader_alone_agrees_with_the_tag_file(title, site, saved, convert):
    pattern = re.compile(LONE_FILES[title].replace(".", r"\.").replace("**/", "(?:.+/)?").replace(r"\.*", r"\.x?"))
    tried = 0
    # With short page names, one file cannot tell a template from a specialisation.
    for name in (name for name in sites.DOXYGEN if name.startswith("cpp") and "short" not in name):
        folder = site(name)
        for path in (path for path in folder.rglob("*") if pattern.fullmatch(path.relative_to(folder).as_posix())):
            key = addresses_by_bare_name(declarations(convert(folder / "geo.tag").rows))
            known = set().union(*key.values())
            result = convert(saved(path.read_bytes(), f"lone/{name}/{path.name}"))
            assert result.summary.indexes == [title]
            found = addresses_by_bare_name(declarations(result.rows))
            wrong = {
                row for row, addresses in found.items() if addresses & known and not addresses & key.get(row, set())
            }
            hides_scopes = "german" in name  # and a lone page cannot know them
            assert not {row for row in wrong if not (hides_scopes and f"geo::{row}" in key)}, name
            assert found.keys() & key.keys()
            tried += 1
    assert tried


@pytest.mark.parametrize("name", ["cpp-1.9.4-plain", "cpp-1.18.0-plain"])
def test_xml_output_leaves_out_what_has_no_html(name, site, convert):
    result = convert(site(name) / "xml")
    assert not sites.dead(result.rows, site(name) / "html")
    assert {"geo::Pen::draw(float)", "geo::Color::Red"} <= result.names
    assert ("geo::Badge:bases", "invb:bases") in result.rows
    assert result.summary.project == "Geo"

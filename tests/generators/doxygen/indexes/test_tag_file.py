import gzip

import pytest

from inv_builder import InvBuilderError
from tests.tools import sites
from tests.tools.handmade import compound, member
from tests.tools.sites import Tags, dead


@pytest.fixture(scope="module", params=["cpp-1.9.4-plain", "cpp-1.18.0-plain"])
def geo(request, site, convert):
    path = site(request.param) / "geo.tag"
    return convert(path), Tags(path)


@pytest.mark.parametrize(
    ("name", "type_", "declaration"),
    [
        ("geo", "cpp:type", ["geo"]),
        ("geo::Circle", "cpp:class", ["geo::Circle"]),
        ("geo::Bits", "cpp:union", ["geo::Bits"]),
        ("geo::Drawable", "cpp:concept", ["geo::Drawable"]),
        ("geo::Real", "cpp:type", ["geo", "Real"]),
        ("geo::pi", "cpp:member", ["geo", "pi"]),
        ("geo::detail::helper", "cpp:function", ["geo::detail", "helper"]),
        ("geo::grouped_fn", "cpp:function", ["geo", "grouped_fn"]),
        ("geo::Color::Red", "cpp:enumerator", ["geo", "Red"]),
        ("geo::Mode::Fast", "cpp:enumerator", ["geo", "Fast"]),
        ("geo::Fast", "cpp:enumerator", ["geo", "Fast"]),
        ("geo::Vec<T*,1>", "cpp:class", ["geo::Vec< T *, 1 >"]),
        ("geo::Shape::operator bool", "cpp:function", ["geo::Shape", "operator bool"]),
        ("geo::Shape::operator()", "cpp:function", ["geo::Shape", "operator()"]),
        ("geo::Shape::swap", "cpp:function", ["geo::Shape", "swap"]),
        ("geo::Pen::draw", "cpp:function", ["geo::Pen", "draw", "long"]),
        ("geo::Pen::draw(float)", "cpp:function", ["geo::Pen", "draw", "float"]),
        ("geo::Pen::draw(const std::vector<int>&)const", "cpp:function", ["geo::Pen", "draw", "vector"]),
        ("geo::Pen::draw(Mode,const char*)", "cpp:function", ["geo::Pen", "draw", "Mode"]),
        ("geo::Pen::take()const&", "cpp:function", ["geo::Pen", "take", "const"]),
        ("geo::Pen::take()&&", "cpp:function", ["geo::Pen", "take", "&&"]),
        ("geo::Inl::f", "cpp:function", ["geo::v2::Inl", "f"]),
        ("geo::v2::Inl::f", "cpp:function", ["geo::v2::Inl", "f"]),
        ("geo::Obj::size", "cpp:member", ["geo::Obj", "size", ""]),
        ("geo::Obj::size", "cpp:function", ["geo::Obj", "size", "()"]),
        ("GEO_MAX", "c:macro", ["geo.h", "GEO_MAX"]),
        ("lonely_fn", "c:function", ["geo.h", "lonely_fn"]),
        ("lonely_fn", "cpp:function", ["geo.h", "lonely_fn"]),
        ("core_api", "std:label", ["core_api"]),
        ("geo.h", "std:label", ["geo.h"]),
    ],
)
def test_each_kind_has_its_row(geo, name, type_, declaration):
    result, address = geo
    assert result.rows[name, type_] == address(*declaration)


def test_rows_that_would_mislead_are_absent(geo):
    result, _ = geo
    unscoped = {"helper", "grouped_fn", "in_group", "geo::Red", "util.h"}
    assert not result.names & {*unscoped, "geo::Shape::Registry", "geo::Circle::prot", "geo::Shape::area()const"}
    assert ("global_fn", "c:function") not in result.rows  # it has overloads


def test_labels_and_private_rows(geo):
    result, _ = geo
    assert "guide_start std:label -1 guide.html#guide_start Getting started" in result.lines
    assert "geo::Badge:bases invb:bases -1 classgeo_1_1Badge.html geo::Circle;geo::Named" in result.lines
    assert b"ci/run42" not in "".join(result.lines).encode()
    assert result.summary[:2] == ("Geo", "1.0")


def test_files_of_one_name_take_their_shortest_path(site, convert):
    rows = convert(site("cpp-1.9.4-plain") / "geo.tag").rows
    assert rows["sub/util.h", "std:label"] == "sub_2util_8h.html"
    assert rows["other/util.h", "std:label"] == "other_2util_8h.html"


def test_inherited_members_on_request(site, convert):
    path = site("cpp-1.9.4-plain") / "geo.tag"
    rows, address = convert(path, inherited=True).rows, Tags(path)
    assert rows["geo::Badge::rename(int)", "cpp:function"] == address("geo::Named", "rename", "int")
    assert rows["geo::Badge::area", "cpp:function"] == address("geo::Circle", "area")
    assert ("geo::Badge::Shape", "cpp:function") not in rows


def test_copies_of_inherited_members_get_no_row(site, convert):
    names = convert(site("cpp-1.13.2-all") / "geo.tag").names
    assert "geo::Shape::prot" in names
    assert not names & {"geo::Circle::prot", "geo::Circle::in_group", "geo::Vec<T*,1>::In::get"}


def test_python_names_for_wrapped_cpp(site, convert):
    rows = convert(site("cpp-1.9.4-plain") / "geo.tag", python={"geo": "pygeo"}).rows
    assert rows["pygeo.Pen", "py:class"] == rows["geo::Pen", "cpp:class"]
    assert rows["pygeo.Pen.draw", "py:method"] == rows["geo::Pen::draw", "cpp:function"]
    assert rows["pygeo.detail", "py:module"] == rows["geo::detail", "cpp:type"]
    assert "nothing is declared in 'gio'" in convert(site("cpp-1.9.4-plain") / "geo.tag", python={"gio": "g"}).warnings


def test_a_call_in_an_example_shadows_nothing(tags):
    result = tags(
        compound("demo.cpp", member("Plot", "call", '(0.5, 2., "dots")'), kind="file"),
        compound("plot.h", member("Plot", "real", "(double x)", page="b.html"), kind="file", page="b.html"),
    )
    assert (result.rows["Plot", "cpp:function"], result.warnings) == ("b.html#real", "")


def test_labels_differ_even_in_lower_case(tags):
    rows = tags(
        compound("Setup", kind="page", page="_setup.html"), compound("setup", kind="page", page="setup.html")
    ).rows
    labels = {name: address for (name, type_), address in rows.items() if type_ == "std:label"}
    assert labels == {"_setup": "_setup.html", "setup": "setup.html"}


def test_a_compound_that_is_never_closed(tags):
    unclosed = '<compound kind="struct"><name>job</name><filename>job_8h.html</filename><anchor>struct_job</anchor>'
    result = tags(unclosed, compound("After"))
    assert result.rows["job", "cpp:class"] == "job_8h.html#struct_job"
    assert "After" in result.names
    assert "malformed XML" in result.warnings


def test_a_large_file_is_read_in_pieces(tags):
    classes = [compound(f"C{number}", "\n" * 1000) for number in range(3000)]
    assert len(tags(*classes).names) == 3000
    result = tags(*classes[:2500], "&", *classes[2500:])
    assert (len(result.names), "near line 2500001," in result.warnings) == (3000, True)


def test_names_after_a_fault_keep_their_brackets(tags):
    result = tags(compound("A", member("f", "f", "(\x1b)"), member("operator&lt;", "less")))
    assert result.rows["A::operator<", "cpp:function"] == "a.html#less"


def test_extensions_are_added_only_where_others_have_them(tags):
    assert (
        tags(compound("tool.py", kind="file", page="tool_8py"), compound("A")).rows["tool.py", "std:label"]
        == "tool_8py.html"
    )
    bare = tags(compound("net", member("connect", "", page="ref/net/connect"), page="ref/net"))
    assert bare.rows["net::connect", "cpp:function"] == "ref/net/connect"


def test_an_empty_tag_file_among_others(convert, saved):
    files = [saved("<tagfile/>", "qmake.tags"), saved(f"<tagfile>{compound('QFile')}</tagfile>", "qtcore.tags")]
    assert convert(files).names == {"QFile"}


@pytest.mark.parametrize(
    "page",
    [
        "https://other.example/a.html",
        "//other.example/a",
        "/a.html",
        "../a.html",
        "x/%2e%2e/../a.html",
        "javascript:go()",
    ],
)
def test_an_address_cannot_leave_the_site(tags, page):
    result = tags(compound("Out", page=page), compound("In"))
    assert result.names == {"In"}
    assert "skipped 1: the address leaves the site" in result.notes


def test_a_title_cannot_add_a_row(tags):
    result = tags(compound("page", "<title>One\nFake cpp:class 1 b.html -</title>", kind="page"))
    assert result.lines == ["page std:label -1 a.html One Fake cpp:class 1 b.html -"]


def test_entities_are_never_expanded(convert, saved):
    secret = saved("Secret", "secret.txt")
    doctype = f'<!DOCTYPE tagfile [<!ENTITY file SYSTEM "{secret.as_uri()}"><!ENTITY word "Secret">]>'
    result = convert(saved(f"{doctype}<tagfile>{compound('A&file;')}{compound('B&word;')}{compound('C')}</tagfile>"))
    assert "C" in result.names
    assert "Secret" not in "".join(result.lines)


@pytest.mark.parametrize("place", ["geo.tag", "html/index.tag.gz", "html/symbols", "api.xml"])
def test_a_tag_file_is_found_under_any_name(copy, convert, place):
    folder = copy("cpp-1.9.4-plain")
    data = (folder / "geo.tag").read_bytes()
    (folder / "geo.tag").unlink()
    (folder / place).write_bytes(gzip.compress(data) if place.endswith(".gz") else data)
    assert convert(folder / "html").summary.indexes[0] == f"Doxygen tag file {place.rpartition('/')[2]}"


def test_another_projects_tag_file_is_ignored(copy, site, convert):
    folder = copy("cpp-1.9.4-plain", tag_file=False)
    (folder / "other.tag").write_bytes((site("c-1.9.4-plain") / "geo.tag").read_bytes())
    result = convert(folder / "html")
    assert "its addresses do not fit this site" in result.notes
    assert "geo::Circle" in result.names
    assert "lib_open" not in result.names


def test_no_symbols_is_an_error(tags):
    with pytest.raises(InvBuilderError, match=r"saved\.txt: holds no symbols"):
        tags()


def test_a_tag_file_with_the_sites_pages_and_other_anchors_is_ignored(copy, convert):
    folder = copy("cpp-1.9.4-plain")
    text = (folder / "geo.tag").read_text(encoding="utf-8")
    (folder / "geo.tag").write_text(text.replace("<anchor>a", "<anchor>a0"), encoding="utf-8")
    result = convert(folder / "html")
    assert "its addresses do not fit this site" in result.notes
    assert not dead(result.rows, folder / "html")


def test_a_member_outside_all_compounds(tags):
    rows = tags(member("quay::moor", "moor", "(int)", page="free.html")).rows
    assert sites.public(rows) == {("quay::moor", "cpp:function"): "free.html#moor"}


def test_a_file_and_a_class_that_list_one_anchor(tags):
    cool = member("cool", "c", "(Oven &)")
    rows = tags(compound("kiln.h", cool, kind="file", page="f.html"), compound("kiln::Oven", cool)).rows
    assert rows["kiln::cool", "cpp:function"] == rows["kiln::Oven::cool", "cpp:function"] == "a.html#c"


def test_a_group_and_a_class_that_list_one_anchor(tags):
    cool = member("cool", "c", "()")
    names = tags(compound("heat", cool, kind="group", page="g.html"), compound("kiln::Oven", cool)).names
    assert not {"cool", "kiln::cool"} & names


def test_a_class_in_two_inner_namespaces_makes_neither_inline(tags):
    outer = compound("n", '<class kind="class">n::Pot</class>', kind="namespace")
    inner = [compound(f"n::{name}", kind="namespace", page=f"{name}.html") for name in ("v1", "v2")]
    pots = [compound(f"n::{name}::Pot", page=f"{name}Pot.html") for name in ("v1", "v2")]
    assert "n::Pot" in tags(outer, inner[0], pots[0]).names
    assert "n::Pot" not in tags(outer, *inner, *pots).names

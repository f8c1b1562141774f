"""A reference leads to the entry that a compiler or a reader would choose, against the generators' real output."""

import pytest

from tests.extension.conftest import Project, links_in
from tests.tools.handmade import compound, member, tag_file_of
from tests.tools.sites import Tags, rewrite

URL = "https://port.example/"

# Each reference, and the declaration that it links to as compound, member and a part of the parameters.
LINKS = {
    r":cpp:class:`View\<const Dense>`": ["port::View"],
    ":cpp:func:`Vec3::norm`": ["port::Base< 3 >", "norm"],
    ":cpp:func:`Vec3::cross`": ["port::Base< 3 >", "cross"],
    ":cpp:func:`Vec::norm`": ["port::Base", "norm"],
    ".. cpp:namespace:: port::Barge\n\n:cpp:class:`Unit`": ["base::Unit"],
    ".. cpp:namespace:: port::Panel\n\n:cpp:class:`Gauge`": ["port::Gauge"],
    ":cpp:func:`port::Box(T, T)`": ["port::Box", "Box", "other"],
    ":cpp:func:`port::Box`": ["port::Box", "Box"],
    ":cpp:func:`Barge::put(long unsigned int)`": ["port::Barge", "put", "tons"],
    ":cpp:func:`Barge::put(int*)`": ["port::Barge", "put", "crates"],
    ":cpp:func:`Barge::operator char const*`": ["port::Barge", "operator const char *"],
    ":cpp:func:`Barge::operator!`": ["port::Barge", "operator not"],
    # A name without a comment gives way to any that has one.
    ":cpp:func:`Barge::sink`": ["base::Unit", "sink"],
    ":cpp:func:`Barge::moor`": ["port::Barge", "moor", "()"],
    ":port:`Winch`": ["port::Winch"],
    ":cpp:enumerator:`Flood`": ["port", "Tide"],
}
PAGES = {
    ":cpp:member:`Barge::draught`": "classport_1_1Barge.html#a",
    ":cpp:func:`Barge::moor(int)`": "classport_1_1Barge.html#a",
    ":c:macro:`PORT_DEPTH`": "port_8h.html#a",
    ":port:`Sluice`": "locks.html#Sluice",
    ":port:`sluice`": "locks.html#sluice",
}


def build(folder, references, source):
    """Return the links and the warnings of each reference."""
    text = "".join(f"{reference}\n\n.. cpp:namespace:: NULL\n\n" for reference in references)
    result = Project(folder)(text, inv_builder_mapping={"port": (URL, str(source))})
    links = [links_in(paragraph)[1] for paragraph in result.body.xpath(".//p")]
    return dict(zip(references, links, strict=True)), result.warnings


@pytest.fixture(scope="module")
def port(site, tmp_path_factory):
    return build(tmp_path_factory.mktemp("port"), [*LINKS, *PAGES], site("port-1.18.0-plain"))


@pytest.mark.parametrize("reference", LINKS)
def test_a_reference_links_to_its_declaration(reference, port, site):
    tags = Tags(site("port-1.18.0-plain") / "geo.tag")
    assert (port[0][reference], port[1]) == ([URL + tags(*LINKS[reference])], "")


@pytest.mark.parametrize("reference", PAGES)
def test_what_only_a_page_shows_links_there(reference, port):
    (link,) = port[0][reference]
    assert link.startswith(URL + PAGES[reference])


def test_the_entry_that_has_the_text_wins(site, tmp_path):
    links, _ = build(tmp_path, [":c:func:`fill`"], site("dock-1.18.0-all"))
    assert links[":c:func:`fill`"][0].startswith(f"{URL}one_8c.html#")


def test_what_two_source_files_keep_to_themselves_is_ambiguous(site, tmp_path):
    references = [":c:func:`reset`", ":c:macro:`LIMIT`", ":c:func:`two.c::reset`", ":c:macro:`one.c::LIMIT`"]
    links, warnings = build(tmp_path, references, site("dock-1.18.0-all"))
    pages = [[link.removeprefix(URL).partition("#")[0] for link in found] for found in links.values()]
    assert pages == [[], [], ["two_8c.html"], ["one_8c.html"]]
    assert all(name in warnings for name in ("one.c::reset", "two.c::reset", "one.c::LIMIT", "two.c::LIMIT"))


@pytest.mark.parametrize("name", ["tsmono-0.26.11-packages", "tsmono-0.28.20-packages"])
def test_a_copy_in_another_package_is_no_rival(name, site, tmp_path):
    links, warnings = build(tmp_path, [":js:class:`Client`", ":js:meth:`Client.send`", ":js:func:`open`"], site(name))
    client, send, open_ = links.values()
    assert "core" in client[0]
    assert (send, open_) == ([f"{client[0]}#send"], [])
    assert "open" in warnings


def test_what_two_modules_keep_to_themselves_is_ambiguous(site, tmp_path):
    references = [
        ":js:class:`Options`",
        ":js:attr:`Options.heat`",
        ":js:attr:`Options-1.heat`",
        ":js:class:`Options-2`",
    ]
    links, warnings = build(tmp_path, references, site("tsmono-0.28.20-unexported"))
    assert [len(found) for found in links.values()] == [0, 0, 1, 1]
    assert "Options-1" in warnings
    assert "Options-2" in warnings


def test_a_module_named_after_its_source_folder(site, tmp_path):
    links, warnings = build(tmp_path, [":js:func:`web.open`"], site("tsmono-0.28.20-unexported"))
    assert (links[":js:func:`web.open`"], warnings) == ([f"{URL}functions/web_src.open.html"], "")


def test_an_enumerator_without_a_comment_on_a_page_of_mcss(copy, convert):
    root = copy("poxy-0.27.2-cpp") / "html"
    rewrite(root.glob("*geo*.html"), r"<a [^>]*>Undoc<", '<a class="m-doc">Undoc<')  # as plain m.css writes it
    rows = convert(root).rows
    assert rows["geo::Color::Undoc", "cpp:enumerator"] == rows["geo::Color", "cpp:enum"]


@pytest.mark.parametrize(
    ("declaration", "alias"),
    [
        ("cpp:function:: void draw(geo::Shape shape)", "cpp:alias:: draw"),
        ("c:function:: void at(point p)", "c:alias:: at"),
    ],
)
def test_the_types_in_an_alias_link_too(declaration, alias, linked):
    original = linked(f".. {declaration}")
    result = linked(f".. {declaration}\n\n.. {alias}")
    assert ([link for link in result.links if "//" in link], result.warnings) == (original.links * 2, "")


def test_the_warning_names_the_setting_that_turns_references_off(linked):
    warnings = linked(":cpp:class:`geo::Circle`", intersphinx_disabled_reftypes=["*"]).warnings
    assert "intersphinx_disabled_reftypes" in warnings
    assert "did you mean" not in warnings


def test_a_member_far_away_is_not_suggested(project, saved):
    stride = compound("Eigen::Stride", member("outer", "a1", "()"))
    source = saved(tag_file_of(compound("Eigen", kind="namespace", page="n.html"), stride))
    warnings = project(":cpp:any:`ouster`", inv_builder_mapping={"eigen": (URL, str(source))}).warnings
    assert "ouster" in warnings
    assert "outer" not in warnings


def test_a_declaration_that_doxygen_takes_for_a_variable_hides_no_class(project, saved):
    variables = [member(name, f"a{len(name)}", kind="variable", page="n.html") for name in ("Vec", "Vec&lt; int &gt;")]
    source = saved(tag_file_of(compound("it", *variables, kind="namespace", page="n.html"), compound("it::Vec")))
    result = project(r":cpp:any:`Vec` :cpp:any:`Vec\<int>`", inv_builder_mapping={"it": (URL, str(source))})
    assert (result.links, result.warnings) == ([f"{URL}a.html"] * 2, "")


def test_a_name_in_a_dependent_base_and_outside_it_is_ambiguous(project, saved):
    """The class may bring the base's name in by a declaration that the site does not show."""
    parameter = "<templarg>typename T</templarg>"
    base = compound("pc::Base", parameter, member("Cloud", "a1", kind="typedef"))
    derived = compound("pc::Filter", parameter, "<base>pc::Base&lt; T &gt;</base>", page="f.html")
    source = saved(tag_file_of(base, derived, compound("pc::Cloud", page="c.html")))
    text = ".. cpp:namespace:: pc::Filter\n\n:cpp:any:`Cloud`"
    result = project(text, inv_builder_mapping={"pc": (URL, str(source))})
    assert result.links == []
    assert "pc::Base::Cloud" in result.warnings


def test_a_base_that_is_not_dependent_hides_the_name_in_one_that_is(project, saved):
    parameter = "<templarg>typename T</templarg>"
    dependent = compound("pc::Base", parameter, member("Cloud", "a1", kind="typedef"))
    plain = compound("pc::Plain", member("Cloud", "a2", kind="typedef", page="p.html"), page="p.html")
    derived = compound("pc::Filter", parameter, "<base>pc::Base&lt; T &gt;</base><base>pc::Plain</base>", page="f.html")
    source = saved(tag_file_of(dependent, plain, derived))
    result = project(
        ".. cpp:namespace:: pc::Filter\n\n:cpp:any:`Cloud`", inv_builder_mapping={"pc": (URL, str(source))}
    )
    assert (result.links, result.warnings) == ([f"{URL}p.html#a2"], "")

"""Signatures, enclosing scopes, and who wins a name."""

import pytest

from tests.tools.handmade import compound, foreign_inventory, member, tag_file_of


@pytest.fixture
def tagged(project, saved):
    def tagged(text, *compounds, **settings):
        source = str(saved(tag_file_of(*compounds)))
        return project(text, inv_builder_mapping={"api": ("https://api.example/", source)}, **settings)

    return tagged


def test_types_in_signatures_and_expressions(linked, address):
    result = linked("""
        .. cpp:function:: geo::Vec<int, 2> f(const ::geo::Circle &c, rect_t r)
        .. c:function:: void g(struct stat *s, node_t n)
        .. py:function:: h(a: pygeo.Pen, b: list[pkg.mod.Thing]) -> None

        :cpp:expr:`geo::Badge::radius`
    """)
    assert result.warnings == ""
    expected = ["geo geo", "geo geo::Vec", "geo geo", "geo geo::Circle", "lib rect_t", "lib stat", "lib lib.h node_t"]
    expected += ["geo geo::Pen", "pkg pkg::mod::Thing", "geo geo", "geo geo::Badge", "geo geo::Circle radius"]
    assert result.links == [address(each) for each in expected]


def test_a_javascript_type_in_a_field(linked):
    result = linked(".. js:function:: f()\n\n   :throws Helper: sometimes\n")
    assert (result.links, result.warnings) == (["https://web.example/classes/sub_deep_mod.Helper.html"], "")


def test_a_scope_without_a_page_does_not_warn(tagged):
    result = tagged(".. cpp:function:: void draw(gfx::Pen p)", compound("gfx::Pen"))
    assert (result.links, result.warnings) == (["https://api.example/a.html"], "")


def test_std_links_when_an_entry_supplies_it(tagged):
    text = """
        .. cpp:function:: void f(std::vector<int> v, std::string s)

        :cpp:class:`std::vector` :any:`std::vector` :cpp:func:`std::vector::size` :cpp:class:`std::list`
    """
    result = tagged(text, compound("std::vector", member("size", "size")))
    assert result.links == ["https://api.example/a.html"] * 3 + ["https://api.example/a.html#size"]
    assert result.warnings == ""


def test_enclosing_scopes_are_walked_outward(linked, address):
    result = linked("""
        .. cpp:namespace:: geo::detail

        :cpp:class:`Point` :cpp:class:`::geo::Point`

        .. cpp:function:: void f(Circle c)

        .. cpp:namespace:: geo::Shape

        :cpp:func:`area`

        .. cpp:function:: void g(Shape s)
    """)
    expected = ["geo::detail::Point", "geo::Point", "geo::Circle", "geo::Shape area", "geo::Shape"]
    assert (result.links, result.warnings) == ([address(f"geo {each}") for each in expected], "")


def test_an_entrys_namespaces(project, mapping, address):
    text = ":cpp:class:`Point`\n\n.. cpp:function:: void f(Circle c)"
    result = project(text, inv_builder_mapping={"geo": mapping["geo"] | {"namespaces": ["geo"]}})
    assert (result.links, result.warnings) == ([address("geo geo::Point"), address("geo geo::Circle")], "")


def test_nested_inline_namespaces(tagged):
    result = tagged(
        ":cpp:class:`::a::X` :cpp:class:`::a::c::X` :cpp:class:`::a::b::X`",
        compound("a", "<class>a::Y</class>", kind="namespace"),
        compound("a::b", "<class>a::b::X</class>", kind="namespace"),
        compound("a::b::c", kind="namespace"),
        compound("a::b::Y"),
        compound("a::b::c::X", page="x.html"),
    )
    assert (result.links, result.warnings) == (["https://api.example/x.html"] * 3, "")


def test_tails_are_not_guessed_in_signatures(linked):
    result = linked(".. cpp:function:: void f(Circle c)\n.. py:function:: g(t: Thing)")
    assert result.links == []
    assert "reference target not found: Circle; did you mean geo::Circle?" in result.warnings


def test_python_built_ins_are_no_tails(tagged):
    python = compound("lib", member("min", "min", "(a, *args)"), kind="namespace")
    result = tagged(":py:func:`min` :py:func:`lib.min`", python)
    assert result.texts == ["lib.min()"]


def test_the_projects_own_object_wins(linked):
    result = linked("""
        .. cpp:class:: geo::Circle
        .. cpp:function:: void draw(float f)
        .. c:macro:: LIB_MIN
        .. py:class:: Thing
        .. js:class:: Helper

        :cpp:class:`geo::Circle` :cpp:func:`draw(float)` :c:macro:`LIB_MIN` :py:class:`Thing` :js:class:`Helper`
        :any:`Thing`
    """)
    assert [link[0] for link in result.links[1:]] == ["#"] * 6  # the first is the namespace in a signature
    assert result.warnings == ""


def test_parameters_never_link_outward(linked):
    result = linked("""
        .. cpp:namespace:: geo
        .. cpp:function:: template<typename Circle> void f(Circle c, typename Circle::Edge e, int pi)

           :cpp:expr:`pi` :cpp:type:`Circle`

        .. py:currentmodule:: pkg.mod
        .. py:function:: g[Thing](t: Thing)
    """)
    assert result.links
    assert not [link for link in result.links if link.startswith("https:")]


def test_another_inventorys_exact_match_wins(linked, saved):
    other = saved(
        foreign_inventory("Circle cpp:class 1 c.html -", "geo::Pen cpp:class 1 p.html -", "Thing py:class 1 t.html -")
    )
    result = linked(
        ":cpp:class:`Circle` :cpp:class:`geo::Pen` :py:class:`Thing` :external+geo:cpp:class:`Circle`",
        intersphinx_mapping={"a": ("https://other.example/", str(other))},
    )
    assert result.links[:3] == [f"https://other.example/{page}.html" for page in "cpt"]
    assert (result.links[3], result.warnings) == ("https://geo.example/classgeo_1_1Circle.html", "")


def test_no_ambiguity_is_reported_where_another_inventory_wins(linked, saved):
    other = {"a": ("https://other.example/", str(saved(foreign_inventory("Point py:class 1 p.html -"))))}
    result = linked(":py:class:`Point`", intersphinx_mapping=other)
    assert (result.links, result.warnings) == (["https://other.example/p.html"], "")


def test_a_base_class_in_another_entry(project, mapping, saved):
    base = saved(f"<tagfile>{compound('ext::Base', member('inherited', 'i'))}</tagfile>")
    entries = {"geo": mapping["geo"], "ext": ("https://ext.example/", str(base))}
    assert project(":cpp:func:`Circle::inherited`", inv_builder_mapping=entries).links == [
        "https://ext.example/a.html#i"
    ]


def test_a_cycle_of_bases_ends(tagged):
    classes = (
        compound("A", "<base>B</base>"),
        compound("B", "<base>A</base>", member("f", "f", page="b.html"), page="b.html"),
    )
    result = tagged(":cpp:func:`A::f` :cpp:func:`A::g`", *classes)
    assert result.links == ["https://api.example/b.html#f"]
    assert "not found: A::g" in result.warnings


def test_the_roles_of_sphinx_js_are_served(linked):
    more = """
def setup(app):
    from sphinx.domains import ObjType
    from sphinx.domains.javascript import JavaScriptDomain, JSXRefRole

    class Extended(JavaScriptDomain):
        object_types = JavaScriptDomain.object_types | {"interface": ObjType("interface", "interface")}
        roles = JavaScriptDomain.roles | {"interface": JSXRefRole()}

    app.add_domain(Extended, override=True)
"""
    result = linked(":js:interface:`Env`", more=more)
    assert (result.links, result.warnings) == (["https://web.example/interfaces/index.Env.html"], "")


def test_a_member_of_two_unrelated_bases_is_ambiguous(tagged):
    result = tagged(
        ":cpp:func:`Both::turn`",
        compound("Left", member("turn", "left")),
        compound("Right", member("turn", "right", page="b.html"), page="b.html"),
        compound("Both", "<base>Left</base><base>Right</base>", page="c.html"),
    )
    assert result.links == []
    assert "it could be Left::turn, Right::turn" in result.warnings


def test_a_rooted_name_is_no_tail(linked):
    assert linked(":cpp:class:`::Circle`").links == []


def test_unsigned_int_is_unsigned(tagged):
    overloads = compound("Pen", member("lift", "real", "(double)"), member("lift", "whole", "(unsigned)"))
    assert tagged(":cpp:func:`Pen::lift(unsigned int)`", overloads).links == ["https://api.example/a.html#whole"]


@pytest.mark.parametrize("disabled", ["*", "cpp:*"])
def test_disabled_reference_types_link_only_when_external(disabled, linked):
    result = linked(":cpp:class:`Circle` :external:cpp:class:`Pen`", intersphinx_disabled_reftypes=[disabled])
    assert result.texts == ["Pen"]


def test_of_two_entries_whose_urls_nest_the_inner_owns_its_rows(project, site):
    entries = {
        "outer": ("https://api.example/", str(site("c-1.9.4-plain") / "geo.tag")),
        "inner": ("https://api.example/web/", str(site("ts-0.28.20-single"))),
    }
    result = project(":js:class:`Widget`", inv_builder_mapping=entries)
    assert result.body.xpath(".//a/@title") == ["Widget \N{EM DASH} Widget. (in @demo/tricky v1.2.3)"]

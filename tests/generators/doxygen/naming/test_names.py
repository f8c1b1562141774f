"""The scope, the language and the further names that each declaration gets."""

import pytest

from tests.tools import sites
from tests.tools.handmade import compound, member

KILNS = [name for name in sites.DOXYGEN if name.startswith("kiln")]
SHOWING_SCOPES = [name for name in KILNS if "german" not in name]


@pytest.mark.parametrize("name", KILNS)
def test_what_a_class_only_lists_has_its_own_name_too(name, read):
    rows = read(name).rows
    for function in ("cool", "drain", "stoke", "operator=="):
        assert rows[f"kiln::{function}", "cpp:function"] == rows[f"kiln::Oven::{function}", "cpp:function"]
    assert rows["turn", "cpp:function"] == rows["Wheel::turn", "cpp:function"]
    related = rows["kiln::blend(const Oven&,const Oven&)", "cpp:function"]
    assert rows["kiln::Oven::blend", "cpp:function"] == related != rows["kiln::blend(const Tray&)", "cpp:function"]


@pytest.mark.parametrize("name", KILNS)
def test_a_true_member_has_no_name_outside_its_class(name, read):
    result = read(name)
    assert not {"kiln::slide", "kiln::warm", "kiln::lift", "kiln::vent(Oven&)"} & result.names
    assert ("kiln::Latch::weight", "cpp:member") in result.rows


@pytest.mark.parametrize("name", ["oven-1.9.4-plain", "oven-1.18.0-plain"])
def test_c_stays_c_beside_related_functions(name, read):
    assert read(name).rows.keys() >= {
        ("oven", "c:struct"),
        ("oven.degrees", "c:member"),
        ("oven_open", "c:function"),
        ("oven_shut", "c:function"),
        ("OVEN_IS_HOT", "c:macro"),
        ("oven::oven_open", "cpp:function"),
    }


@pytest.mark.parametrize("name", SHOWING_SCOPES)
def test_template_parameters_stay_only_in_a_specialisation(name, read):
    members = {name for name in read(name).names if name.startswith("kiln::Crate") and "::" in name[6:]}
    assert members == {"kiln::Crate::Lid::open", "kiln::Crate::close", "kiln::Crate<T,1>::close"}


@pytest.mark.parametrize("name", KILNS)
def test_a_typedef_leads_only_to_a_class_or_an_enum(name, read):
    assert {line.split(":alias")[0]: line.split()[-1] for line in read(name).lines if "invb:alias" in line} == {
        "kiln::Firing": "kiln::Oven::Mode",
        "kiln::Place": "kiln::Spot",
        "kiln::Point": "kiln::Spot2f",
        "kiln::Spot2f": "kiln::Spot",
        "kiln::Stove": "kiln::Oven",
    }


def test_generic_classes_in_csharp(read):
    rows = read("cs-1.18.0-plain").rows
    assert {name: address for (name, type_), address in rows.items() if type_ == "cpp:class"} == {
        "Store::Bin": "classStore_1_1Bin-1-g.html",
        "Store::Rack": "classStore_1_1Rack.html",
        "Store::Rack<T>": "classStore_1_1Rack-1-g.html",
    }


def test_a_protocol_in_objective_c(read):
    result = read("objc-1.13.2-plain")
    assert {"Moorable", "Moorable::moor"} <= result.names
    (bases,) = [line.split()[-1] for line in result.lines if line.startswith("Boat:bases")]
    assert "Moorable" in bases.split(";")


def test_languages_are_told_from_the_input(site, convert):
    c = convert(site("c-1.9.4-plain") / "geo.tag").rows
    assert {("point", "c:struct"), ("point", "c:type"), ("point.x", "c:member"), ("stat", "c:function")} <= c.keys()
    python = convert(site("py-1.9.4-plain") / "geo.tag").rows
    assert {("pkg.mod", "py:module"), ("pkg.mod.Thing.go", "py:method"), ("pkg.mod.LIMIT", "py:data")} <= python.keys()
    assert not [type_ for _, type_ in [*c, *python] if type_.startswith("cpp:")]
    assert ("com::acme::Widget::paint(int)", "cpp:function") in convert(site("java-1.13.2-plain") / "geo.tag").rows
    assert ("point::x", "cpp:member") in convert(site("c-1.9.4-plain") / "geo.tag", language="cpp").rows


def test_c_functions_of_one_name_are_no_overloads(tags):
    result = tags(
        compound("a.c", member("usage", "1", "(void)"), kind="file"),
        compound("b.c", member("usage", "2", "(int code)", page="b.html"), kind="file", page="b.html"),
    )
    assert {type_ for name, type_ in result.rows if name.startswith("usage")} == {"c:function"}


def test_enumerators_of_one_name_stay_under_their_enums(tags):
    enums = [
        member(name, name, kind="enumeration").replace(
            "</m", f'<enumvalue file="a.html" anchor="{name}0">Off</enumvalue></m'
        )
        for name in ("Mode", "Lamp")
    ]
    rows = tags(compound("io", *enums, kind="namespace")).rows
    assert [rows[f"io::{name}::Off", "cpp:enumerator"] for name in ("Mode", "Lamp")] == ["a.html#Mode0", "a.html#Lamp0"]


def test_a_grouped_enum_takes_its_values_to_the_group_page(tags):
    enum = "ga" + "1" * 32
    value = member("On", f"{enum}a{'2' * 32}", kind="enumvalue")
    rows = tags(compound("Lamp", member("State", enum, kind="enumeration", page="group__g.html"), value)).rows
    assert rows["Lamp::On", "cpp:enumerator"] == f"group__g.html#{enum}a{'2' * 32}"


def test_friends_that_only_their_classes_tell_apart_get_no_free_name(tags):
    def friend(anchor):
        return member("operator==", anchor, "(const iterator &a, const iterator &b)", kind="friend")

    assert "n::operator==" in tags(compound("n::List", friend("l"))).names
    assert "n::operator==" not in tags(compound("n::List", friend("l")), compound("n::Set", friend("s"))).names


def test_a_friend_that_its_namespace_documents_too_is_no_overload(tags):
    oven = compound("n::Oven", member("drain", "friend", "(n::Oven &)", kind="friend"))
    rows = tags(oven, compound("n", member("drain", "own", "(Oven &oven)"), kind="namespace")).rows
    assert {name: address for (name, _), address in sites.public(rows).items() if name.startswith("n::drain")} == {
        "n::drain": "a.html#own"
    }


def test_classes_that_derive_from_each_other_keep_a_shared_member(tags):
    go = member("go", "g", "()")
    assert {"A::go", "B::go"} <= tags(compound("A", "<base>B</base>", go), compound("B", "<base>A</base>", go)).names


def test_a_function_that_takes_a_reference_is_not_c(tags):
    rows = tags(compound("a.h", member("fill", "f", "(int &n)"), member("pour", "p", "(int *n)"), kind="file")).rows
    assert ("pour", "c:function") in rows
    assert ("fill", "c:function") not in rows


def test_a_namespace_whose_function_takes_a_reference_is_not_the_script_of_its_name(tags):
    files = [compound("blend.py", kind="file"), compound("blend.hpp", kind="file")]
    rows = tags(*files, compound("blend", member("fill", "f", "(int &n)"), kind="namespace")).rows
    assert ("blend::fill", "cpp:function") in rows


def typedef(name, target):
    return member(name, name, kind="typedef").replace("<type>int", f"<type>{target}")


def test_a_typedefs_target_is_found_as_cpp_finds_it(tags):
    lines = tags(
        compound("n", typedef("Text", "std::basic_string&lt; char &gt;"), typedef("Size", "size_t"), kind="namespace"),
        compound("n::Lid"),
        compound("n::Pot", typedef("Top", "Lid"), typedef("Root", "::Lid")),
        compound("n::Pot::Lid"),
        compound("Lid"),
        compound("n::Pan", "<base>n::Pot</base>", typedef("Cover", "Lid"), typedef("Same", "Pot")),
        compound("n::Wok", typedef("Hat", "Pan::Same::Lid"), typedef("Each", "Box&lt; int &gt;::Lid")),
        compound("n::Box", "<templarg></templarg>", typedef("Item", "Lid")),
    ).lines
    assert {line.split(":alias")[0]: line.split()[-1] for line in lines if "invb:alias" in line} == {
        "n::Text": "std::basic_string",
        "n::Pot::Top": "n::Pot::Lid",
        "n::Pot::Root": "Lid",
        "n::Pan::Cover": "n::Pot::Lid",
        "n::Pan::Same": "n::Pot",
        "n::Wok::Hat": "n::Pot::Lid",
    }


def test_namesakes_that_share_an_anchor_are_no_using_declaration_where_scopes_are_hidden(tags):
    anchor = "a" + "1" * 32
    hot = compound("hot", member("fire", anchor, "()"), member("fire", "a" + "2" * 32, "(int)"), kind="namespace")
    cold = compound("cold", member("fire", anchor, "()", page="b.html"), kind="namespace", page="b.html")
    assert {name for name in tags(hot, cold).names if name.startswith("cold::")} == {"cold::fire"}

import pytest

from inv_builder.lookup.roles import ROLES


def addresses(finder, role, text, **options):
    return [row.address for row in finder.find(text, ROLES[role], **options).rows]


def test_the_surest_place_decides(finder):
    rows = ["Pot cpp:class global", "a::Pot cpp:class a", "a::b::Pot cpp:class b", "a::b::Lid cpp:class lid"]
    assert addresses(finder(*rows), "cpp:class", "Pot") == ["global"]
    assert addresses(finder(*rows), "cpp:class", "Pot", scope=("a", "c")) == ["a"]
    assert addresses(finder(*rows), "cpp:class", "::Pot", scope=("a",)) == ["global"]
    assert addresses(finder(*rows[1:]), "cpp:class", "Pot") == ["a", "b"]
    assert addresses(finder(*rows[1:], namespaces=["a::b"]), "cpp:class", "Pot") == ["b"]
    assert addresses(finder(*rows), "cpp:class", "Lid") == ["lid"]
    assert addresses(finder(*rows), "cpp:class", "Lid", guess_tails=False) == []


def test_two_names_for_one_address_are_one_thing(finder):
    found = finder("a::Red cpp:enumerator red", "a::Hue::Red cpp:enumerator red")
    assert addresses(found, "cpp:enumerator", "Red") == ["red"]


def test_a_roles_own_type_comes_before_a_near_one(finder):
    found = finder("a::Pot cpp:type a.html#alias", "b::Pot cpp:class pot")
    assert addresses(found, "cpp:class", "Pot") == ["pot"]
    assert addresses(found, "cpp:class", "a::Pot") == ["a.html#alias"]


def test_a_nearer_base_hides_a_farther_one(finder):
    found = finder(
        *(f"{name} cpp:class {name}" for name in "ABC"),
        "A::turn cpp:function far",
        "A::A cpp:function constructor",
        "B::turn cpp:function near",
        "B:bases invb:bases B A",
        "C:bases invb:bases C A;B",
    )
    assert addresses(found, "cpp:func", "C::turn") == ["near"]
    assert addresses(found, "cpp:func", "C::A") == []


def test_in_python_the_first_base_wins(finder):
    found = finder("C py:class c", "A.go py:method a", "B.go py:method b", "C:bases invb:bases c B;A")
    assert addresses(found, "py:meth", "C.go") == ["b"]


OVERLOADS = [
    "f cpp:function first",
    "f(int)const cpp:function first",
    "f(int) cpp:function plain",
    "f(a::T) cpp:function a",
    "f(b::T) cpp:function b",
]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("f", ["first"]),
        ("f()", ["first"]),
        ("f(int n)", ["plain"]),
        ("f(int) const", ["first"]),
        ("f(a::T)", ["a"]),
        ("f(T)", ["a", "b"]),
        ("f(a::T) const", []),
    ],
)
def test_overloads(text, expected, finder):
    assert addresses(finder(*OVERLOADS), "cpp:func", text) == expected


def test_parameters_that_fit_nothing_give_the_overloads(finder):
    assert len(finder(*OVERLOADS).find("f(char)", ROLES["cpp:func"]).overloads) == 4


@pytest.mark.parametrize(
    ("private", "address", "is_typedef"),
    [
        (["Id:typedef invb:typedef id.html"], "id.html", True),
        (["Id:namespace invb:namespace all.html#id"], "all.html#id", False),
        ([], "id.html", False),
        ([], "all.html#id", True),
    ],
)
def test_a_private_row_tells_a_typedef_from_a_namespace(private, address, is_typedef, finder):
    assert bool(addresses(finder(f"Id cpp:type {address}", *private), "cpp:class", "Id")) == is_typedef


def test_instance_and_static_members(finder):
    found = finder("Pool.size js:method static", "Pool#size js:method instance", "Pool.fill js:method fill")
    assert [addresses(found, "js:meth", text) for text in ("Pool.size", "Pool#size", "Pool#fill")] == [
        ["static"],
        ["instance"],
        ["fill"],
    ]


def test_a_label_in_its_own_case_wins(finder):
    found = finder("Use std:label upper", "use std:label lower")
    assert [row.address for row in found.find_other("use").rows] == ["lower"]
    assert len(found.find_other("USE").rows) == 2


def test_an_alias_leads_through_aliases_and_then_bases(finder):
    found = finder(
        *(f"{name} cpp:type a.html#{name}" for name in ("First", "Second", "Ping", "Pong")),
        *(f"{name} cpp:class {name}" for name in ("Pot", "Base")),
        "Base::turn cpp:function turn",
        "First:alias invb:alias - Second",
        "Second:alias invb:alias - Pot",
        "Pot:bases invb:bases - Base",
        "Ping:alias invb:alias - Pong",
        "Pong:alias invb:alias - Ping",
    )
    assert addresses(found, "cpp:func", "First::turn") == ["turn"]
    assert addresses(found, "cpp:func", "Ping::turn") == []


def test_a_label_that_yields_takes_no_reference_from_anything(finder):
    label = ["door std:label new", "door:yields invb:yields new"]
    assert addresses(finder(*label), "any", "door") == ["new"]
    assert addresses(finder(*label, "Oven::door cpp:member member"), "any", "door") == ["member"]
    assert [row.address for row in finder(*label, "door std:label old").find_other("door").rows] == ["old"]

import pytest

from inv_builder.lookup.finder import Reach
from inv_builder.lookup.labels import find_label
from inv_builder.lookup.names.roles import ROLES


def addresses(finder, role, text, **options):
    return [row.address for row in finder.find(text, ROLES[role], **options).rows]


def test_the_surest_place_decides(finder):
    rows = ["Pot cpp:class global", "a::Pot cpp:class a", "a::b::Pot cpp:class b", "a::b::Lid cpp:class lid"]
    assert addresses(finder(*rows), "cpp:class", "Pot") == ["global"]
    assert addresses(finder(*rows), "cpp:class", "Pot", scope=("a", "c")) == ["a"]
    assert addresses(finder(*rows), "cpp:class", "::Pot", scope=("a",)) == ["global"]
    assert addresses(finder(*rows[1:], namespaces=["a::b"]), "cpp:class", "Pot") == ["b"]
    assert [addresses(finder(*rows[1:]), "cpp:class", "Pot", reach=reach) for reach in Reach] == [[], ["a"], ["a"]]
    assert [addresses(finder(*rows), "cpp:class", "Lid", reach=reach) for reach in Reach] == [[], [], ["lid"]]


def test_a_name_that_leaves_the_library_does_not_move_to_a_namesake(finder):
    found = finder("kiln::Oven cpp:class oven", "kiln::gpu::Pane cpp:class pane")
    assert addresses(found, "cpp:class", "Pane") == []
    found = finder("m js:module m", "m.Fan js:class fan", "Fan js:class fan", "m.Fan.spin js:method spin")
    assert (addresses(found, "js:func", "spin"), addresses(found, "js:func", "Fan.spin")) == ([], ["spin"])


def test_a_namespace_that_only_wraps_another_is_seen_through(finder):
    found = finder("boost::asio::thread cpp:class thread", "boost::asio::ip::tcp cpp:class tcp")
    names = ["thread", "asio::thread", "ip::tcp", "tcp", "boost::thread"]
    assert [addresses(found, "cpp:class", name) for name in names] == [["thread"], ["thread"], ["tcp"], [], []]


def test_a_versions_namespace_is_inline_even_in_a_signature(finder):
    found = finder("kiln::v10_0::Oven cpp:class oven", "kiln::v10_0::Tray cpp:class tray")
    assert addresses(found, "cpp:class", "kiln::Oven", reach=Reach.SCOPES) == ["oven"]
    assert addresses(found, "cpp:class", "Oven") == ["oven"]


def test_a_reserved_namespace_and_a_class_are_no_top_namespaces(finder):
    found = finder(
        "std::list cpp:class std", "__debug::list cpp:class debug", "Pot cpp:class pot", "Pot::Lid cpp:class 1"
    )
    assert (addresses(found, "cpp:class", "list"), addresses(found, "cpp:class", "Lid")) == (["std"], [])


def test_a_mapped_module_is_a_top_scope_however_deep(finder):
    rows = ["a.b.Pot py:class pot", "a.other py:data other"]
    assert addresses(finder(*rows), "py:class", "Pot") == []
    for type_ in ("wrapper", "module"):  # the second is how 0.2 stored it
        assert addresses(finder(*rows, f"a.b:{type_} invb:{type_} pot a.b"), "py:class", "Pot") == ["pot"]


def test_the_first_name_hides_its_namesakes_further_out(finder):
    found = finder("a::Pot cpp:class outer", "a::Pot::lid cpp:member lid", "a::b::Pot cpp:class inner")
    assert addresses(found, "cpp:member", "Pot::lid", scope=("a", "b")) == []


def test_global_functions_and_those_of_a_top_namespace_are_overloads_of_each_other(finder):
    found = finder(
        *("abs cpp:function global", "abs:parameters invb:parameters global (int)"),
        *("cv::abs cpp:function cv", "cv::abs:parameters invb:parameters cv (Mat)"),
    )
    calls = ["abs", "abs(int)", "abs(Mat)", "abs(Other)"]
    assert [addresses(found, "cpp:func", call) for call in calls] == [["global"], ["global"], ["cv"], []]


def test_two_names_for_one_address_are_one_thing(finder):
    found = finder("a::Red cpp:enumerator red", "b::Red cpp:enumerator red")
    assert addresses(found, "cpp:enumerator", "Red") == ["red"]


def test_an_overload_is_one_thing_with_the_function_that_has_it(finder):
    found = finder(
        *("a::b::swap cpp:function first", "a::b::swap(int) cpp:function first", "a::Pot cpp:class pot"),
        *("a::b::swap(Lid) cpp:function friend", "a::b::Lid::swap cpp:function friend"),
    )
    assert addresses(found, "cpp:func", "swap", reach=Reach.ENDINGS) == ["first"]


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
    assert addresses(found, "cpp:class", "C::A") == ["A"]  # the name of a base is a member too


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
    assert [row.address for row in find_label(found.index, "use").rows] == ["lower"]
    assert len(find_label(found.index, "USE").rows) == 2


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
    assert addresses(finder(*label, "oven::door cpp:member member"), "any", "door") == ["member"]
    assert [row.address for row in find_label(finder(*label, "door std:label old").index, "door").rows] == ["old"]

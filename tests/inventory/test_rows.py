from inv_builder.core.model import Kind, Symbol
from inv_builder.core.options import Options
from inv_builder.core.report import Report
from inv_builder.inventory.rows import make_rows
from inv_builder.spelling.names import split_name


def cpp(name, kind, address, **more):
    return Symbol(split_name(name), kind, address, ("cpp",), **{"identity": address} | more)


def rows(*symbols, **options):
    made = make_rows(list(symbols), {}, [], Options(**options), Report())
    return {f"{row.name} {row.type}": row.address for row in made}


def test_overloads_get_a_row_each_and_the_first_has_the_bare_name():
    made = rows(cpp("f", Kind.FUNCTION, "1", parameters="(int n)"), cpp("f", Kind.FUNCTION, "2", parameters="(char)"))
    assert made == {"f cpp:function": "1", "f(int) cpp:function": "1", "f(char) cpp:function": "2"}


def test_one_declaration_on_two_pages_is_no_overload():
    made = rows(
        cpp("f", Kind.FUNCTION, "h", identity="f", parameters="(int)"), cpp("f", Kind.FUNCTION, "c", identity="f")
    )
    assert made == {"f cpp:function": "h", "f:parameters invb:parameters": "h"}


def test_python_names_tell_a_typedef_on_its_own_page_from_a_namespace():
    made = rows(cpp("cv", Kind.NAMESPACE, "cv.html"), cpp("cv::Id", Kind.TYPEDEF, "id.html"), python={"cv": "cv2"})
    assert {key for key in made if " py:" in key} == {"cv2 py:module", "cv2.Id py:class"}


def test_python_has_no_constructors_or_operators():
    members = [cpp(f"Pot::{name}", Kind.FUNCTION, str(n)) for n, name in enumerate(["Pot", "~Pot", "operator()", "go"])]
    made = rows(cpp("Pot", Kind.CLASS, "pot"), *members, python={"": "m"})
    assert {key for key in made if " py:" in key} == {"m.Pot py:class", "m.Pot.go py:method"}


def test_a_member_of_two_unrelated_bases_is_not_inherited():
    members = [cpp(name, Kind.FUNCTION, "a") for name in ("Left::turn", "Left::lean", "Right::turn")]
    made = rows(cpp("Both", Kind.CLASS, "both", bases=(("Left",), ("Right",))), *members, inherited=True)
    assert [key for key in made if key.startswith("Both::")] == ["Both::lean cpp:function"]


def test_labels_that_collide_take_their_spare_names_and_then_numbers():
    made = rows(
        Symbol(("Use",), Kind.SECTION, "a.html#Use", spare_name="a-Use"),
        Symbol(("use",), Kind.SECTION, "a.html#use", spare_name="a-use"),
        Symbol(("use",), Kind.SECTION, "b.html#use", spare_name="b-use"),
    )
    assert made == {
        "a-Use-1 std:label": "a.html#Use",
        "a-use-2 std:label": "a.html#use",
        "b-use std:label": "b.html#use",
        "Use:spelling invb:spelling": "a.html#Use",
    }


def section(name, page, **more):
    return Symbol((name,), Kind.SECTION, f"{page}.html#{name}", spare_name=f"{page}-{name}", **more)


def labels(*symbols):
    return {key.split()[0]: address for key, address in rows(*symbols).items() if key.endswith("std:label")}


def test_an_extra_label_gives_way():
    made = labels(section("use", "a", is_unindexed=True), section("Use", "b"), section("a-use", "c"))
    assert made == {"Use": "b.html#Use", "a-use": "c.html#a-use", "a-use-1": "a.html#use"}


def test_an_extra_label_does_not_take_a_name_that_two_others_gave_up():
    assert "use" not in labels(section("use", "a"), section("use", "b"), section("use", "c", is_unindexed=True))


def test_a_second_declaration_of_one_name_is_counted():
    report = Report()
    twins = [Symbol(("f",), Kind.FUNCTION, page, (domain,), page) for domain in ("js", "c") for page in "ab"]
    assert [row.address for row in make_rows(twins, {}, [], Options(), report)] == ["a", "a"]
    assert report.skipped.total() == 2


def test_an_overload_is_also_written_without_its_modifiers():
    made = rows(
        cpp("f", Kind.FUNCTION, "1", parameters="(out Pot p)"), cpp("f", Kind.FUNCTION, "2", parameters="(int? n)")
    )
    assert (made["f(out Pot) cpp:function"], made["f(Pot) cpp:function"], made["f(int) cpp:function"]) == (
        "1",
        "1",
        "2",
    )


def test_one_side_of_a_diamond_hides_what_the_other_hands_down():
    classes = [cpp(side, Kind.CLASS, side, bases=(("Top",),)) for side in ("Left", "Right")]
    classes.append(cpp("Join", Kind.CLASS, "join", bases=(("Left",), ("Right",))))
    members = [cpp("Top::f", Kind.FUNCTION, "top"), cpp("Right::f", Kind.FUNCTION, "right")]
    made = rows(*classes, *members, inherited=True)
    assert (made["Join::f cpp:function"], made["Left::f cpp:function"]) == ("right", "top")

import pytest

from tests.tools.handmade import compound, member, tag_file_of

CASES = {
    ":geo:`x`": "is ambiguous: x; it could be geo::Point::x, ",
    ":js:interface:`Widget`": "is ambiguous: Widget; it could be index.Widget, sub/deep/mod.Widget",
    ":cpp:func:`Pen::lift(char)`": "there are geo::Pen::lift(), geo::Pen::lift(Real) [inv_builder.overload]",
    ":cpp:func:`Pen::width(int) const`": "matches no overload",
    ":cpp:class:`Cirlce`": "cpp:class reference target not found: Cirlce; did you mean geo::Circle? [ref.class]",
    ":cpp:class:`Badge::pin`": "did you mean :cpp:func:`geo::Badge::pin`",
    ":cpp:func:`Badge::Named`": "not found: Badge::Named",
    ":cpp:func:`Pen::drow(float)`": "not found: Pen::drow(float); did you mean geo::Pen::draw",
    ":py:class:`Thng`": "did you mean pkg.mod.Thing?",
    ":ref:`core_apy`": "undefined label: 'core_apy'; did you mean core_api?",
    ":geo:`Cirlce`": "not found: Cirlce; did you mean geo::Circle",
    ":external+lib:cpp:class:`Circle`": "not found: Circle",
}


@pytest.mark.parametrize("role", CASES)
def test_a_doubtful_name_stays_unlinked_and_warns_once(role, linked):
    result = linked(f"Title\n=====\n\n{role}")
    (warning,) = result.warnings.splitlines()
    assert "index.rst:4: WARNING: " in warning
    assert CASES[role] in warning
    assert result.links == []


@pytest.mark.parametrize(
    "settings",
    [
        {"suppress_warnings": ["inv_builder", "ref.func"]},
        {"suppress_warnings": ["ref"]},
        {
            "nitpick_ignore": [
                ("cpp:var", "x"),
                ("cpp:func", "Pen::lift(char)"),
                ("cpp:func", "drow"),
                ("cpp:func", "drow(int)"),
            ]
        },
        {"nitpick_ignore_regex": [("cpp:.*", "x|Pen::lift.*|drow.*")]},
    ],
)
def test_warnings_can_be_silenced(settings, linked):
    text = ":cpp:var:`.x` :cpp:func:`Pen::lift(char)` :cpp:func:`drow` :cpp:func:`drow(int)`"
    assert linked(text, **settings).warnings == ""


def test_an_unknown_name_is_silent_without_nitpicky(linked):
    assert linked(":cpp:class:`Cirlce` :py:class:`Thng`", nitpicky=False).warnings == ""


def test_one_name_in_two_entries_is_ambiguous(project, mapping):
    entries = {"old": mapping["geo"] | {"url": "https://old.example/"}, "new": mapping["geo"]}
    result = project(":cpp:class:`geo::Circle` :new:`geo::Circle`", inv_builder_mapping=entries)
    assert result.links == ["https://geo.example/classgeo_1_1Circle.html"]
    assert "https://old.example/classgeo_1_1Circle.html" in result.warnings


def test_no_role_text_crashes_the_build(linked):
    texts = [
        "draw(int",
        "Vec\\<",
        ")",
        "()",
        "::",
        "~",
        ".",
        "#",
        "a::",
        "title <>",
        "<>",
        "operator",
        "((((",
        "geo:",
        "f)(",
        "\\ ",
    ]
    roles = ["cpp:func", "cpp:class", "c:macro", "py:meth", "js:func", "any", "geo", "ref", "external+geo:cpp:func"]
    result = linked("\n\n".join(f":{role}:`{text}`" for role in roles for text in texts))
    assert result.links == []
    assert "not found: draw(int" in result.warnings


def test_a_warning_lists_only_some_of_very_many_overloads(project, saved):
    overloads = [member("call", f"a{number}", f"(Type{number})") for number in range(5000)]
    mapping = {"lib": ("https://lib.example/", str(saved(tag_file_of(compound("Big", *overloads)))))}
    warnings = project(":cpp:func:`Big::call(Other)`", inv_builder_mapping=mapping).warnings
    assert "and 4960 more" in warnings
    assert len(warnings) < 2000


def test_an_unknown_name_that_starts_like_its_entry_has_nothing_loaded_twice(linked, monkeypatch):
    monkeypatch.delattr("sphinx_ext._inv_builder.internals.load_as_intersphinx")
    assert "did you mean geo::Circle?" in linked(":cpp:class:`geo::Circel`").warnings

import pytest

from inv_builder.lookup.names.query import Query, last_component, parse


@pytest.mark.parametrize(
    ("text", "family", "query"),
    [
        ("geo::Pen", "cpp", Query(("geo", "Pen"))),
        ("::Pen", "cpp", Query(("Pen",), is_rooted=True)),
        ("const T &Pen::at( int i ) const", "cpp", Query(("Pen", "at"), "(int)const")),
        ("struct stat", "cpp", Query(("stat",), keyword="struct")),
        ("point.x", "cpp", Query(("point", "x"))),
        ("Pool#size", "js", Query(("Pool", "prototype", "size"))),
        ("Pool.#secret", "js", Query(("Pool", "#secret"))),
        ("draw(int", "cpp", None),
        ("Vec<int", "cpp", None),
        ("geo::", "cpp", None),
    ],
)
def test_parse(text, family, query):
    assert parse(text, family) == query


@pytest.mark.parametrize(
    ("text", "last"), [("geo::Pen::draw(a::B)", "draw(a::B)"), ("geo::Vec< a::B >", "Vec< a::B >"), ("A.B#c", "c")]
)
def test_last_component(text, last):
    assert last_component(text) == last

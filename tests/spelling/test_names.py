import pytest

from inv_builder.spelling.names import declared_name, split_call, split_name


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("geo::Vec< std::pair< int, geo::Real >, 2 >::get", ("geo", "Vec<std::pair<int,geo::Real>,2>", "get")),
        ("geo::Vec< R(A), 0 >::get", ("geo", "Vec<R(A),0>", "get")),
        ("Shape::operator std::vector< geo::Real >", ("Shape", "operator std::vector<geo::Real>")),
        ("Shape::operator <", ("Shape", "operator<")),
        ("Shape::operator new []", ("Shape", "operator new[]")),
        ("operators::plus", ("operators", "plus")),
    ],
)
def test_names_split_only_outside_brackets(name, path):
    assert split_name(name) == path


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("f (int) const", ("f", "(int) const")),
        ("operator()", ("operator()", None)),
        ("operator()(int)", ("operator()", "(int)")),
        ("Fn<R(A)>::call(int)", ("Fn<R(A)>::call", "(int)")),
    ],
)
def test_a_call_splits_at_its_own_brackets(text, parts):
    assert split_call(text) == parts


@pytest.mark.parametrize(
    ("head", "name"),
    [
        ("const std::pair< A, B > &geo::f", "geo::f"),
        ("void ::f", "::f"),
        ("explicit Shape::operator const char *", "Shape::operator const char *"),
    ],
)
def test_the_name_that_ends_a_declaration(head, name):
    assert declared_name(head) == name

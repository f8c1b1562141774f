import pytest
from hypothesis import given
from hypothesis import strategies as st

from inv_builder.spelling.inheritance import Hierarchy, ancestors, resolve_base
from inv_builder.spelling.names import split_name

CLASSES = set(map(split_name, ["Base", "a::Base", "a::Pot", "a::Vec", "a::Vec<int>", "a::b::Pot"]))


@pytest.mark.parametrize(
    ("written", "base"),
    [
        ("Base", "Base"),
        ("Vec<int>", "a::Vec<int>"),
        ("Vec<T>", "a::Vec"),
        ("Pot", "a::Pot"),  # a class is not its own base
        ("std::vector<T>", "std::vector"),
    ],
)
def test_a_base_gets_its_full_name(written, base):
    assert resolve_base(split_name(written), ("a", "b", "Pot"), CLASSES) == split_name(base)


def test_ancestors_come_nearest_first_and_a_cycle_ends():
    assert list(ancestors("D", {"D": "BC", "B": "A", "C": "A", "A": "D"})) == ["B", "C", "A"]


@given(st.dictionaries(st.integers(0, 7), st.lists(st.integers(0, 7), max_size=3)))
def test_the_shortcut_agrees_with_the_walk(bases):
    hierarchy = Hierarchy(bases)
    for name in range(8):
        derived_from = {other for other in range(8) if other != name and hierarchy.derives(name, other)}
        assert derived_from == set(ancestors(name, bases))

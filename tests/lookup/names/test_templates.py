import pytest

from inv_builder.lookup.names.roles import ROLES

ROWS = [
    "Fn cpp:class primary",
    "Fn<R(A...)> cpp:class function",
    "Fn<R(*)(A...)> cpp:class pointer",
    "Tuple cpp:class primary",
    "Tuple:header invb:header primary <Ts...>",
    "Tuple<A,B> cpp:class pair",
    "Tuple<T,T> cpp:class twins",
    "Tuple<> cpp:class empty",
    "Box cpp:class primary",
    "Box<bool,_Alloc> cpp:class bits",
    "Box<T[],D> cpp:class array",
    "Size cpp:class primary",
    "Size<long> cpp:class long",
    "Size<C<T>> cpp:class instance",
    "Paint cpp:class primary",
    "Paint<Red> cpp:class red",
    "Red cpp:enumerator r",
    "Green cpp:enumerator g",
    "Odd cpp:class primary",
    "Odd<Elem> cpp:class unknown",
    "Loop cpp:type a.html#loop",
    "Loop:written invb:written a.html#loop Size<Loop>",
    "hash<Pot*> cpp:class pot",
    "Pot cpp:class Pot",
]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Fn<void(int, char)>", "function"),
        ("Fn<void()>", "function"),
        ("Fn<void (*)(int)>", "pointer"),
        ("Fn<int>", "primary"),
        ("Tuple<int>", "primary"),
        ("Tuple<int, char>", "pair"),
        ("Tuple<int, int>", "twins"),
        ("Tuple<int, int, int>", "primary"),
        ("Box<bool>", "bits"),
        ("Box<size_t>", "primary"),
        ("Box<int[]>", "array"),
        ("Box<int[3]>", "primary"),
        ("Size<long int>", "long"),
        ("Size<int64_t>", "primary long"),
        ("Size<std::vector<int>>", "instance"),
        ("Size<Loop>", "instance"),
        ("Size<int" + "*" * 5000 + ">", "primary long"),
        ("Paint<Color::Red>", "red"),
        ("Paint<Green>", "primary"),
        ("Paint<0>", "primary red"),
        ("Odd<int>", "primary unknown"),
        ("hash<int>", ""),
        ("hash", ""),
    ],
    ids=lambda value: value[:30],
)
def test_arguments_choose_a_specialisation(text, expected, finder):
    assert [row.address for row in finder(*ROWS).find(text, ROLES["cpp:class"]).rows] == expected.split()

from inv_builder.lookup.search import search


def names(finder, text):
    return [row.name for row in search(finder.index, text, lambda row: True, None)]


def test_exact_names_then_tails_then_near_spellings(finder):
    found = finder("Kilns cpp:class 3", "a::Kiln cpp:class 2", "Kiln cpp:class 1", "Tray cpp:class 4")
    assert names(found, "Kiln") == ["Kiln", "a::Kiln", "Kilns"]


def test_a_c_row_does_not_repeat_a_cpp_row(finder):
    assert names(finder("pot.lid c:member lid", "pot::lid cpp:member lid"), "lid") == ["pot::lid"]


def test_two_swapped_letters_are_nearer_than_two_wrong_ones(finder):
    assert names(finder("Cone cpp:class 1", "Oven cpp:class 2"), "Ovne") == ["Oven", "Cone"]

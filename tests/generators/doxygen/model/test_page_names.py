import pytest

from inv_builder.generators.doxygen.model.page_names import decode_compound


def test_a_pages_name_spells_its_compound():
    assert decode_compound("d1/d2f/classgeo_1_1Circle.html#a1").path == ("geo", "Circle")


@pytest.mark.parametrize(
    "page",
    [
        "classgeo_1_1Circle-members.html",
        "draw_8cpp-example.html",
        "geo_8h_source.html",
        f"class{'Long' * 23}{'0' * 32}.html",  # cut short, with a hash for the rest
    ],
)
def test_a_page_that_only_starts_like_a_compounds_spells_none(page):
    assert decode_compound(page) is None

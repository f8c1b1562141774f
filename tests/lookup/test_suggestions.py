import pytest

from inv_builder.lookup.names.typos import Spellings
from inv_builder.lookup.suggestions import suggest

NAMES = (
    "cv::Mat cv::Mat::Mat cv::Mat::create cv::Net::pull cv::Feature::image cv::Image8 cv::a::Mesh cv::b::Mash cv::FULL"
)


@pytest.mark.parametrize(
    ("written", "offered"),
    [
        ("cv::Mta", ["cv::Mat"]),
        ("cv::mat", ["cv::Mat"]),
        ("Mat::craete", ["cv::Mat::create"]),
        ("Mta::create", ["cv::Mat::create"]),
        ("old::Mat", ["cv::Mat"]),
        ("old::Mesh", []),
        ("old::BigMesh", ["cv::a::BigMesh"]),
        ("Mesh", ["cv::a::Mesh", "cv::b::Mash"]),
        ("NULL", []),
        ("sensor::msg::Image", []),
        ("Widget::create", []),
        ("Mz", []),
    ],
)
def test_only_what_a_person_would_accept(written, offered, finder):
    found = finder(
        *(
            f"{name} cpp:class {number}"
            for number, name in enumerate([*NAMES.split(), "cv::Feature", "cv::a::BigMesh", "cv::a::Meta"])
        )
    )
    assert [row.name for row in suggest(found.index, written, lambda row: True)] == offered


@pytest.mark.parametrize("written", ["cal_31415_now", "call_31415_nwo", "call_3141x5_now"])
def test_a_slip_is_found_in_a_crowd_of_generated_names(written):
    spellings = Spellings(f"call_{number}_now" for number in range(10_000, 50_000))
    assert spellings.near(written)[0] == "call_31415_now"


def test_an_operator_is_suggested_under_its_other_spelling(finder):
    index = finder("a::b::Pot cpp:class pot", "a::b::Pot::operator! cpp:function not").index
    assert [row.name for row in suggest(index, "Pot::operator not", bool)] == ["a::b::Pot::operator!"]

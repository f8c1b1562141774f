"""The standard library as an entry, and the aliases that lead into other entries."""

import pytest

from inv_builder import inventory
from inv_builder.core.model import Inventory, Row

STD, EIGEN = "https://std.example/", "https://eigen.example/"
NAMES = {
    STD: ["std::size_t", "std::uint8_t", "std::tm", "std::byte", "std::optional", "std::optional::value()"],
    EIGEN: ["Eigen::Matrix", "Eigen::Matrix::resize()", "Eigen::VectorBlock"],
}


@pytest.fixture
def with_both(project, saved):
    """Builds a page against two sites whose namespaces have no pages, as in cppreference's tag file."""

    def entry(url, more):
        rows = []
        for name in [*NAMES[url], *more]:
            plain = name.removesuffix("()")
            rows.append(Row(plain, "cpp:class" if plain == name else "cpp:function", plain.replace("::", "/")))
        file = saved(inventory.dump(Inventory("Site", "", rows)), f"{len(url)}.inv")
        return {"url": url, "source": str(file)}

    def with_both(text, more=(), **keys):
        result = project(text, inv_builder_mapping={"std": entry(STD, ()), "eigen": entry(EIGEN, more) | keys})
        result.links = [link for link in result.links if "://" in link]
        return result

    return with_both


@pytest.mark.parametrize("domain", ["c", "cpp"])
def test_the_types_of_c_link_without_their_namespace(domain, with_both):
    result = with_both(f".. {domain}:function:: size_t send(uint8_t *data, struct tm *when)")
    assert (result.links, result.warnings) == ([f"{STD}std/{name}" for name in ("size_t", "uint8_t", "tm")], "")


def test_other_names_of_std_are_not_global(with_both):
    assert with_both(".. cpp:function:: void send(byte data)").links == []


def test_a_sites_own_global_type_wins(with_both):
    assert with_both(".. cpp:function:: uint8_t get()", more=["uint8_t"]).links == [f"{EIGEN}uint8_t"]


def test_an_alias_may_name_a_namespace_of_another_entry(with_both):
    text = ":cpp:func:`nonstd::optional::value`\n\n.. cpp:function:: nonstd::optional<int> get()"
    result = with_both(text, aliases={"nonstd": "std"})
    assert (result.links, result.warnings) == ([f"{STD}std/optional/value", f"{STD}std/optional"], "")


@pytest.mark.parametrize(
    ("text", "page"),
    [
        (":cpp:type:`Eigen::Vector3d`", "Eigen/Matrix"),
        (":cpp:func:`Eigen::VectorXf::resize`", "Eigen/Matrix/resize"),
        (".. cpp:function:: void turn(Eigen::Vector3<float> axis)", "Eigen/Matrix"),
        (".. cpp:namespace:: Eigen\n\n:cpp:type:`Vector2i`", "Eigen/Matrix"),
        (":cpp:class:`Eigen::VectorBlock`", "Eigen/VectorBlock"),
        (":cpp:func:`Eigen::VectorBlock::resize`", None),
        (":cpp:type:`other::Vector3d`", None),
        (":cpp:type:`Eigen::Quaternion`", None),
    ],
)
def test_an_alias_with_a_star_stands_for_the_names_that_the_site_lacks(text, page, with_both):
    result = with_both(text, aliases={"Eigen::Vector*": "Eigen::Matrix"})
    assert result.links == ([EIGEN + page] if page else [])
    assert bool(result.warnings) == (page is None)


def test_an_alias_with_a_star_has_the_pages_of_a_large_site_read(project, site, as_large, address):
    url = as_large(site("cpp-1.9.4-plain") / "html")
    entry = {"url": url, "aliases": {"geo::Disc*": "geo::Circle"}}
    result = project(":cpp:func:`geo::Disc3::area`", inv_builder_mapping={"geo": entry})
    assert result.links == [address("geo geo::Circle area").replace("https://geo.example/", url)]

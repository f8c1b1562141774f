"""A site in packages mode, with a readme for a package and with types that TypeDoc wraps."""

import pytest

from tests.tools import sites

FIELDS = {"GLAZES.shinoFromTheProvinceOfMino", "Firing.rateAtWhichTheChamberCoolsDown", "Recipe.oven.heat"}


@pytest.mark.parametrize("version", ["0.26.11", "0.28.20"])
def test_headings_in_a_readme_are_no_members(version, site, convert):
    result = convert(site(f"tsmono-{version}-packages") / "html")
    assert result.warnings == ""
    assert not [name for name in result.names if "Installing" in name]


@pytest.mark.parametrize("version", ["0.26.11", "0.28.20"])
def test_the_theme_and_the_json_give_the_fields_of_a_wrapped_type(version, site, saved, convert):
    folder = site(f"tsmono-{version}-packages")
    from_site = convert(folder / "html")
    from_json = convert(saved((folder / "api.json").read_bytes(), "lone/api.json"), typedoc_version=version)
    assert from_site.names >= FIELDS
    assert from_json.names == from_site.names


def test_json_alone_names_its_assumption_about_anchors(site, saved, convert):
    json = saved((site("tsmono-0.28.20-packages") / "api.json").read_bytes(), "lone/api.json")
    assert "sluggerConfiguration" in convert(json).notes


@pytest.mark.parametrize(("pattern", "replacement"), [("(?<=<h1>)Module", "External module"), ("(?s)<h1>.*?</h1>", "")])
def test_an_old_page_that_the_index_lacks_is_read(pattern, replacement, copy, convert):
    root = copy("ts-0.17.3-modules") / "html"
    names = convert(root).names
    for index in root.glob("assets/js/search.*"):
        index.unlink()
    sites.rewrite([root / "modules/_index_.html"], pattern, replacement)
    assert {name for name in names if name.startswith("index.") and name.count(".") == 1} <= convert(root).names


def test_a_site_that_has_lost_its_anchors_is_a_warning(copy, convert):
    root = copy("ts-0.26.11-modules") / "html"
    sites.rewrite(root.rglob("*.html"), r' id="[^"]*"', "")
    assert "members have no anchor" in convert(root).warnings

"""A name has the scope that the site states, and what is documented inside another page keeps its own name."""

import pytest

from tests.tools import sites
from tests.tools.sites import rewrite


@pytest.fixture
def rows(copy, convert):
    def rows(name, tag_file=False):
        root = copy(name, tag_file) / "html"
        result = convert(root)
        assert (result.warnings, sites.dead(result.rows, root)) == ("", set())
        return sites.public(result.rows)

    return rows


def names(rows, *types):
    return {name for name, type_ in rows if type_.startswith(types)}


def test_a_file_that_has_no_page_is_no_scope(rows):
    assert names(rows("smelt-1.18.0-plain"), "c:", "cpp:") == {"kiln_fire", "dfire"}


@pytest.mark.parametrize("tag_file", [False, True])
def test_hidden_scopes_are_read_from_the_listings(tag_file, rows):
    found = names(rows("hidden-1.9.4-listed", tag_file), "c:", "cpp:")
    assert {"kiln::fire(int)", "kiln::fire(double)", "kiln::cool", "kiln::Cone::Low", "kiln::Shelf::load"} <= found
    assert [name for name in found if not name.startswith("kiln::")] == []


def test_no_listing_is_fetched_if_only_classes_have_members(copy, convert, serve):
    root = copy("hidden-1.9.4-listed", tag_file=False) / "html"
    others = [page for page in root.glob("a*[0-9].html") if "Struct Template Reference" not in page.read_text("utf-8")]
    rewrite(others, r'(?s)(?<=<div class="contents">).*(?=</div><!-- contents)', "")
    rewrite([root / "files.html"], "a00017_source", "a00018_source")  # a listing that shows no struct
    server = serve(root)
    assert any(name.endswith("Shelf::load") for name in convert(server.url).names)
    assert "/a00018_source.html" not in server.requests


def test_scopes_that_nothing_states_are_a_warning(copy, convert):
    root = copy("hidden-1.9.4-listed", tag_file=False) / "html"
    rewrite(root.glob("*_source.html"), r">kiln::cool<", ">other<")
    rewrite(root.glob("*_source.html"), r'<a href="[^"]*">other</a>', "")
    assert "the site hides scopes, so names may lack one (1, such as cool)" in convert(root).warnings


def test_the_comments_and_breadcrumbs_of_old_pages_state_scopes(copy, convert):
    root = copy("hidden-1.9.4-listed", tag_file=False) / "html"
    address = convert(root).rows["kiln::Shelf::load", "cpp:member"]
    next(root.glob("*_source.html")).unlink()
    rewrite([root / "annotated.html"], r'<tr id="row_0_" .*', "")
    rewrite([root / "annotated.html"], ">Shelf<", ">Shelf&lt; T &gt;<")
    page = root / address.partition("#")[0]
    rewrite([page], r'(?s)<div id="nav-path".*?</ul>\s*</div>', '<!-- doxytag: class="kiln::Shelf" -->')
    assert convert(root).rows["kiln::Shelf::load", "cpp:member"] == address


@pytest.mark.parametrize("tag_file", [False, True])
def test_the_fields_of_a_simple_struct_are_its_own(tag_file, rows):
    found = rows("forge-1.18.0-inline", tag_file)
    assert names(found, "cpp:member") == {
        *("geo::S::size", "geo::Base::n", "geo::Base::Opt::n", "geo::Hook::cb", "geo::count"),
        *("geo::Wheel::hub", "geo::Wheel::Hub::bits", "geo::Wheel::Hub::Bits::low"),
    }
    assert found["geo::Base::n", "cpp:member"] != found["geo::Base::Opt::n", "cpp:member"]


@pytest.mark.parametrize("name", ["forge-1.18.0-inline", "forge-1.18.0-grouped", "forge-1.9.4-layout"])
def test_kinds_and_names_that_only_a_block_shows(name, rows):
    found = rows(name)
    assert {name for name in names(found, "cpp:") if "wind" in name or "cb" in name} == {
        *("geo::wind", "geo::wind(int)", "geo::wind(double)", "geo::Hook::cb")
    }
    assert ("geo::wind", "cpp:member") not in found
    assert names(found, "c:macro") == {"GEO_ON"}
    assert {"belts", "fan.c", "fan_8c-example", "tools"} <= names(found, "std:label")
    assert "forge" not in names(found, "std:label")  # a folder without a comment


@pytest.mark.parametrize("tag_file", [False, True])
@pytest.mark.parametrize("name", ["cast-1.9.4-plain", "cast-1.9.4-inline", "cast-1.18.0-plain"])
def test_the_paths_through_unnamed_structs(name, tag_file, rows):
    found = names(rows(name, tag_file), "c:")
    assert {name for name in found if name.startswith(("event.", "message."))} == {
        *("event.key", "event.key.code", "event.pad", "event.pad.code"),
        *("message.kind", "message.bytes_ctl", "message.bytes_data"),
    }
    assert {"gear", "gear.teeth", "gear_sense", "gear_ratio"} <= found


def test_a_tag_that_its_typedef_hides_is_read_from_the_listing(rows):
    found = rows("cast-1.18.0-plain")
    assert found["tray", "c:struct"] == found["tray_t", "c:struct"]
    assert found["tray.slots", "c:member"] == found["tray_t.slots", "c:member"]


def test_an_authors_page_may_have_the_name_of_a_list(rows):
    assert {"examples", "first_steps"} <= names(rows("cast-1.18.0-plain"), "std:label")


def test_a_member_of_an_unnamed_type_gets_no_name_without_its_owner(copy, convert):
    root = copy("forge-1.9.4-layout", tag_file=False) / "html"
    rewrite([root / "forge_8h.html"], "#define GEO_ON[^<]*", "int { ... } ::bytes_ctl")
    result = convert(root)
    assert [name for name in result.names if "bytes_ctl" in name] == []
    assert "a member of an unnamed type" in result.notes


def test_a_script_in_the_header_is_no_version(copy, convert):
    root = copy("oven-1.9.4-plain") / "html"
    rewrite(root.glob("*.html"), r"&#160;1\.0", "<script>show(version)</script>")
    assert convert(root).summary.version == ""

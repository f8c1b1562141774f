"""The pages decide, in any version, language and theme."""

import re
import shutil

import pytest

from tests.tools import sites

USUAL = "tskiln-0.28.20-modules"
# 0.19 gives a dependency no pages, and oxide does not show what a re-export exports.
WITH_EXTERNALS = [name for name in sites.TYPEDOC_KILN if not name.endswith(("0.19.2-modules", "single"))]
WITH_RE_EXPORTS = [name for name in WITH_EXTERNALS if "oxide" not in name]


def text_at(root, address):
    """What follows an anchor, as far as the end of its section."""
    page, _, anchor = address.partition("#")
    markup = re.split(f' (?:id|name)="{anchor}"', (root / page).read_text(encoding="utf-8"))[1]
    return markup.partition("</section>")[0]


@pytest.mark.parametrize("name", [*sites.TYPEDOC_KILN, "themed-0.28.20-oxide", "themed-0.28.20-dmt"])
@pytest.mark.slow
def test_nothing_is_dead_and_a_url_gives_the_same(name, site, convert, serve):
    result = convert(site(name) / "html")
    assert not sites.dead(result.rows, site(name) / "html")
    assert not result.warnings
    assert convert(serve(site(name) / "html").url).data == result.data


@pytest.mark.parametrize("name", WITH_EXTERNALS)
def test_what_comes_from_a_dependency_has_rows(name, site, convert):
    rows = convert(site(name) / "html").rows
    assert rows.keys() >= {
        ("core.Gauge", "js:class"),
        ("core.Gauge.read", "js:method"),
        ("core.Gauge.level", "js:attribute"),
        ("knead", "js:function"),
        ("dials", "js:module"),
        ("dials.Needle.angle", "js:attribute"),
        ("dials.widest", "js:data"),
        ("Unit.Kelvin", "js:attribute"),
        ("Kiln.spin", "js:method"),
        ("Kiln.listeners", "js:attribute"),
    }
    assert ("Gauge", "js:class") not in rows  # two modules have one
    assert not {"Kiln.Safety", "Firing"} & {name for name, _ in rows}


@pytest.mark.parametrize("name", WITH_RE_EXPORTS)
def test_static_and_instance_members_each_have_their_anchor(name, site, convert):
    root = site(name) / "html"
    rows = convert(root).rows
    assert "Closes them all." in text_at(root, rows["Kiln.close", "js:method"])
    assert "Stops." in text_at(root, rows["Kiln#close", "js:method"])
    assert "The usual size." in text_at(root, rows["Kiln.size", "js:attribute"])
    assert "s size." in text_at(root, rows["Kiln#size", "js:attribute"])
    assert "The usual heat." in text_at(root, rows["Kiln.heat", "js:method"])
    assert rows["Tray#slide", "js:method"] == rows["Tray.slide", "js:method"]


def test_a_flag_in_an_unknown_language_still_parts_twins(copy, convert, site):
    root = copy(USUAL) / "html"
    sites.rewrite([root / "classes/core.Kiln.html"], ">Static<", ">Estático<")
    rows, usual = convert(root).rows, convert(site(USUAL) / "html").rows
    assert [rows[key] for key in rows if "size" in key[0]] == [usual[key] for key in usual if "size" in key[0]]


@pytest.mark.parametrize("name", WITH_RE_EXPORTS)
def test_a_re_export_leads_to_what_it_exports(name, site, convert):
    rows = convert(site(name) / "html").rows
    assert rows["web.Gauge", "js:class"] == rows["core.Gauge", "js:class"] != rows["legacy.Gauge", "js:class"]
    assert rows["Oven", "js:class"] == rows["Kiln", "js:class"]
    assert rows["shop.Lid", "js:class"] == rows["inner.Lid", "js:class"]
    assert ("shop.Lid", "js:module") not in rows


@pytest.mark.parametrize("theme", ["github", "material", "dmt"])
def test_a_theme_gives_the_rows_of_the_default_one(theme, site, convert):
    assert convert(site(f"tskiln-0.28.20-{theme}") / "html").data == convert(site(USUAL) / "html").data


def test_dmt_gives_documents_inside_documents_too(site, convert):
    assert convert(site("themed-0.28.20-dmt") / "html").data == convert(site("ts-0.28.20-modules") / "html").data


NOT_ON_OXIDE = ("options.depth", "options.nested", "nested.leaf")  # it does not spell out a property's object type


@pytest.mark.parametrize(
    ("name", "usual", "re_exports"),
    [
        ("tskiln-0.28.20-oxide", USUAL, ("Gauge", "Oven", "Lid")),
        ("themed-0.28.20-oxide", "ts-0.28.20-modules", ("Gadget", "Helper", "renamedFn", *NOT_ON_OXIDE)),
    ],
)
def test_oxide_gives_the_same_names_and_needs_the_json_only_for_re_exports(name, usual, re_exports, site, convert):
    wanted = convert(site(usual) / "html")
    alone = convert(site(name) / "html")
    assert alone.summary[:2] == wanted.summary[:2]
    assert alone.rows.keys() < wanted.rows.keys()
    assert all(name.endswith(re_exports) for name, _ in sites.public(wanted.rows).keys() - alone.rows.keys())
    assert "a re-export whose target is not shown" in alone.notes
    together = convert([site(name) / "html", site(name) / "api.json"])
    assert all(name.endswith(NOT_ON_OXIDE) for name, _ in together.rows.keys() ^ wanted.rows.keys())
    assert not sites.dead(together.rows, site(name) / "html")


def test_on_oxide_an_anchor_that_two_members_share_is_the_firsts(site, convert):
    rows = convert(site("tskiln-0.28.20-oxide") / "html").rows
    assert rows["Kiln#close", "js:method"] == "classes/core.Kiln.html#method.close"
    assert rows["Kiln.close", "js:method"] == "classes/core.Kiln.html"
    assert rows["Kiln.size", "js:attribute"] == "classes/core.Kiln.html#property.size"
    assert rows["Kiln#size", "js:attribute"] == "classes/core.Kiln.html#accessor.size"


@pytest.mark.parametrize("language", ["de", "ja", "zh"])
def test_pages_alone_show_their_kind_in_any_language(language, copy, site, convert):
    root = copy(f"tskiln-0.28.20-{language}") / "html"
    whole = convert(root).data
    shutil.rmtree(root / "assets")
    assert convert(root).data == whole


def test_an_enum_that_a_plugin_documents(site, convert, as_large):
    folder = site("tskiln-0.28.20-unexported")
    for source in (folder / "html", as_large(folder / "html")):
        rows = convert(source).rows
        assert rows["Phase.Warm", "js:attribute"] == "enums/core._internal_.Phase.html#warm"
        assert not sites.dead(rows, folder / "html")
    assert not sites.dead(convert(folder / "api.json").rows, folder / "html")


def test_a_category_with_a_slash_is_a_folder(site, convert):
    folder = site("tskiln-0.28.20-category")
    rows = convert(folder / "api.json", router="category").rows
    assert rows["Kiln", "js:class"] == "Old/Worn/core.Kiln.html"
    assert rows == convert(folder / "html").rows


@pytest.mark.parametrize("name", [name for name in sites.TYPEDOC_KILN + sites.TYPEDOC if "0.20" not in name])
@pytest.mark.slow
def test_a_site_and_its_json_give_no_fewer_names_than_either(name, site, convert):
    html, json = site(name) / "html", site(name) / "api.json"
    together = convert([html, json])
    assert convert(html).rows.items() <= together.rows.items()
    assert convert(json, typedoc_version=name.split("-")[1]).names <= together.names
    assert not sites.dead(together.rows, html)


def test_the_json_adds_a_dependency_to_a_lone_index(site, saved, convert):
    index = saved((site(USUAL) / "html/assets/search.js").read_bytes())
    assert "the site was not read" in convert(index).notes
    assert convert([index, site(USUAL) / "api.json"]).rows == convert(site(USUAL) / "html").rows


def test_derived_addresses_that_contradict_the_index_are_not_added(site, saved, convert):
    folder = site("tskiln-0.28.20-category")
    result = convert([saved((folder / "html/assets/search.js").read_bytes()), folder / "api.json"])
    assert not sites.dead(result.rows, folder / "html")
    assert "Kiln.spin" in result.names
    assert "only in the JSON, whose addresses do not fit" in result.notes


def test_json_of_a_later_build_adds_nothing_dead(site, saved, convert):
    json = (site(USUAL) / "api.json").read_text(encoding="utf-8")
    json = saved(json.replace('"fire"', '"bake"').replace('"Glaze"', '"Slip"'))
    result = convert([site(USUAL) / "html", json])
    assert not {"Kiln.bake", "Slip"} & result.names
    assert "dead" in result.notes


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("ts-0.17.3-modules", "tskiln-0.19.2-modules"),
        ("ts-0.19.2-modules", "ts-0.21.9-modules"),
        ("ts-0.28.20-modules", "tskiln-0.19.2-modules"),
        ("ts-0.28.20-modules", "tskiln-0.28.20-dmt"),
    ],
)
def test_an_index_from_an_earlier_build_is_not_read(earlier, later, copy, site, convert):
    root = copy(earlier) / "html"
    shutil.copytree(site(later) / "html", root, dirs_exist_ok=True)
    assert convert(root).data == convert(site(later) / "html").data


def test_a_page_overrules_a_stale_index(copy, convert):
    root = copy(USUAL) / "html"
    sites.rewrite([root / "classes/core.Kiln.html"], r"\bfire\b", "bake")
    sites.rewrite([root / "classes/core.Tray.html"], "<span>weight</span>", "<span>Weight</span>")
    result = convert(root)
    assert {"Kiln.bake", "Tray.Weight"} <= result.names
    assert not {"Kiln.fire", "Tray.weight"} & result.names
    assert "skipped 2: dead" in result.notes


def test_a_sitemap_leads_to_pages_that_nothing_links(copy, convert):
    root = copy("tskiln-0.28.20-dmt") / "html"
    whole = convert(root).data
    (root / "assets/dmt/dmt-component-data.js").unlink()
    sites.rewrite([root / "index.html"], 'href="modules.html"', "")
    urls = [f"<url><loc>https://kiln.example/api/{page}</loc></url>" for page in ("index.html", "modules.html")]
    (root / "sitemap.xml").write_text(
        f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{"".join(urls)}</urlset>'
    )
    assert convert(root).data == whole


def test_an_unknown_theme_falls_back_on_the_index_with_a_warning(copy, convert):
    root = copy("ts-0.28.20-packages") / "html"
    sites.rewrite(root.rglob("*.html"), "tsd-", "own-")
    sites.rewrite(root.rglob("*.html"), r"assets/(search|navigation)\.js", "assets/bundle.js")
    result = convert(root)
    assert "@demo/core.Thing.constructor" in result.names
    assert "not a page of a known TypeDoc theme" in result.warnings


def test_the_outline_has_the_indexes_and_the_projects_own_pages(site, convert, serve):
    root = site(USUAL) / "html"
    server = serve(root)
    result = convert(server.url, complete=False)
    assert "core.Gauge" in result.names
    assert "Unit.Kelvin" not in result.names
    assert (":partial", "invb:partial") in result.rows
    assert not [path for path in server.requests if path.startswith("/classes/")]


def test_a_site_without_an_index_has_no_outline(site, convert):
    root = site("tskiln-0.28.20-dmt") / "html"
    assert convert(root, complete=False).data == convert(root).data


def test_a_members_section_without_a_heading_is_passed_over(copy, convert):
    root = copy("ts-0.28.20-single") / "html"
    wanted = convert(root).data
    panel = '<section class="tsd-panel tsd-member"><p>A note.</p></section>'
    sites.rewrite([root / "classes/Widget.html"], '(?=<section class="tsd-panel tsd-member">)', panel)
    result = convert(root)
    assert (result.data, result.warnings) == (wanted, "")

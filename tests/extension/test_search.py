"""The sites' names on Sphinx's search page."""

import json
import shutil
from urllib.parse import urlsplit

import pytest

from inv_builder import inventory
from inv_builder.inventory.private import SUMMARY, private_row

SCRIPT = "_static/inv_builder_search.js"


def test_only_the_search_page_loads_the_names_of_the_entries_that_ask(linked, mapping, address):
    output = linked("Text", inv_builder_mapping=mapping | {"geo": mapping["geo"] | {"search": True}}).output
    assert [page.name for page in output.glob("*.html") if SCRIPT in page.read_text("utf-8")] == ["search.html"]
    (geo,) = json.loads((output / SCRIPT).read_text("utf-8").rpartition("invBuilderSearch(")[2].rstrip(");\n"))
    kinds = {name: (kind, geo["url"] + page) for name, kind, page, _ in geo["names"]}
    assert kinds["geo::Circle::area"] == ("function", address("geo geo::Circle area"))
    assert kinds["geo"][0] == "namespace"
    assert [name for name in kinds if name.startswith("geo::Pen::draw")] == ["geo::Pen::draw"]
    assert len({(name.rpartition("::")[2], page) for name, _, page, _ in geo["names"]}) == len(geo["names"])
    assert 'async="async" src="_static/inv_builder_search.js' in (output / "search.html").read_text("utf-8")

    linked("Text")
    assert not (output / SCRIPT).exists()
    assert SCRIPT not in (output / "search.html").read_text("utf-8")


def test_an_entry_with_search_is_read_completely(project, site, as_large):
    entry = {"url": as_large(site("cpp-1.9.4-plain") / "html"), "search": True}
    assert "an outline" not in project("Text", inv_builder_mapping={"geo": entry}).status


@pytest.mark.parametrize(
    "settings",
    [{"html_theme_options": {"search_as_you_type": True}}, {"extensions": ["inv_builder", "sphinx_docsearch"]}],
)
def test_where_another_search_takes_the_pages_place_nothing_is_read_for_it(
    settings, project, site, as_large, monkeypatch
):
    project.write("sphinx_docsearch.py", "def setup(app):\n    return {}\n")
    monkeypatch.syspath_prepend(project.folder)
    entry = {"url": as_large(site("cpp-1.9.4-plain") / "html"), "search": True}
    result = project("Text", inv_builder_mapping={"geo": entry}, **settings)
    assert "an outline" in result.status
    assert result.status.count('"search": True has no effect') == 1
    assert not (result.output / SCRIPT).exists()


@pytest.fixture
def tab():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()


def search_for(query, tab):
    tab.fill("input[name=q]", query)
    with tab.expect_navigation():
        tab.press("input[name=q]", "Enter")
    tab.wait_for_selector("#api-results")
    return tab.locator("#api-results li").all_inner_texts()


@pytest.mark.live
def test_a_reader_types_a_query_and_lands_on_its_anchor(tab, project, site, convert, saved):
    folder = site("cpp-1.9.4-plain") / "html"
    converted = convert(folder)
    name = "geo::Circle::area"
    geo = inventory.load(converted.data, "").inventory
    geo.rows.append(private_row(SUMMARY, name, converted.rows[name, "cpp:function"], ["<img src=x>"]))
    entry = {"url": "api/", "source": str(saved(inventory.dump(geo), "geo.inv")), "search": True, "title": "Shapes"}
    ferry = {"url": "https://ferry.example/", "source": str(site("tsferry-0.28.20-plain") / "html"), "search": True}
    project.configure(inv_builder_mapping={"geo": entry, "ferry": ferry})
    project.write("index.rst", "Text")
    output = project.build().output
    (output / "api").symlink_to(folder)
    tab.goto((output / "search.html").as_uri())

    firsts = {
        "Badge::rename(int)": "geo::Named::rename(int) (function, in Shapes)",
        "::geo::Vec<float, 3>": "geo::Vec (class",
        "pen": "geo::Pen (class",
        "Ferry#sail": "Ferry.sail (method",
        "stack": "Stack (interface",
        "Circle::area": "geo::Circle::area (function",
    }
    assert {query: search_for(query, tab)[0][: len(first)] for query, first in firsts.items()} == firsts
    tab.wait_for_selector("#search-results > p[hidden]", state="attached")
    shown = tab.inner_text("#search-results")
    assert "<img src=x>" in shown
    assert "did not match" not in shown

    tab.click("#api-results a")
    tab.wait_for_url("**/classgeo_1_1Circle.html#*")
    assert tab.evaluate("document.querySelector(':target').id") == urlsplit(tab.url).fragment

"""The sites' names on Sphinx's search page."""

import json
import os
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from lxml import html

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

    linked("Text")
    assert not (output / SCRIPT).exists()
    assert SCRIPT not in (output / "search.html").read_text("utf-8")


def test_an_entry_with_search_is_read_completely(project, site, as_large):
    entry = {"url": as_large(site("cpp-1.9.4-plain") / "html"), "search": True}
    assert "an outline" not in project("Text", inv_builder_mapping={"geo": entry}).status


def in_chromium(url, profile):
    flags = ["--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking"]
    flags += ["--disable-component-update", "--disable-sync", f"--user-data-dir={profile}"]
    if os.geteuid() == 0:
        flags.append("--no-sandbox")
    result = subprocess.run(["chromium", *flags, "--dump-dom", url], capture_output=True, check=True, timeout=120)
    return html.fromstring(result.stdout)


@pytest.mark.live
def test_a_browser_finds_a_member_and_shows_the_sites_text_as_text(project, site, convert, saved, tmp_path):
    folder = site("cpp-1.9.4-plain") / "html"
    converted = convert(folder)
    name = "geo::Circle::area"
    geo = inventory.load(converted.data, "").inventory
    geo.rows.append(private_row(SUMMARY, name, converted.rows[name, "cpp:function"], ["<img src=x>"]))
    entry = {"url": "api/", "source": str(saved(inventory.dump(geo), "geo.inv")), "search": True}
    project.configure(inv_builder_mapping={"geo": entry})
    project.write("index.rst", "Text")
    output = project.build("dirhtml").output
    (output / "api").symlink_to(folder)

    page = in_chromium(f"{(output / 'search/index.html').as_uri()}?q=Circle::area", tmp_path / "profile")
    (item,) = page.xpath("//*[@id='api-results']//li")
    assert item.text_content().startswith("geo::Circle::area (function, in ")
    target = urlsplit(item.find("a").get("href"))
    assert f'id="{target.fragment}"' in Path(target.path).read_text("utf-8")
    assert "<img src=x>" in item.text_content()

"""typedoc-plugin-markdown, as Docusaurus, VitePress and MkDocs render it."""

import shutil

import pytest

from inv_builder import InvBuilderError
from tests.tools import sites

ON_TYPEDOCS_THEME = {
    "md": "ts-0.28.20-modules",
    "mdkiln": "tskiln-0.28.20-modules",
    "mdsingle": "tskiln-0.28.20-single",
}
KILNS = [name for name in sites.MARKDOWN if name.startswith("mdkiln")]


def javascript(rows):
    return {key for key in rows if key[1] != "std:label"}


@pytest.mark.parametrize("name", sites.MARKDOWN)
def test_the_same_names_as_on_typedocs_theme(name, site, convert):
    result = convert(site(name) / "html")
    wanted = javascript(convert(site(ON_TYPEDOCS_THEME[name.partition("-")[0]]) / "html").rows)
    if name.startswith("md-"):  # Docusaurus leaves _.md out, and VitePress puts the page of $ in its place
        wanted -= {("_", "js:function"), ("index._", "js:function")}
        assert "skipped 1: a name for which the host has built no page" in result.notes
    assert result.rows.keys() == wanted
    assert not sites.dead(result.rows, site(name) / "html")
    assert not result.warnings


@pytest.mark.parametrize(
    ("name", "page", "static", "instance"),
    [
        ("mdkiln-vitepress-list", "api/core/classes/Kiln.html", "size", "size-1"),
        ("mdkiln-docusaurus-table", "api/core/classes/Kiln", "property-size", "size"),
        ("mdkiln-mkdocs-list", "api/core/classes/Kiln/", "size", "size_1"),
    ],
)
def test_addresses_are_the_sites_own(name, page, static, instance, site, convert, command, saved):
    result = convert(site(name) / "html")
    assert result.rows["Oven", "js:class"] == page
    assert result.rows["Kiln.size", "js:attribute"] == f"{page}#{static}"
    assert result.rows["Kiln#size", "js:attribute"] == f"{page}#{instance}"
    assert convert(site(name) / "html", verify=True).data == result.data
    assert command("check", saved(result.data), site(name) / "html").returncode == 0


@pytest.mark.parametrize("name", KILNS)
@pytest.mark.parametrize("part", ["api/core", "api/core/namespaces/inner", "api/core/classes/Kiln", "api/modules"])
@pytest.mark.slow
def test_any_page_stands_for_the_site(part, name, site, serve, convert):
    root = site(name) / "html"
    path = part if (root / part).is_dir() else f"{part}.html"
    if part == "api/modules":
        path = path if path.endswith(".html") else f"{path}/index.html"
    for source in (root / path, f"{serve(root.parent).url}html/{path}"):
        result = convert(source)
        assert result.data == convert(root).data
        assert "/html" in result.notes


@pytest.mark.parametrize("name", KILNS)
def test_the_apis_folder_is_a_root_of_its_own(name, site, serve, convert, tmp_path):
    whole = convert(site(name) / "html").rows
    wanted = {key: address.removeprefix("api/") for key, address in whole.items()}
    alone = shutil.copytree(site(name) / "html/api", tmp_path / "copy")
    for source in (site(name) / "html/api", alone, serve(site(name) / "html").url + "api/", alone / "core"):
        assert convert(source).rows == wanted


@pytest.mark.parametrize("name", KILNS)
def test_without_a_list_of_its_pages_a_site_is_searched_by_its_links(name, copy, serve, convert):
    root = copy(name) / "html"
    whole = convert(root).data
    for listing in ("sitemap.xml", "hashmap.json"):
        (root / listing).unlink(missing_ok=True)
    server = serve(root.parent)
    assert convert(server.url + "html/").data == whole
    assert all(path.startswith("/html/") for path in server.requests)


def test_another_version_of_the_api_is_left_out_with_a_note(copy, convert):
    root = copy("mdkiln-mkdocs-list") / "html"
    whole = convert(root).data
    shutil.copytree(root / "api", root / "next/api")
    sites.rewrite(
        [root / "sitemap.xml"],
        r"(?s)<url>\s*<loc>https://kiln.example/(api/[^<]*)</loc>.*?</url>",
        r"\g<0><url><loc>https://kiln.example/next/\1</loc></url>",
    )
    result = convert(root)
    assert result.data == whole
    assert "left out another version of the API" in result.notes


def test_a_site_without_an_api_says_what_was_found(copy, convert):
    root = copy("mdkiln-vitepress-list") / "html"
    shutil.rmtree(root / "api")
    with pytest.raises(InvBuilderError, match=r'found a page titled "Kiln.*", made by VitePress v1.*Give the URL of a'):
        convert(root)


def test_a_site_of_another_kind_gives_its_own_inventory(copy, site, serve, convert):
    root = copy("mdkiln-vitepress-list") / "html"
    shutil.rmtree(root / "api")
    published = convert(site("c-1.9.4-plain")).data
    (root / "objects.inv").write_bytes(published)
    assert convert(serve(root).url).data == published


def test_headings_in_a_members_comment_hide_no_later_member(copy, convert):
    root = copy("mdkiln-mkdocs-list") / "html"
    whole = convert(root).data
    comment = "<p>Fires.</p><h2>Parameters</h2><p>None.</p><h2>Example</h2><h4>Call Signature</h4>"
    sites.rewrite([root / "api/core/classes/Kiln/index.html"], r'(?<=<h3 id="fire">fire\(\)</h3>)', comment)
    assert convert(root).data == whole

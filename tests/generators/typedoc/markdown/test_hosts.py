"""typedoc-plugin-markdown, as Docusaurus, VitePress and MkDocs render it."""

import re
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


@pytest.mark.parametrize("name", [name for name in sites.MARKDOWN if not name.startswith("mdhearth")])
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


def with_copy_of_api(root, folder):
    """Adds a copy of the API to an MkDocs site and to its sitemap."""
    shutil.copytree(root / "api", root / folder / "api")
    sites.rewrite((root / folder).rglob("*.html"), "kiln.example/api/", f"kiln.example/{folder}/api/")
    sites.rewrite(
        [root / "sitemap.xml"],
        r"(?s)<url>\s*<loc>https://kiln.example/(api/[^<]*)</loc>.*?</url>",
        rf"\g<0><url><loc>https://kiln.example/{folder}/\1</loc></url>",
    )
    return root / folder / "api"


def test_of_several_versions_the_summary_names_the_one_read_and_a_source_for_the_other(copy, convert):
    root = copy("mdkiln-mkdocs-list") / "html"
    whole = convert(root)
    with_copy_of_api(root, "next")
    result = convert(root)
    assert result.data == whole.data
    read, other = re.search("read the API at (.*); for another version or language, give (.*)", result.notes).groups()
    assert convert(read).data == whole.data
    assert convert(other).rows == {key: f"next/{address}" for key, address in whole.rows.items()}


def test_the_users_page_chooses_the_version(copy, serve, convert):
    root = copy("mdkiln-mkdocs-list") / "html"
    with_copy_of_api(root, "v2")
    for source in (root / "v2/api/core/classes/Kiln/index.html", serve(root).url + "v2/api/core/classes/Kiln/"):
        assert convert(source).rows["Kiln", "js:class"] == "v2/api/core/classes/Kiln/"


def test_a_translation_with_another_title_is_no_second_package(copy, convert):
    root = copy("mdkiln-mkdocs-list") / "html"
    whole = convert(root).data
    sites.rewrite(with_copy_of_api(root, "fr").rglob("*.html"), "@acme/kiln", "Référence")
    assert convert(root).data == whole


def test_a_translation_that_links_to_the_original_is_no_second_package(copy, convert):
    root = copy("mdhearth-starlight-list") / "html"
    whole = convert(root).data
    shutil.copytree(root / "api", root / "es/api")
    entry = r"<url><loc>https://kiln.example/(api/[^<]*)</loc></url>"
    sites.rewrite([root / "sitemap-0.xml"], entry, r"\g<0><url><loc>https://kiln.example/es/\1</loc></url>")
    result = convert(root)
    assert result.data == whole
    assert "/es/api/" in result.notes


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


@pytest.mark.parametrize(
    ("page", "pattern", "replacement"),
    [
        ("api/core/classes/Kiln/index.html", r"(?<=>fi)(?=re\(\)</h3>)|(?=<table>)", "\0"),
        ("index.html", "<title>", '<meta name="description" content="Doxygen for TypeScript"><title>'),
        ("index.html", "<title>", '<meta name="keywords" content="Doxygen 1.9 alternative"><title>'),
    ],
    ids=["NUL bytes", "the word Doxygen", "a version of Doxygen"],
)
def test_what_changes_no_row(page, pattern, replacement, copy, convert):
    root = copy("mdkiln-mkdocs-list") / "html"
    whole = convert(root).data
    before = (root / page).read_text()
    (root / page).write_text(re.sub(pattern, lambda _: replacement, before))
    assert (root / page).read_text() != before
    assert convert(root).data == whole


@pytest.mark.parametrize("start", ["//manual", "/manual/manual", "/acme/manual"])
def test_a_wrong_public_url_does_not_hide_where_links_start(start, copy, convert):
    root = copy("mdkiln-docusaurus-table") / "html"
    whole = convert(root).data
    sites.rewrite(root.rglob("*.html"), "kiln.example/manual", f"kiln.example{start}")
    assert convert(root).data == whole


@pytest.mark.parametrize("links", [["core/classes/Kiln", "core/"], ["modules/", "core/classes/Kiln"]])
def test_a_guide_that_lists_pages_of_the_api_is_not_the_projects_page(links, copy, convert):
    root = copy("mdkiln-docusaurus-table") / "html"
    whole = convert(root).data
    items = "".join(f'<li><a href="/manual/api/{link}">Kiln</a></li>' for link in links)
    sites.rewrite([root / "index.html"], "</article>", f"<h2>Quick links</h2><ul>{items}</ul></article>")
    result = convert(root)
    assert (result.data, result.warnings) == (whole, "")


def test_a_menus_dead_link_to_a_list_is_only_a_note(copy, convert):
    root = copy("mdkiln-vitepress-list") / "html"
    whole = convert(root).data
    sites.rewrite([root / "api/modules.html"], "</body>", '<a href="/api/globals.html">All</a></body>')
    result = convert(root)
    assert (result.data, result.warnings) == (whole, "")
    assert "globals, which is not there" in result.notes


@pytest.mark.parametrize("page", ["api/core/namespaces/Tray/index.html", "api/legacy/index.html"])
def test_a_missing_page_of_a_module_is_a_warning(page, copy, convert):
    root = copy("mdkiln-vitepress-list") / "html"
    (root / page).unlink()
    assert page.removesuffix("/index.html") in convert(root).warnings


def test_markdown_that_is_not_built_yet_is_refused_by_name(saved, convert):
    saved("# Class: Oven", "api/classes/Oven.md")
    with pytest.raises(InvBuilderError, match=r"Markdown that no site generator has built yet.*Build the site"):
        convert(saved("# Kiln\n\n## Classes\n\n- [Oven](classes/Oven.md)\n", "api/README.md").parent)


@pytest.mark.parametrize("source", ["api/globals", "api/globals/", "api/"])
@pytest.mark.parametrize("redirects", [True, False])
def test_a_list_named_globals_beside_a_readme_with_no_side_bar(source, redirects, copy, serve, convert):
    root = copy("mdkiln-docusaurus-table") / "html"
    names = convert(root).names
    (root / "api/modules").rename(root / "api/globals")
    sites.rewrite([*root.rglob("*.html"), root / "sitemap.xml"], "api/modules", "api/globals")
    sites.rewrite([root / "api/index.html"], r"(?s)<aside.*?</aside>|<a [^>]*api/globals.*?</a>", "")
    root = root.rename(root.with_name("manual"))

    def without_redirect(request):
        page = root.parent / request.path[1:] / "index.html"
        return not redirects and page.is_file() and request.reply(200, page.read_bytes())

    assert convert(f"{serve(root.parent, without_redirect).url}manual/{source}").names == names


def test_anchors_on_the_sections_around_headings(copy, convert):
    root = copy("mdkiln-mkdocs-list") / "html"
    whole = convert(root).data
    page = root / "api/core/classes/Kiln/index.html"
    sites.rewrite([page], r'(?s)<h3 (id="[^"]*")>(.*?)(?=<h[23]|</article>|</div>)', r"<section \1><h3>\2</section>")
    assert convert(root).data == whole


def test_a_site_that_has_lost_its_anchors_is_a_warning(copy, convert):
    root = copy("mdkiln-mkdocs-list") / "html"
    sites.rewrite(root.rglob("*.html"), r'(<h[2-6]|<a) id="[^"]*"', r"\1")
    assert "members have no anchor" in convert(root).warnings


def test_a_row_with_the_anchor_of_a_heading_leads_to_its_page(copy, convert):
    root = copy("mdkiln-docusaurus-table") / "html"
    page = "api/core/classes/Kiln"
    sites.rewrite([root / page / "index.html"], r'id="?property-size"?', 'id="properties"')
    assert convert(root).rows["Kiln.size", "js:attribute"] == page


def test_a_list_that_is_titled_exports_names_no_project(copy, convert):
    root = copy("mdkiln-mkdocs-list") / "html"
    sites.rewrite(root.rglob("*.html"), r"@acme/kiln( v[\d.]+)?", "Exports")
    assert convert(root).summary.project == ""


def test_a_module_whose_page_is_missing_gets_no_link(copy, convert):
    root = copy("mdkiln-vitepress-list") / "html"
    (root / "api/legacy/index.html").unlink()
    result = convert(root)
    assert "legacy" not in result.names
    assert any(name.startswith("legacy.") for name in result.names)


def test_a_wiki_with_a_list_of_types_is_refused(saved, convert):
    names = ["Oven", "Tray", "Rack", "Pan", "Lid"]
    for name in names:
        text = "<blockquote><strong>Oven</strong>: hot</blockquote>" if name == "Oven" else "<p>Prose.</p>"
        saved(f"<html><body><h1>{name}</h1>{text}</body></html>", f"wiki/types/{name}.html")
    items = "".join(f'<li><a href="types/{name}.html">{name}</a></li>' for name in names)
    front_page = saved(f"<html><body><h1>Wiki</h1><h2>Types</h2><ul>{items}</ul></body></html>", "wiki/index.html")
    with pytest.raises(InvBuilderError, match="its lists look like TypeDoc's"):
        convert(front_page.parent)


@pytest.mark.parametrize("name", ["mdkiln-docusaurus-table", "mdkiln-vitepress-list", "mdsingle-vitepress-table"])
def test_a_function_that_only_the_side_bar_names(name, copy, serve, convert):
    root = copy(name) / "html"
    for page in [*root.glob("api/core/index.html"), *root.glob("api/globals.html"), *root.glob("api/modules.html")]:
        start, content, end = re.split(r"(?=<h1)|(?=</article>|</main>)", page.read_text("utf-8"), maxsplit=2)
        content = re.sub(r"<a [^>]*>knead</a>", "", content)
        page.write_text(start + content + end, "utf-8")
    wanted = convert(root).rows.keys()
    assert ("knead", "js:function") in wanted
    for source in (root / "api", serve(root).url + "api/"):
        assert convert(source).rows.keys() == wanted


def test_a_front_page_that_sends_the_browser_on_to_a_guide(copy, serve, saved, convert):
    root = copy("mdkiln-vitepress-list") / "html"
    wanted = convert(root).rows
    (root / "guide/start").mkdir(parents=True)
    shutil.copy(root / "index.html", root / "guide/start/index.html")
    (root / "index.html").write_text('<html><meta http-equiv="refresh" content="0; url=/guide/start/"></html>')
    assert convert(serve(root).url).rows == wanted


def test_a_readme_without_a_side_bar_stands_for_the_site(copy, serve, convert):
    root = copy("mdkiln-docusaurus-table") / "html"
    readme = '<html><meta name="generator" content="Docusaurus v3"><main><h1>Kiln</h1><p>Bakes.</p></main></html>'
    (root / "api/readme").mkdir()
    for page in ("api/index.html", "api/readme/index.html"):
        (root / page).write_text(readme)
    wanted = convert(root).rows.keys()
    for path in ("api/", "api/readme"):
        assert convert(serve(root).url + path).rows.keys() == wanted


def test_two_apis_of_one_title_are_no_versions_of_each_other(copy, convert):
    root = copy("mdsingle-vitepress-table") / "html"
    for part in ("server", "client"):
        shutil.copytree(root / "api", root / "docs" / part)
        sites.rewrite((root / "docs" / part).rglob("*.html"), "/api/", f"/docs/{part}/")
    for page in sorted((root / "docs/client").rglob("*.html")):
        names = "|".join({page.stem for page in (root / "api").glob("*/**/*.html")} - {"index"})
        page.write_text(re.sub(rf"\b({names})\b", r"Web\1", page.read_text("utf-8")), "utf-8")
        if page.parent.name != "client" and page.stem != "index":
            page.rename(page.with_stem(f"Web{page.stem}"))
    shutil.rmtree(root / "api")
    links = "".join(f'<a href="/docs/{part}/globals.html">{part}</a>' for part in ("server", "client"))
    sites.rewrite([root / "index.html"], "</body>", f"{links}</body>")
    (root / "hashmap.json").write_text('{"docs_server_classes_kiln.md": "", "docs_client_classes_webkiln.md": ""}')
    assert {"server.Kiln", "client.WebKiln"} <= convert(root).names

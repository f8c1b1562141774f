"""A reader notices by itself what it does not understand, and reads markup as a browser does."""

import posixpath
import re

import pytest

from inv_builder import InvBuilderError
from tests.tools import sites
from tests.tools.sites import rewrite

EACH_KIND = ["kiln-1.18.0-plain", "poxy-0.27.2-kiln", "tskiln-0.28.20-modules"]
MORE = ["cpp-1.9.4-short", "forge-1.18.0-inline", "tskiln-0.22.18-modules", "ts-0.28.20-modules"]


@pytest.mark.slow
@pytest.mark.parametrize("name", [*EACH_KIND, *MORE])
def test_no_renamed_class_changes_rows_in_silence(name, copy, convert):
    root = copy(name, tag_file=False) / "html"
    pages = {page: page.read_text(encoding="utf-8") for page in root.rglob("*.html")}
    attributes = {attribute for text in pages.values() for attribute in re.findall(r'class="([^"]*)"', text)}
    before = convert(root).data
    silent = []
    for word in sorted({word.partition(":")[0] for attribute in attributes for word in attribute.split()}):
        pattern = re.compile(rf'(class="(?:[^"]* )?){re.escape(word)}(?=[ ":])')
        for page, text in pages.items():
            page.write_text(pattern.sub(r"\1renamed", text), encoding="utf-8")
        try:
            result = convert(root)
        except InvBuilderError:
            continue
        if result.data != before and not result.warnings:
            silent.append(word)
    assert silent == []


@pytest.mark.slow
@pytest.mark.parametrize("name", sites.NAMES)
def test_no_healthy_site_gets_a_warning(name, copy, convert):
    assert convert(copy(name, tag_file=False) / "html").warnings == ""


def test_unread_entries_are_counted_and_are_an_error_if_they_are_most(copy, convert):
    root = copy("kiln-1.9.4-plain") / "html"
    rewrite([root / "classkiln_1_1Oven.html"], '"memitem"', '"entry"')
    assert re.search(r"Oven\.html#a\w+: this entry is in markup .*\(\d+ of the site's \d+ ", convert(root).warnings)
    rewrite(root.glob("*.html"), '"memitem"', '"entry"')
    with pytest.raises(InvBuilderError, match="Give the site's tag file as the source"):
        convert(root)
    assert "kiln::Oven::warm" in convert(root.parent / "geo.tag", verify=True).names


@pytest.mark.parametrize("name", EACH_KIND)
@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        (r'class="([^"]+)"', r'class="\1 extra"'),
        (r'class="([^"]+)"', r'class="extra \1"'),
        (r'<(\w+) ([\w-]+="[^"]*") ([\w-]+="[^"]*")', r"<\1 \3 \2"),
        (r'((?:href|src)="[^"#:]+)', r"\1?v=2"),
    ],
)
def test_markup_that_a_browser_reads_alike(name, pattern, replacement, copy, convert):
    root = copy(name, tag_file=False) / "html"
    before = convert(root).lines
    rewrite(root.rglob("*.html"), pattern, replacement)
    result = convert(root)
    assert (result.lines, result.warnings) == (before, "")


def test_an_mcss_template_without_its_containers(copy, convert):
    root = copy("poxy-0.27.2-kiln") / "html"
    before = convert(root).data
    rewrite(root.glob("*.html"), "m-container", "wide")
    assert convert(root).data == before


def in_any_case(rows):
    """The names. Sphinx ignores the case of a label, which comes from its page's name."""
    return {name.lower() if type_ == "std:label" else name for name, type_ in sites.public(rows)}


def as_netlify(root, lowers):
    """Rewrites the links to start at the host's root, without an extension, and serves those."""
    spell = str.lower if lowers else str
    files = {}
    for page in root.rglob("*.html"):
        folder = page.parent.relative_to(root).as_posix()
        files[spell(f"/api/{page.relative_to(root).as_posix()}".removesuffix(".html"))] = page

        def pretty(link, folder=folder):
            return 'href="' + spell(posixpath.normpath(f"/api/{folder}/{link[1]}"))

        page.write_text(re.sub(r'href="([^":#]+)\.html', pretty, page.read_text(encoding="utf-8")), encoding="utf-8")

    def serve(request):
        file = files.get(request.path) or root / request.path.removeprefix("/api/")
        file = file / "index.html" if file.is_dir() else file
        return request.reply(200, file.read_bytes()) if file.is_file() else request.reply(404)

    return serve


@pytest.mark.parametrize("lowers", [False, True])
@pytest.mark.parametrize(
    ("name", "tag_file"),
    [
        ("cpp-1.9.1-lists", False),
        ("cpp-1.9.7-german", False),
        ("cpp-1.9.4-plain", True),
        ("tskiln-0.28.20-modules", False),
    ],
)
@pytest.mark.slow
def test_a_host_that_rewrites_links(name, tag_file, lowers, copy, serve, convert, command, tmp_path):
    folder = copy(name, tag_file)
    if tag_file:
        (folder / "geo.tag").rename(folder / "html/geo.tag")
    before = in_any_case(convert(folder / "html").rows)
    url = serve(folder, as_netlify(folder / "html", lowers)).url + "api/"
    result = convert(url)
    assert (in_any_case(result.rows), result.warnings) == (before, "")
    (tmp_path / "objects.inv").write_bytes(result.data)
    assert command("check", "objects.inv", url).returncode == 0


def test_a_site_that_gives_only_its_front_page_is_an_error(copy, convert):
    root = copy("cpp-1.9.1-lists", tag_file=False) / "html"
    rewrite(root.glob("*.html"), r'href="(?=[\w-]+\.html)', 'href="https://other.example/')
    with pytest.raises(InvBuilderError, match="nothing but the front page could be found"):
        convert(root)


def test_a_manual_names_the_sites_beside_it(copy, site, serve, convert, tmp_path):
    manual = copy("forge-1.9.4-layout", tag_file=False) / "html"
    for page in manual.glob("*"):
        if page.name not in ("index.html", "fan_8c-example.html", "examples.html"):
            page.unlink()
    (tmp_path / "doc").mkdir()
    manual = manual.rename(tmp_path / "doc/Manual")
    (tmp_path / "doc/Oven").symlink_to(site("oven-1.9.4-plain") / "html")
    rewrite([manual / "index.html"], "(?=</div><!-- contents)", '<a href="../Oven/structoven.html">oven</a>')
    (tmp_path / "doc/index.html").write_text('<meta http-equiv="refresh" content="0; url=Manual/index.html">')
    url = serve(tmp_path / "doc").url
    assert f'inv_builder_mapping: "oven": "{url}Oven/",' in convert(url).warnings
    assert "oven" in convert(f"{url}Oven/").names


def test_a_manual_with_a_few_classes_names_the_sites_that_have_the_rest(copy, site, convert, tmp_path):
    (tmp_path / "doc").mkdir()
    manual = (copy("quay-1.9.4-plain", tag_file=False) / "html").rename(tmp_path / "doc/Manual")
    (tmp_path / "doc/Oven").symlink_to(site("oven-1.9.4-plain") / "html")
    rewrite([manual / "index.html"], "(?=</div><!-- contents)", '<a href="../Oven/structoven.html">oven</a>')
    assert convert(manual).warnings == ""
    hits = "".join(f"['s{n}',['s{n}',['../../Oven/structs{n}.html',0,'']]]," for n in range(400))
    rewrite([manual / "search/all_0.js"], r"(?<=searchData=)\s*\[", f"[{hits}")
    assert '"oven":' in convert(manual).warnings


@pytest.mark.parametrize(
    ("link", "tool"),
    [("geo/class_members/", "MkDoxy"), ("api/index_classes/", "doxybook2"), ("/api/core/class/Kiln", "typedoc-api")],
)
def test_a_site_from_another_tool_is_refused_by_name(link, tool, saved, serve, convert):
    page = saved(f'<html><body><nav><a href="{link}">API</a></nav><h1>Geo</h1></body></html>', "site/index.html")
    for source in (page.parent, page, serve(page.parent).url):
        with pytest.raises(InvBuilderError, match=f"{tool}.*whose pages are not read. Publish"):
            convert(source)

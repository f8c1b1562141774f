"""The command, with files as authors save them."""

import codecs
import subprocess
import textwrap

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from inv_builder.cli import main
from tests.adopt.conftest import CIRCLE, URL
from tests.extension.conftest import Project

LINK, ROLE = f"`a <{CIRCLE}>`_", ":cpp:class:`a <geo::Circle>`"


@pytest.fixture(autouse=True)
def in_a_project(saved):
    saved("extensions = ['myst_parser']", "conf.py")


def test_it_shows_a_diff_that_patch_applies(adopt, saved, tmp_path):
    page = saved(f"Title\n\n{LINK}", "docs/page.rst")
    result = adopt("docs")
    assert (result.returncode, page.read_text()) == (0, f"Title\n\n{LINK}")
    assert "Would replace 1 link in 1 file, and left 0. Add --write to do it." in result.stderr
    subprocess.run(["git", "apply", "-p0", "-"], input=result.stdout, text=True, cwd=tmp_path, check=True)
    assert page.read_text() == f"Title\n\n{ROLE}"


def test_a_second_run_changes_nothing(adopt, saved):
    page = saved(f"{LINK}\n\n``{CIRCLE}``\n", "docs/page.rst")
    page.chmod(0o640)
    first = adopt("docs", "--write")
    written = page.stat()
    second = adopt("docs", "--write")
    assert (first.stdout, written.st_mode & 0o777) == ("", 0o640)
    assert (page.stat().st_ino, page.stat().st_mtime_ns) == (written.st_ino, written.st_mtime_ns)
    assert f"docs/page.rst:3: left, because it is in code or a literal block:\n    {CIRCLE}\n" in second.stderr
    assert "Replaced 0 links" in second.stderr


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [(b"", "utf-8"), (codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le"), (b"", "cp1252")],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.slow
def test_all_other_bytes_stay(adopt, saved, mark, encoding, line_end):
    def content(middle):
        return mark + f"Größe \t{line_end}{line_end}é {middle} ü{line_end}\f{line_end}end".encode(encoding)

    page = saved(content(LINK), "page.rst")
    adopt(page, "--write")
    assert page.read_bytes() == content(ROLE)


PIECES = [b"`", b"<", b">`_", b"[a](", b")", b"\r\n", b"\n\n", b"\r", b"\t", b".. note:: ", b"```", b"|", b"\xff"]
PIECES += [codecs.BOM_UTF8, b"https://geo.example/blog/", b"https://other.example/api/", b"http://00000~", b" "]


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    pieces=st.lists(st.sampled_from(PIECES) | st.text().map(str.encode), max_size=30),
    suffix=st.sampled_from(["rst", "md"]),
)
@pytest.mark.slow
def test_a_file_with_no_such_link_comes_back_byte_for_byte(geo, saved, pieces, suffix):
    content = b"".join(pieces)
    page = saved(content, f"page.{suffix}")
    result = CliRunner().invoke(main, ["adopt", str(geo.file), str(page), "--url", URL, "--write"])
    assert (result.exit_code, page.read_bytes()) == (0, content)


def test_dead_links_are_news(command, serve, site, saved):
    url = serve(site("cpp-1.9.4-plain") / "html").url
    addresses = ["classgeo_1_1Circle.html#agone", "classGone.html", "classgeo_1_1Circle.html#pub-methods"]
    saved("".join(f"{url}{address}\n\n" for address in addresses), "page.rst")
    result = command("adopt", url, "page.rst")
    assert result.stdout == ""
    assert [line for line in result.stderr.splitlines() if line.startswith("page.rst")] == [
        "page.rst:1: left, because the anchor is gone from its page:",
        "page.rst:3: left, because the page is gone from the site:",
        "page.rst:5: left, because the link works, but no role leads there:",
    ]
    assert result.stderr.endswith(f'"{url}",\n    }}\n')


def test_without_pages_it_does_not_call_a_link_dead(adopt, saved):
    saved(f"{CIRCLE}#agone", "page.rst")
    assert "the anchor is not in the inventory, and may be gone" in adopt("page.rst").stderr


def test_links_to_where_the_site_redirects_from_are_adopted(command, serve, site, saved):
    def latest(handler):
        if handler.path.startswith("/latest/"):
            return handler.reply(302, Location=handler.path.replace("/latest/", "/html/"))
        return False

    url = serve(site("cpp-1.9.4-plain"), latest).url
    page = saved(f"{url}latest/classgeo_1_1Circle.html {url}html/classgeo_1_1Circle.html", "page.rst")
    command("adopt", f"{url}latest/", page, "--write")
    assert page.read_text() == ":cpp:class:`geo::Circle` :cpp:class:`geo::Circle`"


def test_a_local_source_is_named_relative_to_conf_py(command, geo, saved):
    saved(geo.file.read_bytes(), "geo.inv")
    saved("", "docs/conf.py")
    saved(LINK, "docs/page.rst")
    assert f'("{URL}", "../geo.inv"),' in command("adopt", "geo.inv", ".", "--url", URL).stderr


def test_files_that_sphinx_does_not_read_are_passed_over(adopt, saved, tmp_path):
    (tmp_path / "conf.py").unlink()
    saved("", "docs/conf.py")
    pages = [saved(LINK, name) for name in ("docs/page.rst", "README.rst", "docs/_build/a.rst", "docs/.venv/a.rst")]
    adopt(".", "--write")
    assert [page.read_text() for page in pages] == [ROLE, LINK, LINK, LINK]


def test_a_symbolic_link_stays_one(adopt, saved, tmp_path):
    page = saved(LINK, "page.rst")
    (tmp_path / "link.rst").symlink_to(page)
    assert "1 link in 1 file" in adopt("link.rst", "page.rst", "--write").stderr
    assert ((tmp_path / "link.rst").is_symlink(), page.read_text()) == (True, ROLE)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("nowhere", None, "nowhere: no such file or folder."),
        ("conf.py", "", "conf.py: not reStructuredText or Markdown."),
        ("page.rst", codecs.BOM_UTF16_LE + b"a", "page.rst: damaged utf-16-le text."),
        ("deep.rst", "- " * 600 + LINK, "deep.rst: nested too deeply"),
    ],
)
@pytest.mark.slow
def test_one_bad_path_stops_it_before_anything_is_written(adopt, saved, name, content, message):
    good = saved(LINK, "good.rst")
    if content is not None:
        saved(content, name)
    result = adopt("good.rst", name, "--write")
    assert (result.returncode, good.read_text()) == (1, LINK)
    assert message in result.stderr


def test_a_local_source_needs_a_url(command, geo, saved):
    saved(LINK, "page.rst")
    assert "Add --url" in command("adopt", geo.file, "page.rst").stderr
    assert command("adopt", geo.file, "page.rst", "--url", "geo.example").returncode == 2


def test_a_doxylink_entry_for_the_site_is_used(adopt, configure, saved, site, tmp_path):
    tag_file = site("cpp-1.9.4-plain") / "geo.tag"
    configure(f"doxylink = {{'shapes': ({str(tag_file)!r}, {URL!r})}}", extensions=["sphinx_ext"])
    page = saved(f"`Circle <{CIRCLE}>`__", "docs/index.rst")
    said = adopt("docs", "--write").stderr
    assert "the doxylink entry 'shapes'" in said
    assert "inv_builder_mapping" not in said
    assert page.read_text().startswith(":external+shapes:cpp:class:")
    assert Project(tmp_path / "docs").build().links == [CIRCLE]


@pytest.mark.parametrize(("text", "is_told"), [("円", True), ("disc", False)])
def test_the_summary_says_when_the_anchors_of_sections_move(text, is_told, adopt, configure, saved):
    saved(f"`{text} <{CIRCLE}>`_\n\n概要\n====\n", "docs/index.rst")
    assert ("such as #id1, change" in adopt("docs").stderr) is is_told


def test_a_links_prose_looks_as_it_did(adopt, configure, saved, geo, tmp_path):
    configure(f"inv_builder_mapping = {{'geo': ({URL!r}, {str(geo.file)!r})}}", ["myst_parser", "sphinx_ext"])
    texts = ["how it turns", "`a phrase in code`", "`const Circle &`"]
    page = saved(" ".join(f"[{text}]({CIRCLE})" for text in texts), "docs/index.md")
    adopt("docs", "--write")
    assert page.read_text().count("{cpp:class}") == 2
    links = Project(tmp_path / "docs").build().body.iter("a")
    assert [link.find("code") is not None for link in links] == [False, True, True]


@pytest.mark.parametrize(
    ("conf", "extensions", "entries"),
    [
        ("", ["inv_builder"], ["geo"]),
        ("extensions = ['sphinx.ext.todo']", ["sphinx.ext.todo", "inv_builder"], ["geo"]),
        (
            "extensions = ['sphinx_ext']\ninv_builder_mapping = {'a': 'https://a.example/'}",
            ["sphinx_ext"],
            ["a", "geo"],
        ),
    ],
)
def test_the_lines_for_conf_py_replace_nothing_that_it_has(conf, extensions, entries, adopt, saved):
    saved(conf, "docs/conf.py")
    saved(LINK, "docs/page.rst")
    _, _, printed = adopt("docs").stderr.partition("at the end of conf.py:\n")
    settings = {}
    exec(f"{conf}\n{textwrap.dedent(printed)}", settings)
    assert (settings["extensions"], list(settings["inv_builder_mapping"])) == (extensions, entries)

"""Pasted links: a build can warn of them, and gives the same pages once they are adopted."""

from urllib.parse import unquote

import pytest
from lxml import html

from tests.extension.conftest import links_in
from tests.tools import pasted, sites

URL = "https://geo.example/"
CIRCLE = f"{URL}classgeo_1_1Circle.html"
DETECTING = {"inv_builder_detect_hardcoded_links": True}


def samples(rows, count):
    """Each text is one that a role might show by itself."""
    rows = sorted(sites.public(rows).items())
    for number, ((name, _), address) in enumerate(rows[:: len(rows) // count]):
        last = name.replace("::", ".").rpartition(".")[2] or name
        if not address.startswith("index.html") and "`" not in name:
            yield [name, last, f"{last}()"][number % 3], URL + address


def pages(project):
    result = project.build(freshenv=True)
    assert result.warnings == ""
    files = sorted(result.output.glob("way*.html"))
    return {file.stem: links_in(html.parse(file).xpath("//*[@role='main']")[0]) for file in files}


@pytest.mark.parametrize("name", ["cpp-1.9.4-plain", "ts-0.28.20-modules"])
@pytest.mark.slow
def test_adopted_pages_have_the_same_links_and_text(name, site, convert, project, command):
    source = site(name) / "html"
    links = list(samples(convert(source).rows, 25))
    families = [("rst", pasted.RST | pasted.TARGETS_RST), ("md", pasted.MYST | pasted.TARGETS_MYST)]
    families += [("bare.rst", pasted.BARE_RST), ("bare.md", pasted.BARE_MYST)]
    for suffix, ways in families:
        for number, way in enumerate(ways.values()):
            text = pasted.document(way, links, suffix.endswith("md"), first=100 * number)
            project.write(f"way{number}-{suffix.replace('.', '-')}.{suffix.rpartition('.')[2]}", text)
    project.write("index.rst", "Title\n=====")
    project.configure(
        extensions=["myst_parser", "sphinx_ext"],
        myst_enable_extensions=["colon_fence"],
        inv_builder_mapping={"geo": (URL, str(source))},
    )
    before = pages(project)
    result = command("adopt", source, project.folder, "--url", URL, "--write")
    after = pages(project)
    for page, (texts, addresses) in before.items():
        assert list(map(unquote, after[page][1])) == list(map(unquote, addresses))
        assert list(map(str.split, after[page][0])) == list(map(str.split, texts)) or "bare" in page
    staying = len(pasted.TARGETS_RST) + len(pasted.TARGETS_MYST)
    assert staying * len(links) <= result.stderr.count("left, because") < (staying + 2) * len(links)
    assert command("adopt", source, project.folder, "--url", URL).stdout == ""


def test_a_warning_gives_the_place_and_the_role(linked):
    result = linked(f"Text.\n\nA `round thing <{CIRCLE}>`_, and :cpp:class:`geo::Circle`.", **DETECTING)
    (warning,) = result.warnings.splitlines()
    assert warning.endswith(
        f"index.rst:3: WARNING: hardcoded link {CIRCLE} could be replaced by "
        ":cpp:class:`round thing <geo::Circle>` [inv_builder.hardcoded]"
    )


def test_markdown_is_told_its_own_spelling(linked):
    result = linked(f"<{CIRCLE}>", suffix="md", extensions=["myst_parser", "sphinx_ext"], **DETECTING)
    assert "replaced by {cpp:class}`geo::Circle` " in result.warnings


@pytest.mark.parametrize("settings", [{}, DETECTING | {"suppress_warnings": ["inv_builder.hardcoded"]}])
def test_it_is_silent_by_default_or_when_suppressed(linked, settings):
    result = linked(CIRCLE, **settings)
    assert (result.links, result.warnings) == ([CIRCLE], "")


def test_a_link_that_no_role_can_replace_is_no_warning(linked):
    result = linked(f"{URL} {CIRCLE}#agone https://other.example/classgeo_1_1Circle.html", **DETECTING)
    assert result.warnings == ""
    assert f"no role leads to the hardcoded link {CIRCLE}#agone" in result.status


def test_the_folder_of_a_relative_site_is_not_taken_for_a_host(project, site):
    mapping = {"geo": ("api/", str(site("cpp-1.9.4-plain")))}
    assert project("https://api/classgeo_1_1Circle.html", inv_builder_mapping=mapping, **DETECTING).warnings == ""

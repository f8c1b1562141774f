"""Links in inline code, and the tables of api-summary."""

import pytest
from lxml import html

from tests.extension.test_code import block, code_links


@pytest.fixture
def entries(site):
    tug = ("https://tug.example/", str(site("tug-1.18.0-plain") / "html"))
    return {"tug": tug, "ferry": ("https://ferry.example/", str(site("tsferry-0.28.20-plain") / "html"))}


@pytest.fixture
def linked_spans(project, entries):
    def build(text, **more):
        result = project(text, inv_builder_mapping=entries, inv_builder_link_code=True, **more)
        return [link.text_content() for link in result.body.xpath(".//code/a[@class='inv-builder-code']")]

    return build


def spans(*texts):
    return " ".join(f"``{text}``" for text in texts) + "\n\n"


def test_a_qualified_name_links_as_a_role_would(linked_spans):
    names = ["port::Tug", "Tug::pull()", "Tug::load(int)", "port::Box<int>", "Ferry.sail", "Ferry#sail()", "ferry.pack"]
    others = [
        "port",
        "port::Gone",
        "port::Tug t",
        "boat.sail",
        "job.id",
        "Ferry.js",
        "Tug::load(1, 2)",
        "a = port::Tug",
    ]
    assert linked_spans(spans(*names, *others)) == names


def test_a_lone_word_links_where_it_would_in_a_block_and_can_be_nothing_else(linked_spans):
    words = ["Tug", "launch()", "Ferry", "Box<int>"]
    others = ["launch", "job", "depth", "Left", "pull()", "Rope", "Hold", "Mine"]
    code = block("cpp", "using namespace port; struct Rope {};") + block("js", 'import { Ferry } from "ferry";')
    assert linked_spans(spans(*words) + code + spans(*words, *others)) == words


def test_headings_links_and_what_the_project_declares_are_left_alone(linked_spans):
    text = "``port::Tug``\n=============\n\n:file:`port::Tug` :cpp:class:`port::Tug`\n\n"
    text += f".. container:: no-api-links\n\n   {spans('port::Tug')}.. cpp:class:: app::Rope\n\n"
    assert linked_spans(text + spans("Rope::coil", "port::Flag") + ":code:`port::Cargo`") == [
        "port::Flag",
        "port::Cargo",
    ]


def test_inline_code_looks_as_it_did_and_links_in_markdown_too(project, entries):
    project.write("page.md", "---\norphan: true\n---\n`port::Tug` and [`port::Rope`](https://a.example/)\n")
    settings = {"extensions": ["myst_parser", "inv_builder"], "inv_builder_mapping": entries}
    bodies = []
    for is_on in (False, True):
        project("", **settings, inv_builder_link_code=is_on)
        bodies.append(project.build(page="page.html"))
    (link,) = code_links(bodies[1])
    assert link.get("href") == "https://tug.example/structport_1_1Tug.html"
    link.drop_tag()
    assert html.tostring(bodies[0].body) == html.tostring(bodies[1].body)


def test_a_qualified_name_is_checked(project, entries):
    text = spans("port::Tug::pul", "mine::Thing", "Gone", "std::vector")
    (warning,) = project(text, inv_builder_mapping=entries, inv_builder_check_code=True).warnings.splitlines()
    assert "the code uses port::Tug::pul" in warning


def table(*names, members=False):
    return ".. api-summary::\n" + "   :members:\n" * members + "\n" + "".join(f"   {name}\n" for name in names) + "\n"


def cells(result):
    return [[cell.text_content().strip() for cell in row] for row in result.body.iter("tr")]


def test_a_table_has_names_or_members_with_their_sentences(project, entries):
    text = table("Tug::pull", "pack()", "ferry.Hold", "Gone") + table("port::Rope", "Hold", members=True)
    result = project(text, inv_builder_mapping=entries)
    assert cells(result)[:1] + cells(result)[2:] == [
        ["Tug::pull", "Pulls."],
        ["ferry.Hold", "A hold."],
        ["Gone", ""],
        ["coil", "Coils it."],
        ["length", "In metres."],
        ["constructor", ""],
        ["push", "Adds a thing."],
        ["take", "Takes a thing."],
    ]
    (unknown,) = result.warnings.splitlines()
    assert "index.rst:6: WARNING: 'any' reference target not found: Gone" in unknown
    assert "https://tug.example/structport_1_1Rope.html#" in result.links[3]


@pytest.mark.parametrize("builder", ["latex", "text", "man", "texinfo", "epub", "singlehtml", "linkcheck"])
def test_a_table_is_made_in_markdown_for_every_builder(builder, project, site):
    project.write("page.md", "# Page\n\n```{api-summary}\n:members:\n\ntug.h\n```\n")
    entries = {"tug": ("api/", str(site("tug-1.18.0-plain") / "html"))}
    settings = {"extensions": ["myst_parser", "inv_builder"], "version": "1", "copyright": "nobody"}
    settings["linkcheck_report_timeouts_as_broken"] = False  # Sphinx 7 warns of its default
    project(".. toctree::\n\n   page\n", inv_builder_mapping=entries, **settings)
    result = project.build(builder)
    written = b"".join(file.read_bytes() for file in result.output.glob("*") if file.is_file())
    assert "api-summary" not in result.warnings
    assert (b"The depth at a place" in written) == (builder != "linkcheck")


def test_a_table_of_a_large_site_is_that_of_its_folder(project, copy, as_large):
    root = copy("cpp-1.9.4-plain") / "html"
    url, text = as_large(root), table("geo::Circle", "geo", "geo.h", members=True)
    by_url = cells(project(text, inv_builder_mapping={"geo": url}))
    assert len(by_url) > 20
    assert by_url == cells(project(text, inv_builder_mapping={"geo": (url, str(root))}))

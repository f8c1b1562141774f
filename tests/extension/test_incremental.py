"""No page keeps a stale link, whatever ran before, and no other page is written again."""

import os

import pytest

from inv_builder.sources.http import session
from sphinx_ext._inv_builder.entries.libraries import Libraries
from sphinx_ext._inv_builder.entries.settings import Entry
from tests.tools import sites, sweep
from tests.tools.handmade import foreign_inventory

BADGE = "classgeo_1_1Badge.html"
PIN, MOVED = ":cpp:func:`geo::Badge::pin`", "a" + "5" * 32


@pytest.fixture
def root(copy):
    return copy("cpp-1.9.4-plain", tag_file=False) / "html"


@pytest.fixture
def local(root):
    return {"geo": ("https://geo.example/", str(root))}


def move_anchor(root, old="a3696e0ce553ca56c4b329f838ec85f86", new=MOVED):
    sites.rewrite([file for file in root.rglob("*") if file.is_file()], old, new)


@pytest.mark.parametrize("first", ["dummy", "latex", "dirhtml"])
def test_another_builder_sees_the_change_first(first, project, root, local):
    project(PIN, inv_builder_mapping=local)
    move_anchor(root)
    project.build(first)
    assert project.build().links == [f"https://geo.example/{BADGE}#{MOVED}"]


def test_an_interrupted_build_is_not_trusted_even_if_the_site_changes_back(project, root, local):
    project.write("other.rst", ":orphan:")
    (link,) = project(PIN, inv_builder_mapping=local).links
    environment = project.folder / "_build/html/.doctrees/environment.pickle"
    earlier = environment.read_bytes()
    move_anchor(root)
    project.interrupt(after=1)
    assert MOVED in (project.folder / "_build/html/index.html").read_text("utf-8")
    move_anchor(root, MOVED, link.partition("#")[2])
    environment.write_bytes(earlier)
    assert project.build().links == [link]


def test_a_build_of_one_file_leaves_the_others_due(project, root, local):
    project.write("other.rst", ":orphan:")
    project(PIN, inv_builder_mapping=local)
    move_anchor(root)
    with project.application() as build:
        build(filenames=[project.folder / "other.rst"])
    assert project.build().links[0].endswith(MOVED)


@pytest.mark.parametrize(
    ("text", "declaration"),
    [
        (":cpp:class:`Badge`", ".. cpp:class:: Badge"),
        (":any:`Badge`", ".. py:class:: Badge"),
        (":ref:`This <core_api>`", ".. _core_api:\n\nText"),
        (".. code-block:: cpp\n\n   geo::Badge b;", ".. cpp:class:: geo::Badge"),
    ],
)
def test_a_namesake_comes_and_goes(text, declaration, project, local):
    def links_to_site():
        return "geo.example/" in (project.build().output / "index.html").read_text("utf-8")

    project.write("other.rst", ":orphan:")
    project(text, inv_builder_mapping=local, inv_builder_link_code=True)
    assert links_to_site()
    project.write("other.rst", f":orphan:\n\n{declaration}")
    assert not links_to_site()
    project.write("other.rst", ":orphan:")
    assert links_to_site()


def test_intersphinx_gains_a_namesake(project, local, saved):
    theirs = saved(foreign_inventory("Other cpp:class 1 other.html -"))
    project(
        ":cpp:class:`Badge`", inv_builder_mapping=local, intersphinx_mapping={"x": ("https://x.example", str(theirs))}
    )
    saved(foreign_inventory("Badge cpp:class 1 badge.html -"))
    assert project.build().links == ["https://x.example/badge.html"]


def test_other_declarations_leave_a_page_alone(project, local):
    project.write("other.rst", ":orphan:")
    project.write("page.rst", f":orphan:\n\n{PIN}")  # Sphinx 7 writes the root document in any case
    page = project("", inv_builder_mapping=local).output / "page.html"
    page.write_text(page.read_text("utf-8") + "<!-- as it was -->", "utf-8")
    project.write("other.rst", ":orphan:\n\n.. cpp:class:: Winch")
    project.build()
    assert "as it was" in page.read_text("utf-8")


@pytest.mark.parametrize("key", Entry._fields)
def test_the_state_follows_from_every_key_of_an_entry(key):
    libraries = Libraries(None)
    libraries.entries = [Entry("geo", None, ())]
    earlier = libraries.state()
    libraries.entries = [libraries.entries[0]._replace(**{key: "other"})]
    assert libraries.state() != earlier


@pytest.mark.slow
def test_an_application_builds_again_as_a_new_process_would(project, root, serve, monkeypatch):
    monkeypatch.setattr(session, "BACKOFF", 0)
    server = serve(root, lambda request: BADGE in request.path and request.reply(503))
    project.configure(inv_builder_mapping={"geo": server.url})
    project.write("index.rst", PIN)
    with project.application() as build:
        assert [BADGE in build().warnings, BADGE in build().warnings] == [True, True]
        server.intercept = None
        result = build()
    assert (len(result.links), result.warnings) == (1, "")


# A name that is not found


def with_dates(request):
    file = request.file()
    return file.is_file() and request.reply(200, file.read_bytes(), Last_Modified=str(file.stat().st_mtime_ns))


@pytest.mark.slow
@pytest.mark.parametrize("is_written_first", [False, True])
@pytest.mark.parametrize(
    ("name", "reference"),
    [
        ("cpp-1.9.4-plain", ":cpp:func:`Badge::clip`"),
        ("poxy-0.27.2-kiln", ":cpp:func:`Oven::chill`"),
        ("tskiln-0.28.20-modules", ":js:meth:`Kiln.bake`"),
        ("mdkiln-vitepress-list", ":js:meth:`Kiln.bake`"),
    ],
)
def test_a_small_site_gains_a_name(name, reference, is_written_first, project, serve, tmp_path):
    first, second = sweep.two_builds(name, tmp_path / "site")
    server = serve(first, etags=True)
    assert project(reference if is_written_first else "Nothing", inv_builder_mapping={"lib": server.url}).links == []
    server.root = second
    if not is_written_first:
        project.write("index.rst", reference)
    result = project.build()
    assert (len(result.links), result.warnings) == (1, "")


@pytest.mark.parametrize(("text", "requests"), [(PIN, 0), (":cpp:class:`Sprocket`", 1), (":cpp:type:`size_t`", 0)])
def test_an_unchanged_site_is_asked_once_and_only_for_a_missed_name(text, requests, project, root, serve):
    server = serve(root, etags=True)
    project(text, inv_builder_mapping={"geo": server.url})
    server.requests.clear()
    project.build()
    assert len(server.requests) == requests


def test_new_dates_show_a_deployment_that_no_index_shows(project, root, serve):
    project(":ref:`This <flue>`", inv_builder_mapping={"geo": serve(root, with_dates).url})
    sites.rewrite([root / "guide.html"], '<div class="contents">', r'\g<0><a class="anchor" id="flue"></a>')
    for file in root.rglob("*"):
        os.utime(file, (0, 0))
    assert project.build().links


@pytest.mark.slow
def test_mysts_links_follow_a_change_that_another_document_reveals(project, serve, tmp_path):
    first, second = sweep.two_builds("cpp-1.9.4-plain", tmp_path / "site")
    sites.rewrite(
        [file for file in second.rglob("*") if file.is_file()], "a91aa3219f5576e3e871077f03354e1f3", "a" + "7" * 32
    )
    server = serve(first)
    project.write("other.rst", ":orphan:")
    settings = {"inv_builder_mapping": {"geo": server.url}, "extensions": ["sphinx_ext", "myst_parser"]}
    assert project("<inv:geo#geo::Circle::area>", "md", **settings).links
    server.root = second
    project.write("other.rst", ":orphan:\n\n:cpp:func:`Badge::clip`")
    assert project.build().links[0].endswith("7" * 32)


# A site beside the documents


@pytest.mark.parametrize(
    ("document", "builder", "collides"),
    [
        ("api/index", "html", True),
        ("api/annotated", "html", True),
        ("api", "dirhtml", True),
        ("api", "html", False),
        ("api/notes", "html", False),
        ("api/index", "latex", False),
    ],
)
def test_a_document_in_the_place_of_a_sites_page(document, builder, collides, project, root):
    project.write(f"{document}.rst", ":orphan:")
    project.write("index.rst", "")
    project.configure(inv_builder_mapping={"api": ("api/", str(root))})
    assert (f"{document}.rst and the site's page" in project.build(builder).warnings) == collides

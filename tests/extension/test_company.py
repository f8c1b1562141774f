"""Beside other extensions, and beside what a project had before."""

import subprocess
import sys

import pytest
import sphinx
from lxml import html

from tests.extension.conftest import links_in
from tests.tools import sites
from tests.tools.handmade import foreign_inventory

GEO = "https://geo.example/"


@pytest.fixture
def tag_file(site):
    return str(site("cpp-1.9.4-plain") / "geo.tag")


@pytest.mark.filterwarnings("ignore:::breathe")
@pytest.mark.parametrize("with_project_ids", [False, True])
def test_breathes_labels_for_names_from_a_tag_file(with_project_ids, linked, site, address):
    result = linked(
        ".. doxygennamespace:: app\n   :members:",
        extensions=["breathe", "sphinx_ext"],
        breathe_projects={"app": str(site(sites.BREATHE) / "xml")},
        breathe_default_project="app",
        breathe_use_project_refids=with_project_ids,
        nitpick_ignore=[("cpp:identifier", "uint8_t")],
    )
    links = dict(zip(result.texts, result.links, strict=True))
    assert links["geo::Badge"] == address("geo geo::Badge")
    assert links["geo::Badge::pin"] == address("geo geo::Badge pin")
    assert links["geo::Pen::draw(float)"] == address("geo geo::Pen draw float")
    assert links["geo::Color"] == address("geo geo Color")
    assert links["geo::grouped_over(int)"] == address("geo geo grouped_over int")
    assert links["GEO_MAX"] == address("geo geo.h GEO_MAX")
    assert links["Circle"] == address("geo geo::Circle")
    assert address("geo core_api") in result.links
    # The project has a geo.h of its own, which this page does not show.
    assert address("geo geo.h") not in result.links
    assert [line for line in result.warnings.splitlines() if "geo_8h'" not in line] == []


def test_a_label_that_an_author_wrote_is_no_doxygen_id(linked):
    assert linked(":ref:`Circle <classgeo_1_1Circle>`").links == []


def test_a_prefixed_reference_is_intersphinxs(project, mapping, saved):
    other = saved(foreign_inventory("dip c:function 1 dip.html -"), "other.inv")
    text = ".. c:function:: void own()\n\n:c:func:`other:dip` :c:func:`me:own`"
    settings = {"intersphinx_mapping": {"other": ("https://other.example/", str(other))}}
    if sphinx.version_info >= (8, 2):
        settings["intersphinx_resolve_self"] = "me"
    stock = project(text, extensions=["sphinx.ext.intersphinx"], **settings)
    project.configure(inv_builder_mapping=mapping, **settings)
    ours = project.build(freshenv=True)
    assert "https://other.example/dip.html" in stock.links
    assert ours.links == stock.links


@pytest.mark.parametrize("event", ["config-inited", "builder-inited"])
def test_doxylinks_setting_is_read_late(event, project, tag_file):
    project.configure(
        f"""
def add(app, *others):
    app.config.doxylink["new"] = ({tag_file!r}, "/new/")
    app.config.doxylink["geo"] = ({tag_file!r}, "/late/")

def setup(app):
    app.config.doxylink["early"] = ({tag_file!r}, "/early/")
    app.connect({event!r}, add)
""",
        doxylink={"geo": (tag_file, "/first/")},
    )
    project.write("index.rst", ":geo:`Badge` :new:`Badge` :early:`Badge`")
    result = project.build()
    assert ([link.split("/")[1] for link in result.links], result.warnings) == (["late", "new", "early"], "")


def test_doxylinks_setting_can_be_overridden(project, tag_file):
    project.configure()
    project.write("index.rst", ":geo:`Badge`")
    result = project.build(confoverrides={"doxylink": {"geo": (tag_file, "/")}})
    assert (result.links, result.warnings) == (["/classgeo_1_1Badge.html"], "")


def test_a_tag_file_may_be_made_during_the_build(project, tag_file):
    project.configure(
        f"""
import shutil

def setup(app):
    app.connect("builder-inited", lambda app: shutil.copy({tag_file!r}, app.confdir / "made.tag"))
""",
        inv_builder_mapping={"geo": (GEO, "made.tag")},
    )
    project.write("index.rst", ":cpp:class:`Badge`")
    assert project.build().links == [f"{GEO}classgeo_1_1Badge.html"]


@pytest.mark.parametrize("extensions", [["sphinx_ext", "theirs"], ["theirs", "sphinx_ext"]])
@pytest.mark.slow
def test_another_extension_may_set_up_doxylink(extensions, project, tag_file):
    project.write("theirs.py", "def setup(app):\n    app.setup_extension('sphinxcontrib.doxylink')")
    project.configure("import sys\nsys.path.insert(0, '.')", extensions=extensions, doxylink={"geo": (tag_file, "/")})
    project.write("index.rst", ":geo:`geo::Badge`")
    assert build_apart(project, "-q") == ["/classgeo_1_1Badge.html"]


def build_apart(project, *flags):
    subprocess.run([sys.executable, "-P", "-m", "sphinx", *flags, ".", "_out"], cwd=project.folder, check=True)
    return links_in(html.parse(project.folder / "_out/index.html").xpath("//*[@role='main']")[0])[1]


OWN_ROLE = """
    from docutils import nodes

    from sphinx_ext import settings


    def setup(app):
        app.add_role("own", lambda *arguments: ([nodes.reference("", "own", refuri=settings.URL)], []))
"""


@pytest.mark.parametrize("ours", [[], ["sphinx_ext"]])
@pytest.mark.slow
def test_a_projects_own_folder_of_our_name(ours, project):
    project.write("sphinx_ext/roles.py", OWN_ROLE)
    project.write("sphinx_ext/settings.py", "URL = '/own.html'")
    # Imported before the path is extended, as in a process that has built another project.
    start = "import os, sys, sphinx_ext\nsys.path.insert(0, os.path.abspath('.'))"
    project.configure(start, extensions=[*ours, "sphinx_ext.roles"])
    project.write("index.rst", ":own:`x`")
    assert build_apart(project, "-qW") == ["/own.html"]


@pytest.mark.parametrize("extensions", [["inv_builder"], ["inv_builder", "sphinx_ext"], ["sphinx_ext", "inv_builder"]])
def test_the_extension_answers_to_the_packages_name(extensions, linked, address):
    result = linked(":geo:`Circle`", extensions=extensions)
    assert (result.links, result.warnings) == ([address("geo geo::Circle")], "")


@pytest.mark.slow
def test_a_projects_own_module_of_our_name(project, tag_file):
    project.write(
        "sphinx_ext.py", OWN_ROLE.replace("from sphinx_ext import settings", "").replace("settings.URL", "'/o'")
    )
    start = "import os, sys\nsys.path.insert(0, os.path.abspath('.'))"
    project.configure(start, extensions=["inv_builder", "sphinx_ext"], inv_builder_mapping={"geo": ("/", tag_file)})
    project.write("index.rst", ":own:`x` :geo:`geo::Badge`")
    for _ in ("first build", "with the stored environment"):
        assert build_apart(project, "-qWa") == ["/o", "/classgeo_1_1Badge.html"]


def test_titles_under_a_doxylink_role(project, tag_file):
    result = project(
        ":geo:`pin<Warm>() <Badge::pin>` :geo:`the pen's tip <Pen>` :geo:`one <Vec<T*, 1>>` :geo:`le <operator<=>>`",
        doxylink={"geo": (tag_file, GEO)},
    )
    assert (result.texts, result.warnings) == (
        ["pin<Warm>()", "the pen\N{RIGHT SINGLE QUOTATION MARK}s tip", "one", "le"],
        "",
    )

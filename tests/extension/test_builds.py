import json
import re
import subprocess
import sys

import pytest
from sphinx.errors import ConfigError

from inv_builder import inventory
from inv_builder.core.model import Row
from inv_builder.lookup.writing import role_text
from tests.tools import sites

CIRCLE = "classgeo_1_1Circle.html"


def test_stock_intersphinx_reads_our_inventories(project, site, convert, saved, address):
    samples = {"geo": "cpp-1.9.4-plain", "lib": "c-1.9.4-plain", "pkg": "py-1.9.4-plain", "web": "ts-0.28.20-modules"}
    files = {name: saved(convert(site(sample)).data, name) for name, sample in samples.items()}
    result = project(
        """
        :cpp:func:`geo::Pen::operator()` :c:member:`point.x` :py:meth:`pkg.mod.Thing.go` :js:class:`Base` :ref:`guide`

        .. cpp:function:: void f(geo::Circle c)
        """,
        extensions=["sphinx.ext.intersphinx"],
        intersphinx_mapping={name: (f"https://{name}.example/", str(file)) for name, file in files.items()},
    )
    expected = ["geo geo::Pen operator()", "lib point x", "pkg pkg::mod::Thing go", "web classes/index.Base.html"]
    expected += ["geo guide", "geo geo", "geo geo::Circle"]
    assert (result.links, result.warnings) == ([address(each) for each in expected], "")


@pytest.mark.parametrize("myst", [False, True])
@pytest.mark.parametrize("name", ["cpp-1.18.0-plain", "c-1.9.4-plain", "extra-1.9.7-plain", "ts-0.28.20-modules"])
@pytest.mark.slow
def test_the_role_that_search_prints_links_to_its_row(name, myst, project, site, convert):
    rows = [row for row in inventory.load(convert(site(name)).data, "").inventory.rows if row.type[:4] != "invb"]
    result = project(
        "\n\n".join(role_text(row, myst) for row in rows),
        suffix="md" if myst else "rst",
        extensions=["sphinx_ext", "myst_parser"],
        inv_builder_mapping={"api": ("https://api.example/", str(site(name)))},
    )
    assert result.warnings == ""
    assert result.links == [f"https://api.example/{row.address}" for row in rows]


def test_entries_may_share_a_url_and_list_sources(project, site):
    c, cpp, python = (site(f"{name}-1.9.4-plain") / "geo.tag" for name in ("c", "cpp", "py"))
    project.write("tags/c.tag", c.read_text())
    entries = {
        "one": ("https://api.example/v1", "tags/c.tag"),
        "two": {"url": "https://api.example/v1/", "source": [str(cpp), str(python)]},
    }
    result = project(":c:struct:`stat` :cpp:class:`Circle` :py:mod:`pkg`", inv_builder_mapping=entries)
    assert result.links == [
        f"https://api.example/v1/{page}" for page in ("structstat.html", CIRCLE, "namespacepkg.html")
    ]


def test_json_settings_reach_the_conversion(project, site):
    entry = {
        "url": "/api",
        "source": str(site("ts-0.28.20-group") / "api.json"),
        "router": "group",
        "typedoc_version": "0.28.20",
    }
    assert project(":js:interface:`Env`", inv_builder_mapping={"web": entry}).links == [
        "/api/Interfaces/index.Env.html"
    ]


def test_all_faults_are_reported_together(project):
    entries = {
        "a": 3,
        "b": {"url": "https://b.example/", "source": "absent.tag", "langauge": "c"},
        "c": {"url": "https://ann:secret@c.example/", "language": "go", "namespaces": [1]},
        "d": "conf.py",
        "python": {"source": "conf.py"},
    }
    with pytest.raises(ConfigError) as caught:
        project(
            "",
            inv_builder_mapping=entries,
            intersphinx_mapping={"python": ("https://p.example/", "p.inv")},
            doxylink={"e": ("x",)},
        )
    causes = ["['a']: write a URL", "did you mean 'language'?", "language is 'go'"]
    causes += ["namespaces must be", "conf.py is a file", "has this name too", "url must be", "doxylink['e']"]
    assert [cause for cause in causes if cause not in str(caught.value)] == []
    assert "secret" not in str(caught.value)


def test_a_local_source_that_cannot_be_read_stops_the_build(project):
    with pytest.raises(ConfigError, match=r"\['geo'\]: .*conf\.py: not recognised"):
        project("", inv_builder_mapping={"geo": ("https://geo.example/", "conf.py")})


def test_an_entry_named_like_a_role_leaves_the_role_alone(project, mapping):
    result = project(":code:`Circle` :cpp:class:`Circle`", inv_builder_mapping={"code": mapping["geo"]})
    assert (len(result.links), result.warnings) == (1, "")


def test_changes_refresh_an_incremental_build(project, site):
    tags = (site("cpp-1.9.4-plain") / "geo.tag").read_text(encoding="utf-8")
    project.write("geo.tag", tags)
    project(":cpp:class:`Circle`", inv_builder_mapping={"geo": ("https://geo.example/", "geo.tag")})
    assert "0 added, 0 changed" in project.build().status
    project.write("geo.tag", tags.replace(CIRCLE, "moved.html"))
    assert project.build().links == ["https://geo.example/moved.html"]
    project.configure(inv_builder_mapping={"geo": ("https://new.example/", "geo.tag")})
    assert project.build().links == ["https://new.example/moved.html"]
    project.configure()
    assert project.build().links == []


@pytest.mark.parametrize(
    ("builder", "page", "way_up"),
    [
        ("html", "guide/deep/page.html", "../../"),
        ("dirhtml", "guide/deep/page/index.html", "../../../"),
        ("singlehtml", "index.html", ""),
    ],
)
def test_a_relative_base_is_right_at_any_depth(builder, page, way_up, project, mapping):
    project.configure(
        extensions=["sphinx_ext", "myst_parser"], inv_builder_mapping={"geo": mapping["geo"] | {"url": "../capi/"}}
    )
    project.write("index.rst", ".. toctree::\n\n   guide/deep/page")
    project.write("guide/deep/page.md", "# Page\n\n{cpp:class}`Circle` {geo}`Circle` <inv:geo#geo::Circle>")
    result = project.build(builder, page)
    assert [link for link in result.links if "capi" in link] == [f"{way_up}../capi/{CIRCLE}"] * 3


@pytest.mark.filterwarnings("ignore:The default value for .linkcheck_")  # Sphinx 7 announces its own change
def test_latex_and_linkcheck(project, site, serve):
    root = site("cpp-1.9.4-plain") / "html"
    url = serve(root).url
    project.configure(inv_builder_mapping={"geo": url, "lib": ("../capi/", str(site("c-1.9.4-plain")))})
    project.write("index.rst", "Title\n=====\n\n:cpp:func:`Pen::draw(float)` :geo:`Circle` :c:struct:`stat`")
    latex = project.build("latex")
    assert f"\\sphinxhref{{{url}{CIRCLE}}}" in next(latex.output.glob("*.tex")).read_text().replace("\\_", "_")
    checked = project.build("linkcheck")
    results = [json.loads(line)["status"] for line in (checked.output / "output.json").read_text().splitlines()]
    assert (results, latex.warnings + checked.warnings) == (["working"] * 2, "")


@pytest.mark.parametrize(("builder", "files"), [("latex", "*.tex"), ("epub", "index.xhtml")])
@pytest.mark.parametrize("root", ["https://own.example/docs", "https://own.example/docs/", ""])
def test_output_that_leaves_the_site_behind_has_whole_addresses_or_none(builder, files, root, project, mapping):
    entry = mapping["geo"] | {"url": "../capi/"}
    project.configure(inv_builder_mapping={"geo": entry}, html_baseurl=root, inv_builder_link_code=True)
    project.write("index.rst", "Title\n=====\n\n:cpp:class:`Circle`\n\n.. code-block:: cpp\n\n   geo::Circle c;")
    text = next(project.build(builder).output.glob(files)).read_text("utf-8").replace("\\_", "_")
    addresses = set(re.findall(r"[\w:/.-]*capi[\w/.]*", text))
    assert addresses == ({f"https://own.example/capi/{CIRCLE}"} if root else set())
    assert "Circle" in text


@pytest.mark.slow
def test_linkcheck_tests_a_relative_site_against_its_source(project, copy, convert):
    folder = copy("cpp-1.9.4-plain") / "html"
    project.write("index.rst", ":cpp:func:`Circle::area`\n\n:cpp:func:`Pen::draw(float)`\n\n:cpp:class:`Old`")
    stale = inventory.load(convert(folder).data, "").inventory
    stale.rows.append(Row("Old", "cpp:class", "old.html"))
    (project.folder / "geo.inv").write_bytes(inventory.dump(stale))
    (folder / "old.html").write_text("<p>Old</p>")

    def checked(*sources):
        project.configure(inv_builder_mapping={"geo": ("api/", sources)})
        command = [sys.executable, "-m", "sphinx", "-N", "-b", "linkcheck", ".", "_out"]
        return subprocess.run(command, cwd=project.folder, capture_output=True, text=True)

    assert checked("geo.inv", str(folder)).returncode == 0
    assert "geo: its links were not checked" in checked("geo.inv").stdout
    sites.rewrite([folder / "classgeo_1_1Pen.html"], '="a', '="b')
    (folder / "old.html").unlink()
    result = checked("geo.inv", str(folder))
    broken = re.findall(r"index.rst:(\d): WARNING: broken link: api/(\w+).*\(the (\w+) is gone", result.stderr)
    assert (result.returncode, broken) == (1, [("3", "classgeo_1_1Pen", "anchor"), ("5", "old", "page")])


@pytest.mark.slow
def test_parallel_builds_give_the_same_pages(project, mapping):
    project.configure(inv_builder_mapping=mapping)
    project.write("index.rst", ".. toctree::\n   :glob:\n\n   page*")
    for number in range(12):
        project.write(
            f"page{number}.rst", "Page\n====\n\n:cpp:func:`Pen::draw(float)` :geo:`Circle` :js:interface:`Env`"
        )
    pages = []
    for jobs in "14":
        subprocess.run(
            [sys.executable, "-m", "sphinx", "-qW", "-j", jobs, ".", f"_build/{jobs}"], cwd=project.folder, check=True
        )
        pages.append([path.read_text() for path in sorted(project.folder.glob(f"_build/{jobs}/page*.html"))])
    assert pages[0] == pages[1]
    assert all("https://web.example/interfaces/index.Env.html" in page for page in pages[1])


def test_a_header_under_the_role_for_documents_gets_the_right_role(linked):
    assert "an entry has this page as a label; write :ref:`geo.h`" in linked(":doc:`geo.h`").warnings

"""A large site: the outline says where to look, and the pages that references need are read."""

import shutil

import pytest

from inv_builder import inventory
from inv_builder.core.addresses import page_of
from inv_builder.inventory.private import is_private
from inv_builder.lookup.writing import role_text
from inv_builder.sources.http import session
from tests.extension.conftest import Project, links_in
from tests.tools import sites, sweep
from tests.tools.handmade import foreign_inventory

CIRCLE, BADGE = "classgeo_1_1Circle.html", "classgeo_1_1Badge.html"
LISTS = {"/annotated.html", "/search/searchdata.js"}  # which tell whether the site has changed
SOME = ["cpp-1.9.4-plain", "kiln-1.9.1-lists", "c-1.18.0-inline", "tskiln-0.28.20-modules"]
ALL = [*sites.DOXYGEN, *sites.TYPEDOC, *sites.TYPEDOC_KILN]


@pytest.fixture(autouse=True)
def every_site_is_large(as_large, monkeypatch):
    monkeypatch.setattr(session, "BACKOFF", 0)


@pytest.fixture
def geo(copy, serve):
    return serve(copy("cpp-1.9.4-plain", tag_file=False) / "html", etags=True)


def pages_asked(server):
    """The pages of classes, namespaces, files and groups that were asked for since the last call."""
    asked = {path[1:] for path in server.requests if "geo" in path.lower() or "group__" in path}
    server.requests.clear()
    return {path for path in asked if path.endswith(".html")}


def links_of(rows, entry, project):
    roles = [role_text(row, prefix="external+lib" if row.domain == "std" else "") for row in rows]
    paragraphs = project("\n\n".join(roles), inv_builder_mapping={"lib": entry}).body.xpath(".//p")
    return {role: links_in(paragraph)[1] for role, paragraph in zip(roles, paragraphs, strict=True)}


@pytest.mark.parametrize(
    ("name", "tag_file"),
    [
        pytest.param(name, tag_file, marks=[] if name in SOME and not tag_file else [pytest.mark.slow])
        for name in ALL
        for tag_file in [False, True][: 1 + (name in SOME[:3] or "short" in name)]
    ],
)
def test_every_reference_gets_the_folders_link(name, tag_file, copy, serve, convert, tmp_path):
    """Each project has few references, so that one seldom profits from the pages of another."""
    folder = copy(name, tag_file)
    url = serve(folder).url + "html/"
    rows = inventory.load(convert(folder / "html").data, "").inventory.rows
    rows = [row for row in rows if not is_private(row) and not row.name.startswith("lamp::")]  # in no index
    wanted = links_of(rows, (url, str(folder / "html")), Project(tmp_path / "folder"))
    rows.sort(key=lambda row: (row.domain == "std", page_of(row.address)))
    size = len(rows) // 4 + 1
    found = {}
    for start in range(0, len(rows), size):
        found |= links_of(rows[start : start + size], url, Project(tmp_path / str(start)))
    assert found == wanted


def test_a_new_reference_fetches_its_new_pages_and_a_warm_build_nothing(project, geo):
    assert project(":cpp:class:`Circle`", inv_builder_mapping={"geo": geo.url}).links == [geo.url + CIRCLE]
    assert pages_asked(geo) == {CIRCLE, "namespacegeo.html"}
    assert (project.build(freshenv=True).links, geo.requests) == ([geo.url + CIRCLE], [])
    project.write("index.rst", ":cpp:class:`Circle` :cpp:func:`geo::Badge::pin`")
    assert (len(project.build().links), geo.requests) == (2, [f"/{BADGE}"])


def test_a_reference_that_cannot_be_the_sites_costs_nothing(project, geo, saved):
    text = """
        .. _here:

        Here
        ====

        .. cpp:class:: Circle

        .. cpp:function:: void f(Unknown unknown, other::Thing thing, size_t size)

        :ref:`here` :any:`here` :cpp:class:`Circle` :cpp:class:`other::Thing` :py:class:`dict` :js:func:`f`
        :ref:`theirs` :doc:`index` :term:`word`
        """
    theirs = {"other": ("https://other.example/", str(saved(foreign_inventory("theirs std:label -1 a.html -"))))}
    project(text, inv_builder_mapping={"geo": geo.url}, intersphinx_mapping=theirs)
    assert pages_asked(geo) == set()


@pytest.mark.parametrize(("page", "reads_classes"), [("index.html", False), (BADGE, True)])
def test_a_label_that_no_index_lists(page, reads_classes, project, geo):
    sites.rewrite([geo.root / page], "(?=</div><!-- contents)", '<a class="anchor" id="hidden"></a>')
    result = project(":external+geo:ref:`This <hidden>`", inv_builder_mapping={"geo": geo.url})
    assert (result.links, result.warnings) == ([f"{geo.url}{page}#hidden"], "")
    assert (CIRCLE in pages_asked(geo)) == reads_classes


def test_a_global_that_a_leaky_index_lacks(project, geo, convert):
    address = convert(geo.root).rows["GEO_MAX", "c:macro"]
    sites.rewrite(geo.root.glob("search/*.js"), r"(?i)'geo_5f.*\n|'GEO_.*\n", "'x',['x',['../index.html',1,'']]],\n")
    assert project(":c:macro:`GEO_MAX`", inv_builder_mapping={"geo": geo.url}).links == [geo.url + address]


def test_a_dead_address_in_the_index_makes_no_link(project, geo):
    sites.rewrite([geo.root / BADGE], "a3696e0ce553ca56c4b329f838ec85f86", "a" + "5" * 32)
    result = project(":cpp:func:`geo::Badge::pin`", inv_builder_mapping={"geo": geo.url})
    assert result.links == [f"{geo.url}{BADGE}#a{'5' * 32}"]


@pytest.mark.parametrize(
    "link",
    ["<inv:geo#geo::Circle>", "[it](inv:geo:cpp:class#*::Circle)", "[](#geo::Circle)", "```{include} a.txt\n```"],
)
@pytest.mark.filterwarnings("ignore:.*BuildEnvironment.app. is deprecated")  # by MyST's own include
def test_mysts_own_links(link, project, geo):
    project.write("a.txt", "<inv:#geo::Circle>")
    result = project(link, "md", extensions=["sphinx_ext", "myst_parser"], inv_builder_mapping={"geo": geo.url})
    assert (result.links, result.warnings, BADGE in pages_asked(geo)) == ([geo.url + CIRCLE], "", False)


@pytest.mark.filterwarnings("ignore:.*BuildEnvironment.app. is deprecated")
def test_mysts_link_in_a_file_that_rst_includes(project, geo):
    project.write("a.txt", "<inv:geo#geo::Circle>")
    text = ".. include:: a.txt\n   :parser: myst_parser.sphinx_\n"
    result = project(text, extensions=["sphinx_ext", "myst_parser"], inv_builder_mapping={"geo": geo.url})
    assert (result.links, result.warnings) == ([geo.url + CIRCLE], "")


def test_a_related_function_in_a_group_links_from_a_cold_cache(project, copy, serve, convert):
    server = serve(copy("port-1.18.0-plain", tag_file=False) / "html")
    result = project(":cpp:func:`port::oil`", inv_builder_mapping={"port": server.url})
    assert result.links == [server.url + convert(server.root).rows["port::oil", "cpp:function"]]


def test_what_an_earlier_build_has_read_gives_no_link(project, geo):
    sites.rewrite([geo.root / BADGE], "(?=</div><!-- contents)", '<a class="anchor" id="hidden"></a>')
    project.write("other.rst", ":orphan:\n\n:cpp:class:`Badge`")
    assert len(project(":ref:`This <hidden>`", inv_builder_mapping={"geo": geo.url}).links) == 1
    project.write("other.rst", ":orphan:")
    result = project.build()
    assert (result.links, "undefined label: 'hidden'" in result.warnings) == ([], True)


@pytest.mark.parametrize(
    ("slip", "suffix", "settings"),
    [
        (":ref:`instal`", "rst", {}),
        (":any:`instal` :external:ref:`instal`", "rst", {}),
        ("`None` `scale`", "rst", {"default_role": "any"}),
        ("[x](LICENSE) [](#instal) <inv:#instal>", "md", {"extensions": ["sphinx_ext", "myst_parser"]}),
        (":external+geo:ref:`instal`", "rst", {"nitpick_ignore": [("std:ref", "instal")]}),
    ],
)
def test_a_word_that_need_not_be_the_sites_costs_no_page(slip, suffix, settings, project, geo):
    project("Nothing", suffix, inv_builder_mapping={"geo": geo.url}, **settings)
    geo.requests.clear()
    project.write(f"index.{suffix}", slip)
    assert (geo.url in str(project.build().links), set(geo.requests) - LISTS) == (False, set())


def test_slips_under_the_entrys_role_share_one_allowance(project, geo, monkeypatch):
    monkeypatch.setattr("inv_builder.on_demand.MOST_PAGES_IN_VAIN", 9)
    project(":cpp:class:`Circle`", inv_builder_mapping={"geo": geo.url})
    geo.requests.clear()
    project.write("index.rst", ":cpp:class:`Circle` :geo:`instal` :external+geo:ref:`usage` :cpp:func:`geo::scale`")
    warnings = project.build().warnings
    assert 0 < len(geo.requests) <= 9 + 6  # with those that look for a new deployment
    assert warnings.count('no index of that large site lists, add "complete": True to the entry geo') == 2


def test_the_warning_about_a_plain_label_names_the_entrys_role(project, geo):
    assert "write :external+geo:ref:, or add" in project(":ref:`instal`", inv_builder_mapping={"geo": geo.url}).warnings


def test_only_indexes_that_lack_names_cost_more_and_the_notice_names_the_reference(project, geo, monkeypatch):
    monkeypatch.setattr("inv_builder.on_demand.MOST_PAGES_IN_VAIN", 9)
    sites.rewrite(
        geo.root.glob("search/*.js"), r"(?i)\['(?:area|scale|draw).*\n", "['x',['x',['../index.html',1,'']]],\n"
    )
    result = project(":cpp:class:`Circle` :cpp:func:`geo::nothing`", inv_builder_mapping={"geo": geo.url})
    assert "all the other pages are searched for geo::nothing" in result.status


def test_a_new_member_shows_that_the_site_was_deployed_anew(project, geo):
    (before,) = project(":cpp:func:`geo::Circle::scale`", inv_builder_mapping={"geo": geo.url}).links
    files = list(filter(lambda file: file.is_file(), geo.root.rglob("*")))
    sites.rewrite(files, before.partition("#")[2], "a" + "4" * 32)
    row = (
        '<tr class="memitem:a{0}"><td class="memItemLeft">void</td><td class="memItemRight"><a class="el" href="#a{0}">'
    )
    row += "shine</a> ()</td></tr>"
    block = '<a id="a{0}"></a><h2 class="memtitle">shine()</h2><div class="memitem"><div class="memproto">'
    block += (
        '<table class="memname"><tr><td class="memname">void geo::Badge::shine</td><td>()</td></tr></table></div></div>'
    )
    sites.rewrite([geo.root / BADGE], '(?=<tr class="memitem:a3696e0c)', row.format("6" * 32))
    sites.rewrite([geo.root / BADGE], "(?=<hr/>The documentation for this)", block.format("6" * 32))
    sites.rewrite(
        geo.root.glob("search/all_*.js"),
        r"(?=\['scale)",
        f"['shine',['shine',['../{BADGE}#a{'6' * 32}',1,'geo::Badge']]],",
    )
    project.write("index.rst", ":cpp:func:`geo::Circle::scale` :cpp:func:`geo::Badge::shine`")
    assert [link.partition("#")[2] for link in project.build().links] == ["a" + "4" * 32, "a" + "6" * 32]


def test_a_name_that_a_saved_page_lacks_has_that_page_checked(project, geo):
    project(":cpp:func:`geo::Badge::pin`", inv_builder_mapping={"geo": geo.url})
    sites.rewrite(filter(lambda file: file.is_file(), geo.root.rglob("*")), r"\bpin\b", "clip")
    project.write("index.rst", ":cpp:func:`geo::Badge::clip`")
    assert len(project.build().links) == 1


def test_a_pasted_link_is_held_against_its_page(project, geo):
    result = project(geo.url + CIRCLE, inv_builder_mapping={"geo": geo.url}, inv_builder_detect_hardcoded_links=True)
    assert ":cpp:class:`geo::Circle`" in result.warnings
    assert CIRCLE in pages_asked(geo)


def test_while_the_site_is_down_what_is_cached_still_links(project, geo):
    project(":cpp:class:`Circle`", inv_builder_mapping={"geo": geo.url})
    geo.intercept = lambda request: request.reply(503)
    project.write("index.rst", ":cpp:class:`Circle` :cpp:class:`Badge` :geo:`Pen`")
    result = project.build()
    (warning,) = result.warnings.splitlines()
    assert (result.links, "HTTP 503" in warning) == ([geo.url + CIRCLE], True)
    geo.intercept = None
    assert len(project.build().links) == 3


def test_a_check_that_is_due_asks_about_the_pages(project, geo):
    project(":cpp:func:`geo::Badge::pin`", inv_builder_mapping={"geo": geo.url}, intersphinx_cache_limit=0)
    sites.rewrite([geo.root / BADGE], "a3696e0ce553ca56c4b329f838ec85f86", "a" + "5" * 32)
    assert project.build().links == [f"{geo.url}{BADGE}#a{'5' * 32}"]


def test_a_cache_that_another_project_has_replaced(project, geo, tmp_path):
    settings = {"inv_builder_mapping": {"geo": geo.url}, "inv_builder_cache_dir": str(tmp_path / "shared")}
    Project(tmp_path / "other")("Nothing", **settings)
    shutil.copytree(tmp_path / "shared", tmp_path / "earlier")
    project(":cpp:class:`Circle`", **settings)
    shutil.copytree(tmp_path / "earlier", tmp_path / "shared", dirs_exist_ok=True)
    (project.folder / "_build/html/index.html").unlink()
    pages_asked(geo)
    assert project.build().links == [geo.url + CIRCLE]
    assert CIRCLE in pages_asked(geo)


@pytest.mark.parametrize("parallel", [0, 2])
@pytest.mark.parametrize("tag_file", [True, False])
@pytest.mark.slow
def test_a_deployment_between_two_builds_that_read_different_pages(parallel, tag_file, project, copy, serve):
    folder = copy("cpp-1.9.4-plain", tag_file)
    url = serve(folder, etags=True).url + "html/"
    for number in range(6):
        project.write(f"page{number}.rst", ":orphan:\n\n:cpp:func:`geo::Circle::scale`")
    project.configure(inv_builder_mapping={"geo": url})
    project.write("index.rst", "Nothing")
    (before,) = project.build(page="page0.html", parallel=parallel).links
    files = list(filter(lambda file: file.is_file(), folder.rglob("*")))
    sites.rewrite(files, before.partition("#")[2], "a" + "4" * 32)
    sites.rewrite(files, "a3696e0ce553ca56c4b329f838ec85f86", "a" + "5" * 32)
    project.write("index.rst", ":cpp:func:`geo::Badge::pin`")
    result = project.build(parallel=parallel)
    assert (result.links, result.warnings) == ([f"{url}{BADGE}#a{'5' * 32}"], "")
    assert "#a" + "4" * 32 in (result.output / "page0.html").read_text()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["cpp-1.9.4-plain", "tskiln-0.28.20-modules"])
def test_no_fault_changes_a_link_in_silence_or_costs_another_pages(name, tmp_path):
    outcomes = dict(sweep.growing(name, tmp_path, step=7))
    assert {case: outcome for case, outcome in outcomes.items() if outcome.isupper()} == {}
    assert "warning" in outcomes.values()


# TypeDoc's JSON


@pytest.mark.parametrize("name", ["ts-0.28.20-structure", "ts-0.20.37-modules", "mdkiln-vitepress-list"])
def test_typedocs_json_is_checked_against_the_entrys_site(name, project, site, serve, convert):
    json = site("tskiln-0.28.20-modules" if name.startswith("md") else name) / "api.json"
    url = serve(site(name) / "html").url
    (row, _), address = next(each for each in convert(site(name) / "html").rows.items() if each[0][1] == "js:method")
    assert project(f":js:meth:`{row}`", inv_builder_mapping={"web": (url, str(json))}).links == [url + address]


def test_typedocs_json_needs_no_site(project, site, serve):
    url = serve(project.folder, lambda request: request.reply(503)).url
    entries = {"web": (url, str(site("tskiln-0.28.20-single") / "api.json"))}
    result = project(":js:class:`Kiln`", inv_builder_mapping=entries)
    assert (result.links, result.warnings) == ([f"{url}classes/Kiln.html"], "")
    assert "could not be checked against the site" in result.status

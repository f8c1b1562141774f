"""Whatever earlier builds did, a build gives the links and the warnings of a first one."""

import random
import re
import shutil

import pytest
from lxml import html

from inv_builder import inventory
from inv_builder.inventory.private import is_private
from inv_builder.lookup.writing import role_text
from inv_builder.sources.http import session
from tests.extension.conftest import Project, links_in
from tests.tools import sites, sweep

DOCUMENTS = [f"page{number}" for number in range(6)]  # Sphinx reads fewer in one process
PLAIN_WORDS = [":ref:`This <hidden>`", ":ref:`instal`", ":any:`instal`"]
SLIPS = [":lib:`instal`", ":external+lib:ref:`This <hidden>`", ":cpp:func:`geo::Badge::pni`", ":js:meth:`Kiln.fier`"]
CHANGING = [":cpp:func:`Badge::pin`", ":cpp:func:`Badge::clip`", ":js:meth:`Kiln.fire`", ":js:meth:`Kiln.bake`"]
CHANGING += [":cpp:func:`Oven::cool`", ":cpp:func:`Oven::chill`"]
NAMESAKES = [".. cpp:class:: Badge", ".. cpp:class:: Oven", ".. js:class:: Kiln"]
SHORT_NAMES = [":cpp:class:`Badge`", ":cpp:class:`Oven`", ":js:class:`Kiln`"]
STEPS = 8


def links_by_reference(project, documents):
    links = {}
    for name, references in documents.items():
        paragraphs = html.parse(project.folder / f"_build/html/{name}.html").xpath("//*[@role='main']//p")
        for reference, paragraph in zip(references, paragraphs, strict=True):
            links[name, reference] = links_in(paragraph)[1]
    return links


def warnings_of(result, project):
    return sorted(result.warnings.replace(str(project.folder), "").splitlines())


def write(project, name, references):
    project.write(f"{name}.rst", "\n\n".join([":orphan:", *references]))


def first_build(folder, entry, documents):
    shutil.rmtree(folder, ignore_errors=True)
    project = Project(folder)
    for name, references in documents.items():
        write(project, name, references)
    result = project("", inv_builder_mapping={"lib": entry})
    return links_by_reference(project, documents), warnings_of(result, project)


def without_advice(warnings):
    """A large site has a hint of its own, and suggests only the names that it has read."""
    return [re.sub(r"(; did you mean| \(for a label| \(no site has).*(?= \[)", "", warning) for warning in warnings]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_each_build_equals_a_first_one(seed, tmp_path, serve, convert, monkeypatch):
    chance = random.Random(seed)
    monkeypatch.setattr(session, "BACKOFF", 0)
    if seed % 4 != 3:
        monkeypatch.setattr("inv_builder.generators.crawl.FEW_PAGES", 0)
    name = "tskiln-0.28.20-modules" if seed % 3 == 2 else "cpp-1.9.4-plain"
    builds = sweep.two_builds(name, tmp_path / "site")
    if name.startswith("cpp"):
        pages = [root / "classgeo_1_1Pen.html" for root in builds]
        sites.rewrite(pages, "(?=</div><!-- contents)", '<a class="anchor" id="hidden"></a>')
    rows = [row for row in inventory.load(convert(builds[0]).data, "").inventory.rows if not is_private(row)]
    pool = [role_text(row) for row in chance.sample(rows, 25) if row.domain != "std"] + PLAIN_WORDS + SLIPS + CHANGING

    server = serve(builds[0], etags=seed % 2 == 0)
    project = Project(tmp_path / "project")
    documents = {document: [] for document in DOCUMENTS}
    for document in DOCUMENTS:
        write(project, document, [])
    project.write("index.rst", "")

    def change_documents():
        one, other = chance.sample(DOCUMENTS, 2)
        if chance.random() < 0.3:
            documents[one], documents[other] = documents[other], documents[one]
        else:
            documents[one] = chance.sample(pool, chance.randrange(5))
        write(project, one, documents[one])
        write(project, other, documents[other])

    for _ in range(STEPS):
        change_documents()
        is_deployed = chance.random() < 0.2
        if is_deployed:
            server.root = builds[server.root == builds[0]]
        has_faults = chance.random() < 0.4
        if has_faults:
            failing = set(chance.sample(sorted({"/" + row.address.partition("#")[0] for row in rows}), 8))
            fault = chance.choice(list(sweep.faults(builds[1]).values())[:4])
            server.intercept = lambda request, failing=failing, fault=fault: request.path in failing and fault(request)
            project.configure(inv_builder_mapping={"lib": server.url}, intersphinx_cache_limit=chance.choice([0, 5]))
            project.build(parallel=chance.choice([0, 2]))
            server.intercept = None
            change_documents()

        is_due = is_deployed or has_faults or chance.random() < 0.3
        project.configure(inv_builder_mapping={"lib": server.url}, intersphinx_cache_limit=0 if is_due else 5)
        reads_all = chance.random() < 0.4  # Sphinx warns only of the documents that it writes
        result = project.build(parallel=chance.choice([0, 2]), freshenv=reads_all)
        links, warnings = links_by_reference(project, documents), warnings_of(result, project)

        cold_links, cold_warnings = first_build(tmp_path / "cold", server.url, documents)
        assert links == cold_links
        assert warnings == cold_warnings if reads_all else set(warnings) <= set(cold_warnings)

        folder_links, folder_warnings = first_build(tmp_path / "folder", (server.url, str(server.root)), documents)
        differing = {
            reference for (name, reference) in links if links[name, reference] != folder_links[name, reference]
        }
        assert differing <= set(PLAIN_WORDS)
        assert differing or without_advice(cold_warnings) == without_advice(folder_warnings)


def links_in_output(project, builder):
    """All addresses in each file that a builder has written for the documents."""
    output = project.folder / "_build" / builder
    files = [file for pattern in ("page*.*", "page*/*.html", "*.tex") for file in output.glob(pattern)]
    addresses = r'class="reference[^>]*?href="([^"]*)"|refuri="([^"]*)"|sphinxhref\{([^}]*)\}'
    return {str(file.relative_to(output)): re.findall(addresses, file.read_text("utf-8")) for file in files}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_each_builders_output_equals_a_first_ones(seed, tmp_path, serve, convert, monkeypatch):
    """Builders share their doctrees, are interrupted or build twice, while the site and the project's names change."""
    chance = random.Random(seed)
    monkeypatch.setattr(session, "BACKOFF", 0)
    if seed >= 4:
        monkeypatch.setattr("inv_builder.generators.crawl.FEW_PAGES", 0)
    name = ["cpp-1.9.4-plain", "poxy-0.27.2-kiln", "tskiln-0.28.20-modules", "mdkiln-vitepress-list"][seed % 4]
    builds = sweep.two_builds(name, tmp_path / "site")
    rows = [row for row in inventory.load(convert(builds[0]).data, "").inventory.rows if not is_private(row)]
    pool = [role_text(row) for row in chance.sample(rows, 6) if row.domain != "std"] + CHANGING + SHORT_NAMES * 2
    server = serve(builds[0], etags=True)
    project, cold = Project(tmp_path / "project"), Project(tmp_path / "cold")
    project.write("index.rst", "\n   ".join([".. toctree::\n", *DOCUMENTS[:3]]))
    # Each page misses a name on either build of the site, so no check needs to be due.
    project.configure(inv_builder_mapping={"lib": server.url}, project="manual")

    def change_document(document):
        project.write(f"{document}.rst", "\n\n".join(["Title\n=====", *chance.sample(pool, 4), *CHANGING]))

    def change_something():
        if chance.random() < 0.5:
            server.root = builds[server.root == builds[0]]
        if chance.random() < 0.5:
            project.write("own.rst", "\n\n".join([":orphan:", *chance.sample(NAMESAKES, chance.choice([0, 3]))]))
        if chance.random() < 0.4:
            change_document(chance.choice(DOCUMENTS[:3]))

    for document in DOCUMENTS[:3]:
        change_document(document)
    for _ in range(5):
        builders = chance.sample(["html", "dirhtml", "xml", "latex"], 3)
        change_something()
        if chance.random() < 0.4:
            project.interrupt(chance.randrange(4), builders[-1])
        with project.application(builders[0]) as build:
            build()
            if chance.random() < 0.5:
                change_something()
                build()
        for builder in builders[1:]:
            project.build(builder)

        shutil.rmtree(cold.folder, ignore_errors=True)
        shutil.copytree(project.folder, cold.folder, ignore=shutil.ignore_patterns("_build"))
        for builder in builders:
            cold.build(builder, freshenv=True)
            links = links_in_output(cold, builder)
            assert server.url in str(links)
            assert links_in_output(project, builder) == links

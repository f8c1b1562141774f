"""The examples in the README and the manual are run, with their sites on loopback."""

import re
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from inv_builder.core.addresses import page_of
from tests.extension.conftest import Project
from tests.tools import demo, sites

ROOT = Path(__file__).parents[1]
GEO = "https://geo.example/api/"
CIRCLE = f"{GEO}classgeo_1_1Circle.html"
OWN_SETTINGS = 'extensions = ["sphinx.ext.todo"]\n'  # which a pasted snippet must leave in force
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [
    page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if BLOCK.search(page.read_text("utf-8"))
]


@pytest.fixture
def on_loopback(site, serve, tmp_path):
    """Gives a page's text with the sample sites' URLs in the place of its own."""
    built = tmp_path / "build"
    shutil.copytree(site("cpp-1.18.0-plain"), built)
    shutil.copytree(site("ts-0.28.20-single") / "html", built / "widgets")
    shutil.copy(site("c-1.9.4-plain") / "geo.tag", built / "lib.tag")
    url = serve(built).url
    return lambda text: text.replace(GEO, f"{url}html/").replace("https://widgets.example/", f"{url}widgets/")


def recipe(heading, language="py", number=0):
    """A recipe's snippet. One of Python comes as a whole conf.py."""
    _, _, text = (ROOT / "docs/recipes.md").read_text("utf-8").partition(f"## {heading}")
    snippet = re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)[number]
    return OWN_SETTINGS + snippet if language == "py" else snippet


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
@pytest.mark.slow
def test_examples(page, on_loopback, command, tmp_path, monkeypatch):
    project, text = Project(tmp_path / "docs"), on_loopback(page.read_text("utf-8"))
    project.configure()
    project.write("index.rst", on_loopback(f"A `disc <{CIRCLE}>`_.\n"))
    for language, code in BLOCK.findall(text):
        if language == "console":
            for line, shown in re.findall(r"^\$ inv-builder (.*)\n((?:[^$].*\n)*)", code, re.MULTILINE):
                result = command(*shlex.split(line))
                assert result.returncode == 0, line
                assert re.fullmatch(re.escape(shown).replace("…", r"\w+"), result.stdout), line
        elif code.startswith("import"):
            monkeypatch.chdir(tmp_path)
            project.write("script.py", code)
            assert runpy.run_path(project.folder / "script.py")["summary"].rows
        else:
            project.write("conf.py", f"nitpicky = True\n{OWN_SETTINGS}{code}")
            project.write("index.rst", ":cpp:class:`geo::Circle`\n\n.. todolist::")
            monkeypatch.chdir(project.folder)
            result = project.build(freshenv=True)
            assert (result.links, result.warnings) == ([on_loopback(CIRCLE)], "")


def test_the_readmes_table_of_links(on_loopback, tmp_path):
    text, project = on_loopback((ROOT / "README.md").read_text("utf-8")), Project(tmp_path / "docs")
    table = re.findall(r"^\| (?:`` (.*) ``|`(.*)`) \| `(http[^`]*)`", text, re.MULTILINE)
    project.write("conf.py", OWN_SETTINGS + BLOCK.search(text)[2])
    project.write("index.rst", "\n\n".join(role or directive for role, directive, _ in table))
    links = project.build().links
    assert len(table) == 4
    for *_, url in table:
        assert any(re.fullmatch(re.escape(url).replace("…", r"\w+"), link) for link in links), url


@pytest.mark.filterwarnings("ignore:The mapping interface for autodoc")  # Sphinx's own napoleon uses it
def test_the_recipe_for_autodoc(on_loopback, tmp_path, monkeypatch):
    project = Project(tmp_path / "docs")
    monkeypatch.syspath_prepend(ROOT / "tests/samples/autodoc")
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    project.write("conf.py", "nitpicky = True\n" + on_loopback(recipe("Python bindings")))
    project.write("index.rst", ".. autoclass:: studio.Plate\n   :members:\n   :show-inheritance:")
    result = project.build()
    assert result.warnings == ""
    assert result.links == [on_loopback(f"{GEO}classgeo_1_1{name}.html") for name in ("Circle", "Pen", "Badge")]


@pytest.mark.filterwarnings("ignore:::breathe")
def test_the_recipe_for_breathe(on_loopback, site, tmp_path):
    project = Project(tmp_path / "docs")
    shutil.copytree(site(sites.BREATHE) / "xml", project.folder / "xml")
    project.write("conf.py", on_loopback(recipe("Breathe")))
    project.write("index.rst", ".. doxygenclass:: app::Visitor\n   :members:")
    result = project.build()
    assert result.warnings == ""
    assert {on_loopback(CIRCLE), on_loopback(f"{GEO}classgeo_1_1Shape.html")} <= set(result.links)


@pytest.mark.slow
def test_the_recipe_for_github_actions_keeps_the_cache(site, serve, tmp_path):
    server, project = serve(site("cpp-1.18.0-plain") / "html"), Project(tmp_path / "docs")
    project.write("conf.py", recipe("GitHub Actions").replace(GEO, server.url))
    project.write("index.rst", ":cpp:class:`Circle`")
    *_, keeping, _, building = yaml.safe_load(recipe("GitHub Actions", "yaml"))["jobs"]["docs"]["steps"]
    build = [sys.executable, "-m", "sphinx", *shlex.split(building["run"])[1:]]
    subprocess.run(build, cwd=tmp_path, check=True)
    assert list((tmp_path / keeping["with"]["path"]).iterdir())
    shutil.rmtree(tmp_path / "build")
    server.intercept = lambda handler: handler.reply(403)
    subprocess.run([*build, "-D", "intersphinx_cache_limit=0"], cwd=tmp_path, check=True)
    assert "classgeo_1_1Circle.html" in (tmp_path / "build/docs/index.html").read_text("utf-8")


def test_linkcheck_shows_an_inventory_that_is_older_than_the_site(copy, serve, convert, tmp_path):
    folder, project = copy("cpp-1.18.0-plain") / "html", Project(tmp_path / "docs")
    project.configure(inv_builder_mapping={"geo": (serve(folder).url, "geo.inv")})
    project.write("index.rst", ":cpp:func:`Pen::draw(float)` :cpp:func:`Circle::area`")
    (project.folder / "geo.inv").write_bytes(convert(folder).data)
    sites.rewrite([folder / "classgeo_1_1Pen.html"], '="a', '="b')
    check = [sys.executable, "-m", "sphinx", "-q", "-b", "linkcheck", "docs", "checked"]
    assert subprocess.run(check, cwd=tmp_path).returncode == 1
    (line,) = (tmp_path / "checked/output.txt").read_text("utf-8").splitlines()
    assert re.search(r"\[broken\] .*classgeo_1_1Pen.html#a", line)


@pytest.mark.slow
def test_the_demos_links_lead_to_pages(tmp_path, capsys):
    demo.main(tmp_path / "demo")
    page = Path(capsys.readouterr().out.removeprefix("Open ").strip())
    targets = set(re.findall(r'class="reference external" href="([^"#]*)', page.read_text("utf-8")))
    assert {target.split("/")[1] for target in targets} == {"geo", "widgets"}
    assert all((page.parent / target).is_file() for target in targets)


def test_the_recipe_for_a_table_of_links_changes_no_document(on_loopback, tmp_path):
    project = Project(tmp_path / "docs")
    project.write("index.rst", ":geo:`Circle` :geo:`Pen::lift`")
    project.write("conf.py", f"from docutils import nodes\nGEO_URL = {on_loopback(GEO)!r}\n{recipe('From a table')}")
    pages = [page_of(link) for link in project.build().links]
    project.write("conf.py", on_loopback(recipe("From a table", number=1)))
    project.write("other.rst", ":orphan:\n\n:geo:`Pen.lift` :geo:`a disc <Circle>`")
    result = project.build(freshenv=True)
    assert (list(map(page_of, result.links)), result.warnings) == (pages, "")


def test_the_recipe_for_doxylink_needs_one_word(on_loopback, tmp_path, monkeypatch):
    project = Project(tmp_path / "docs")
    (snippet,) = re.findall(r"```py\n(.*?)```", (ROOT / "docs/doxylink.md").read_text("utf-8"), re.DOTALL)
    project.write("conf.py", f'extensions = ["inv_builder"]\n{snippet}')
    project.write("index.rst", ":geo:`geo::Circle`")
    monkeypatch.chdir(project.folder)
    assert project.build().links == [CIRCLE]


def test_no_snippet_replaces_the_readers_extensions_or_uses_the_other_name():
    faulty = re.compile(r'^extensions = |^extensions.*"sphinx_ext"', re.MULTILINE)
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    assert [page.name for page in pages if faulty.search(page.read_text("utf-8"))] == []

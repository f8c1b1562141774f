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

from tests.extension.conftest import Project
from tests.tools import demo, sites

ROOT = Path(__file__).parents[1]
GEO = "https://geo.example/api/"
CIRCLE = f"{GEO}classgeo_1_1Circle.html"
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


def recipe(heading, language="py"):
    text = (ROOT / "docs/recipes.md").read_text("utf-8")
    return re.search(rf"## {heading}.*?```{language}\n(.*?)```", text, re.DOTALL)[1]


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
            project.write("conf.py", f"nitpicky = True\n{code}")
            project.write("index.rst", ":cpp:class:`geo::Circle`")
            for inventory in tmp_path.glob("*.inv"):
                shutil.copy(inventory, project.folder)
            monkeypatch.chdir(project.folder)
            result = project.build(freshenv=True)
            assert (result.links, result.warnings) == ([on_loopback(CIRCLE)], "")


def test_the_readmes_table_of_links(on_loopback, tmp_path):
    text, project = on_loopback((ROOT / "README.md").read_text("utf-8")), Project(tmp_path / "docs")
    table = re.findall(r"^\| (?:`` (.*) ``|`(.*)`) \| `(http[^`]*)`", text, re.MULTILINE)
    project.write("conf.py", BLOCK.search(text)[2])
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


def test_troubleshooting_quotes_real_messages():
    source = "".join(
        path.read_text("utf-8") for name in ("inv_builder", "sphinx_ext") for path in ROOT.glob(f"{name}/**/*.py")
    )
    quoted = re.findall(r"^\| `([^`]*)` \|", (ROOT / "docs/troubleshooting.md").read_text("utf-8"), re.MULTILINE)
    assert len(quoted) > 10
    assert [message for message in quoted if message not in source] == []

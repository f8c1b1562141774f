"""The examples in the README and the manual are run, with their sites on loopback."""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

from tests.extension.conftest import Project
from tests.tools import demo

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [
    page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if BLOCK.search(page.read_text("utf-8"))
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, site, serve, command, tmp_path, monkeypatch):
    built, project = tmp_path / "build", Project(tmp_path / "docs")
    shutil.copytree(site("cpp-1.18.0-plain"), built)
    shutil.copytree(site("ts-0.28.20-single") / "html", built / "widgets")
    shutil.copy(site("c-1.9.4-plain") / "geo.tag", built / "lib.tag")
    url, text = serve(built).url, page.read_text("utf-8")
    text = text.replace("https://geo.example/api/", f"{url}html/").replace("https://widgets.example/", f"{url}widgets/")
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
            assert (result.links, result.warnings) == ([f"{url}html/classgeo_1_1Circle.html"], "")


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

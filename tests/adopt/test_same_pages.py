"""Random projects give the same text and the same addresses before and after, in each of their languages."""

import posixpath
import random
from urllib.parse import unquote

import pytest
import sphinx.locale
from babel.messages.pofile import read_po, write_po
from lxml import html

from inv_builder import build
from tests.extension.conftest import Project
from tests.tools import pasted, sites

ODD_TEXTS = ["Pen's", "a -- b", "wait...", 'the "x"', "a<b", "x|y", "*a*", "!a", "~a", "円", "a (c)", "{{ v }}", "a_"]
EXTLINKS = {
    "rst": [lambda text, url, n: f"See :dox:`thing {n} <{url}>`.", lambda text, url, n: f"See :dox:`{url}`."],
    "md": [lambda text, url, n: f"See {{dox}}`thing {n} <{url}>`."],
}
WAYS = {
    "rst": [*pasted.RST.values(), *pasted.TARGETS_RST.values(), *pasted.NAMED_RST.values()],
    "md": [*pasted.MYST.values(), *pasted.TARGETS_MYST.values(), *pasted.ODD_MYST.values()],
}


def write_documents(project, rows, root, rng):
    addresses = [each for each in sorted(sites.public(rows).items()) if "`" not in each[0][0] and ":" in each[0][1]]
    conflict = [each for each in addresses if each[0][0] == "geo::Circle"]
    for number, name in enumerate(["a.rst", "b.md", "sub/c.rst", "sub/d.md", "drafts/e.rst"]):
        suffix = name.rpartition(".")[2]
        base = root if "://" in root else "../" * name.count("/") + root
        parts = []
        for n in range(100 * number, 100 * number + 25):
            (full, _), address = rng.choice(rng.choice([addresses, addresses, conflict]))
            last = full.rpartition("::")[2]
            text = rng.choice([full, last, f"{last}()", rng.choice(ODD_TEXTS)])
            is_extlink = rng.random() < 0.15
            way = rng.choice((EXTLINKS if is_extlink else WAYS)[suffix])
            parts.append(way(text, address if is_extlink else base + address, n))
        if "://" not in root:  # a role of extlinks is relative to its page too
            parts = [part for part in parts if "dox" not in part or "/" not in name]
        project.write(name, pasted.document(lambda part, _, n: part, [(part, "") for part in parts], suffix == "md"))


def translate(project, rng):
    for template in project.build("gettext").output.glob("**/*.pot"):
        with template.open("rb") as stream:
            catalogue = read_po(stream)
        catalogue.fuzzy = False
        for message in catalogue:
            if message.id.startswith(("See", "Text")) and rng.random() < 0.3:
                message.string = f"Deutsch: {message.id}"
        file = project.folder / f"locales/de/LC_MESSAGES/{template.stem}.po"
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("wb") as stream:
            write_po(stream, catalogue)


def pages(project, language):
    sphinx.locale.translators.clear()
    output = project.build(freshenv=True, confoverrides={"language": language}).output
    sphinx.locale.translators.clear()  # or later builds in this process would keep the language
    found = []
    for file in sorted(output.glob("**/[a-e].html")):
        body = html.parse(file).xpath("//*[@role='main']")[0]
        links = [
            (link.text_content().split(), posixpath.normpath(unquote(link.get("href")))) for link in body.iter("a")
        ]
        found += [file.stem, *body.text_content().split(), *links]
    return found


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:::breathe")
@pytest.mark.parametrize("seed", range(8))
def test_a_reader_sees_no_difference(seed, site, copy, convert, command, tmp_path):
    rng = random.Random(seed)
    source, root = site("cpp-1.9.4-plain") / "html", "api/" if seed % 2 else "https://geo.example/api/"
    project = Project(tmp_path / "docs")
    write_documents(project, convert(source).rows, root, rng)
    project.write("index.rst", "Title\n=====\n")
    settings = {
        "extensions": ["myst_parser", "sphinx.ext.extlinks", "sphinx_ext"],
        "myst_enable_extensions": ["colon_fence", "substitution", "strikethrough", "replacements"],
        "myst_substitutions": {"v": "two"},
        "myst_all_links_external": True,
        "exclude_patterns": ["drafts", "_build"],
        "extlinks": {"dox": (f"{root}%s", "the page %s")},
        "inv_builder_mapping": {"geo": (root, str(source))},
    }
    build(source, tmp_path / "other.inv")
    if seed // 2 % 4 == 1:
        settings["intersphinx_mapping"] = {"other": ("https://other.example/", str(tmp_path / "other.inv"))}
    elif seed // 2 % 4 == 2:
        settings["inv_builder_mapping"]["second"] = ("https://second.example/", str(tmp_path / "other.inv"))
    elif seed // 2 % 4 == 3:
        xml = copy(sites.BREATHE) / "xml"
        sites.rewrite(xml.glob("*.xml"), "app::Visitor", "geo::Circle")
        settings["extensions"].append("breathe")
        settings |= {"breathe_projects": {"app": str(xml)}, "breathe_default_project": "app"}
        project.write("index.rst", "Title\n=====\n\n.. doxygenindex::\n")
    project.configure(**settings)
    translate(project, rng)
    before, draft = [pages(project, each) for each in ("en", "de")], (project.folder / "drafts/e.rst").read_text()

    said = command("adopt", source, project.folder, "--url", root, "--write").stderr

    assert pages(project, "en") == before[0]
    assert pages(project, "de") == before[1]
    assert before[0] != before[1]
    assert (project.folder / "drafts/e.rst").read_text() == draft
    assert int(said.partition("Replaced ")[2].split()[0]) > 25

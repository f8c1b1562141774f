"""The rules that keep the packages apart."""

import ast
import re
import subprocess
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from inv_builder.core.model import Kind, Project, Symbol
from inv_builder.generators import GENERATORS
from inv_builder.generators.protocol import Generator

ROOT = Path(__file__).parents[1]
MODULES = sorted(path for package in ("inv_builder", "sphinx_ext") for path in ROOT.glob(f"{package}/**/*.py"))
EXTENSION = "sphinx_ext._inv_builder"

# For each package, its parts from the top down. A part may import only from those on later lines.
ORDER = {
    "inv_builder": """
        __main__
        cli
        __init__
        api adopt as_extension on_demand
        cache
        cache_file
        convert
        check code
        locate lookup
        generators inventory
        workers
        sources spelling output
        formats
        core version
    """,
    "inv_builder.generators": """
        __init__
        doxygen typedoc
        crawl
        ledger
        page_reader protocol sitemap plain_links other_tools
        address_rules
    """,
    "inv_builder.generators.doxygen": """
        __init__
        generator mcss
        site lone_files
        fetch
        merge
        indexes pages naming
        model
    """,
    "inv_builder.generators.typedoc": """
        __init__
        generator markdown
        site naming
        page_crawl merge namesakes
        themes indexes
        model
    """,
    "inv_builder.adopt": """
        __init__
        plan
        rewriting
        destinations
        links repairs
        site project
        markup
    """,
    "inv_builder.lookup": """
        pages
        __init__ doxylink aliases targets search suggestions causes members writing descriptions
        finder
        labels
        index
        doxygen_ids
        choice
        names
    """,
}


@cache
def imports(path):
    names = []
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            names += [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
    return names


def name_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts)


@pytest.mark.parametrize("package", ORDER)
def test_imports_run_downward(package):
    levels = {part: level for level, line in enumerate(ORDER[package].splitlines()) for part in line.split()}

    def part_of(name):
        return name.removeprefix(f"{package}.").partition(".")[0] if name.startswith(f"{package}.") else None

    parts = {path: part for path in MODULES if (part := part_of(name_of(path)))}
    assert set(parts.values()) == set(levels)
    upward = [
        (name_of(path), name)
        for path, own in parts.items()
        for name in imports(path)
        if part_of(name) in levels.keys() - {own} and levels[part_of(name)] <= levels[own]
    ]
    assert upward == []


def test_the_converter_does_not_import_the_extension():
    assert {name.partition(".")[0] for name in importers("sphinx_ext")} == {"sphinx_ext"}


def test_no_folder_holds_more_than_a_newcomer_can_survey():
    assert max(Counter(path.parent for path in MODULES).values()) <= 16


@pytest.mark.parametrize("path", MODULES, ids=name_of)
def test_no_pattern_has_a_possessive_or_an_atomic_group(path):
    """Python 3.11.2, which Debian 12 has, matches them wrongly."""
    strings = [node.value for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Constant)]
    assert [text for text in strings if re.search(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+(?!,)|\(\?>", str(text))] == []


def importers(prefix):
    return {name_of(path) for path in MODULES if any(f"{name}.".startswith(f"{prefix}.") for name in imports(path))}


def test_only_the_extension_imports_sphinx():
    outside = {name for name in importers("sphinx") if not name.startswith("sphinx_ext")}
    assert outside == {"inv_builder.adopt.project.selection"}  # which matches exclude_patterns as Sphinx does
    assert {name.rpartition(".")[0] for name in importers("docutils")} == {
        f"{EXTENSION}.tables",
        EXTENSION,
        f"{EXTENSION}.code",
        f"{EXTENSION}.incremental",
        f"{EXTENSION}.pages",
        "inv_builder.adopt.markup",
    }


@pytest.mark.parametrize(
    "module", ["sphinx.ext", "sphinx.util.inventory", "sphinx.util.docutils", "sphinx.domains.javascript"]
)
def test_sphinxs_internals_are_in_one_module(module):
    assert [name.rpartition(".")[2] for name in importers(module)] == ["internals"]


def test_only_the_list_names_a_generator():
    for generator in GENERATORS:
        folder = generator.__module__.rpartition(".")[0]
        outside = {name for name in importers(folder) if not re.match(r"inv_builder\.generators\.\w+\.", name)}
        assert outside == {"inv_builder.generators.__init__"}


class Toy(Generator):
    """Its sites have a file that lists one function and its address on each line."""

    title = "Toy"

    def __init__(self, options, report):
        super().__init__(options, report)
        self.lines = []

    @classmethod
    def find_root(cls, start):
        return start.nearest_root(lambda folder: folder.read("toy.txt") is not None)

    def read_site(self, root):
        self.report.used("toy list")
        self.lines += root.text("toy.txt").splitlines()
        return Project("Toys", "1")

    def symbols(self):
        entries = map(str.split, self.lines)
        return [Symbol(tuple(name.split(".")), Kind.FUNCTION, address, ("py",)) for name, address in entries]


@pytest.fixture
def toy_generator():
    GENERATORS.append(Toy)
    yield
    GENERATORS.remove(Toy)


@pytest.mark.usefixtures("toy_generator")
def test_a_generator_is_one_class_and_one_line_in_the_list(saved, serve, convert):
    saved('<html><p id="spin">', "site/index.html")
    root = saved("top.spin index.html#spin\ntop.fall index.html#gone", "site/toy.txt").parent
    for source in (root, root / "index.html", root.parent, serve(root).url):
        result = convert(source, verify=True)
        assert result.rows == {("top.spin", "py:function"): "index.html#spin"}
        assert (result.summary.project, result.summary.indexes) == ("Toys", ["toy list"])


def test_the_command_starts_without_the_model():
    script = "import sys, inv_builder.cli; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "click" in modules
    assert "msgspec" not in modules


def test_a_tag_file_imports_no_reader_of_pages(saved, site, tmp_path):
    tag_file = saved((site("cpp-1.18.0-plain") / "geo.tag").read_bytes(), "alone/geo.tag")
    script = "import sys, inv_builder; inv_builder.build(*sys.argv[1:]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script, tag_file, tmp_path / "objects.inv"], text=True)
    assert "tag_file" in modules
    assert not re.findall(r"inv_builder\S*\.(?:pages|site|crawl|ledger|page_reader)\b", modules)

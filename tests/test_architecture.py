"""The rules that keep the packages apart."""

import ast
import re
from pathlib import Path

import pytest

from inv_builder.core.model import Kind, Project, Symbol
from inv_builder.generators import GENERATORS
from inv_builder.generators.protocol import Generator

ROOT = Path(__file__).parents[1]
MODULES = sorted(path for package in ("inv_builder", "sphinx_ext") for path in ROOT.glob(f"{package}/**/*.py"))
DRIVERS = {"api", "cache", "check", "consult", "convert", "gaps", "locate"}

# A module may import from its own part, and from any part on a later line.
LAYERS = [
    {"__main__"},
    {"cli", "sphinx_ext"},
    {"__init__"},
    {"drivers", "adopt"},
    {"lookup"},
    {"generators", "inventory"},
    {"sources", "spelling"},
    {"core", "version"},
]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def part_of(name):
    """None for a module that is not ours."""
    package, _, rest = name.partition(".")
    part = rest.partition(".")[0]
    if package != "inv_builder":
        return package if package == "sphinx_ext" else None
    if part in DRIVERS:
        return "drivers"
    return "__init__" if part == "__version__" else part


def name_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts)


def level_of(part):
    (level,) = (level for level, parts in enumerate(LAYERS) if part in parts)
    return level


@pytest.mark.parametrize("path", MODULES, ids=name_of)
def test_imports_run_downward(path):
    own = part_of(name_of(path))
    others = {part_of(name) for name in imports(path)} - {None, own}
    assert [part for part in others if level_of(part) <= level_of(own)] == []


def importers(prefix):
    return {name_of(path) for path in MODULES if any(f"{name}.".startswith(f"{prefix}.") for name in imports(path))}


def test_only_the_extension_imports_sphinx():
    assert {name.partition(".")[0] for name in importers("sphinx")} == {"sphinx_ext"}
    assert {name.rpartition(".")[0] for name in importers("docutils")} == {
        "sphinx_ext._inv_builder",
        "inv_builder.adopt",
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
    def is_root(cls, folder, thorough):
        return folder.read("toy.txt") is not None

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

"""What is promised to stay, and the rules that keep the rest apart."""

import ast
import inspect
from pathlib import Path

import pytest

import inv_builder
import sphinx_ext
from inv_builder import cli


def test_the_python_api():
    assert inv_builder.__all__ == ["InvBuilderError", "Summary", "__version__", "build"]
    assert sphinx_ext.__all__ == ["setup"]
    assert inv_builder.Summary._fields == ("project", "version", "rows", "indexes", "notes", "warnings")
    assert " ".join(inspect.signature(inv_builder.build).parameters) == (
        "sources output project project_version language python inherited typedoc_version router verify strict"
    )


def test_the_command_line():
    flags = {
        name: " ".join(flag for parameter in command.params for flag in parameter.opts)
        for name, command in cli.main.commands.items()
    }
    assert flags == {
        "build": "sources -o --output --project --project-version --language --python --inherited --typedoc-version"
        " --router --verify --strict -q --quiet -v --verbose",
        "search": "source query -k --kind -n --limit --myst --json -q --quiet -v --verbose",
        "check": "inventory site -q --quiet -v --verbose",
    }


def imports(folder):
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                yield from (f"{getattr(node, 'module', '')}.{alias.name}.".lstrip(".") for alias in node.names)


@pytest.mark.parametrize(
    ("package", "forbidden"),
    [
        ("inv_builder", "sphinx sphinx_ext docutils"),
        ("sphinx_ext", "inv_builder.readers inv_builder.cli inv_builder.terminal"),
        ("inv_builder/readers", "inv_builder.merge inv_builder.rows inv_builder.lookup os pathlib requests click"),
        ("inv_builder/merge", "inv_builder.readers inv_builder.sources inv_builder.rows"),
        ("inv_builder/lookup", "inv_builder.readers inv_builder.sources"),
    ],
)
def test_import_rules(package, forbidden):
    found = set(imports(Path(__file__).parents[1] / package))
    assert found
    assert not [name for name in found if name.startswith(tuple(f"{module}." for module in forbidden.split()))]

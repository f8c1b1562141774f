from types import SimpleNamespace

import pytest

from inv_builder import build, inventory
from inv_builder.adopt.plan import Survey
from inv_builder.adopt.project.selection import projects_at
from inv_builder.adopt.site import SiteRoots

URL = "https://geo.example/api/"
CIRCLE = f"{URL}classgeo_1_1Circle.html"


@pytest.fixture(scope="session")
def geo(site, tmp_path_factory):
    file = tmp_path_factory.mktemp("geo") / "geo.inv"
    build(site("cpp-1.9.4-plain") / "html", file)
    return SimpleNamespace(file=file, rows=inventory.load(file.read_bytes(), "").inventory.rows)


@pytest.fixture
def configure(saved):
    def configure(more="", extensions=("myst_parser",)):
        return saved(f"extensions = {list(extensions)}\n{more}", "docs/conf.py")

    configure()
    return configure


@pytest.fixture
def adopted(geo, saved, configure):
    """What becomes of a document, in which CIRCLE stands for that class's URL."""

    def adopted(text, suffix="rst", root=URL, name="page", repairs=False):
        path = saved(text.replace("CIRCLE", CIRCLE), f"docs/{name}.{suffix}")
        (file,) = Survey(projects_at([path]), SiteRoots([root])).plan(geo.rows, None, "geo", repairs).files
        obstacles = [left.obstacle for left in file.left]
        return SimpleNamespace(text=file.text.replace(CIRCLE, "CIRCLE"), obstacles=obstacles, left=file.left, file=file)

    return adopted


@pytest.fixture
def adopt(command, geo):
    return lambda *arguments, **options: command("adopt", geo.file, "--url", URL, *arguments, **options)

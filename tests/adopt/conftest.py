from types import SimpleNamespace

import pytest

from inv_builder import build, inventory
from inv_builder.adopt.plan import plan

URL = "https://geo.example/api/"
CIRCLE = f"{URL}classgeo_1_1Circle.html"


@pytest.fixture(scope="session")
def geo(site, tmp_path_factory):
    file = tmp_path_factory.mktemp("geo") / "geo.inv"
    build(site("cpp-1.9.4-plain") / "html", file)
    return SimpleNamespace(file=file, rows=inventory.load(file.read_bytes(), "").inventory.rows)


@pytest.fixture
def adopted(geo, saved):
    """What becomes of a document, in which CIRCLE stands for that class's URL."""

    def adopted(text, suffix="rst"):
        path = saved(text.replace("CIRCLE", CIRCLE), f"docs/page.{suffix}")
        (file,) = plan([path], geo.rows, [URL], "geo").files
        obstacles = [left.obstacle for left in file.left]
        return SimpleNamespace(text=file.text.replace(CIRCLE, "CIRCLE"), obstacles=obstacles, left=file.left)

    return adopted

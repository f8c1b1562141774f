import pytest

from inv_builder import inventory
from inv_builder.lookup.finder import Finder
from inv_builder.lookup.index import Index
from tests.tools.handmade import foreign_inventory


@pytest.fixture
def finder():
    """A finder over rows written as "name type address", with a private row's list after them."""

    def finder(*rows, namespaces=()):
        lines = []
        for row in rows:
            name, type_, address, display, *_ = (*row.split(), "-")
            lines.append(f"{name} {type_} 1 {address} {display}")
        return Finder(Index(inventory.load(foreign_inventory(*lines), "").inventory.rows), namespaces)

    return finder

"""An entry's inventory in the shape that intersphinx and MyST expect, for those who link without asking us."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any

from inv_builder import inventory
from inv_builder.cache_file import Stage
from inv_builder.inventory.outline import seen_part
from sphinx_ext._inv_builder import internals

_Items = Mapping[str, Any]  # by name, in a shape that depends on the version of Sphinx


class StockItems:
    """The rows of one stage, as Sphinx loads them. That is slow, so it happens only once they are needed."""

    def __init__(self, stage: Stage, name: str, base: str) -> None:
        self._stage = stage
        self._name = name
        self._base = base

    @cached_property
    def by_type(self) -> Mapping[str, _Items]:
        """The items of each type. Of an outline, those are only the rows that were seen on their pages."""
        data = self._stage.data
        if self._stage.outline:
            whole = inventory.load(data, self._name).inventory
            data = inventory.dump(seen_part(whole, self._stage.outline))
        return internals.load_as_intersphinx(data, self._base)

    def of_type(self, type_: str) -> _Items:
        """Return the items of one type, which may be none, without loading them yet."""
        return _LateItems(lambda: self.by_type.get(type_, {}))


class _LateItems(Mapping[str, Any]):
    def __init__(self, load: Callable[[], _Items]) -> None:
        self._load = load

    def __contains__(self, name: object) -> bool:
        """Tell whether a name is here. Intersphinx takes an unknown ``geo::Circel`` for ``:Circel`` in ``geo``."""
        is_rest_of_cpp_name = str(name).startswith(":")
        return not is_rest_of_cpp_name and name in self._load()

    def __getitem__(self, name: str) -> Any:
        return self._load()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._load())

    def __len__(self) -> int:
        return len(self._load())

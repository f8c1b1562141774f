"""The Python names that OpenCV's pages state, where the bindings rename a function: ``sumElems`` for ``sum``."""

from collections.abc import Iterable, Iterator

from inv_builder.core.model import FUNCTIONS, Kind, Symbol, of_kind
from inv_builder.generators.doxygen.detail_blocks import Block
from inv_builder.sources import html

MARK = "python_language"

_NAME_CELLS = html.Elements(f".//table[@class='{MARK}']//tr/td[2]")


def stated_in(blocks: list[Block], page: str) -> Iterator[tuple[str, str]]:
    """Each address with the last part of a name, from a cell such as ``cv.Dictionary.create_from(``."""
    for block in blocks:
        for cell in _NAME_CELLS(block.element):
            yield f"{page}#{block.anchor}", html.text_of(cell).removesuffix("(").rpartition(".")[2]


def symbols(stated: Iterable[tuple[str, str]], declarations: list[Symbol]) -> Iterator[Symbol]:
    functions = {function.address: function for function in reversed(of_kind(declarations, *FUNCTIONS))}
    for address, name in stated:
        if address not in functions or not name.isidentifier():
            continue
        *scope, cpp_name = functions[address].path
        is_joined_to_class = bool(scope) and name.startswith(f"{scope[-1]}_")  # the lookup knows ORB_create
        if not is_joined_to_class and not name.endswith(cpp_name):
            yield Symbol((*scope, name), Kind.PYTHON_NAME, address)

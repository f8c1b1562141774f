"""What a class's inheritance diagram says. Only the places of its boxes are text, and not the arrows between them."""

from itertools import pairwise
from typing import NamedTuple

from inv_builder.formats import html
from inv_builder.formats.html import Element
from inv_builder.generators.doxygen.model import links

_BOXES = html.Elements("descendant::map[contains(@name, 'inherit')][1]/area[@shape = 'rect']")


class _Box(NamedTuple):
    top: int
    bottom: int
    link: str


def chain_of_bases(root: Element, page: str) -> list[str]:
    """Return the pages of a class's bases from the nearest on, if each stands alone above the one before it."""
    boxes = sorted(filter(None, map(_box_of, _BOXES(root))), reverse=True)
    own = [box for box in boxes if not box.link]
    if len(own) != 1:
        return []
    chain = [*own, *(box for box in boxes if box.top < own[0].top)]
    if any(upper.bottom > lower.top for lower, upper in pairwise(chain)):
        return []
    return list(filter(None, (links.own_address(box.link, page) for box in chain[1:])))


def _box_of(area: Element) -> _Box | None:
    numbers = area.get("coords", "").split(",")
    if len(numbers) != 4 or not all(number.isdecimal() and len(number) < 9 for number in numbers):
        return None
    return _Box(int(numbers[1]), int(numbers[3]), area.get("href", ""))

"""What a class's inheritance diagram says. Only the places of its boxes are text, and not the arrows between them."""

import re
from itertools import pairwise
from typing import NamedTuple

from inv_builder.formats import html
from inv_builder.formats.html import Element
from inv_builder.generators.doxygen.model import links

_CORNERS = re.compile(r"\d{1,8},(?P<top>\d{1,8}),\d{1,8},(?P<bottom>\d{1,8})")
_BOXES = html.Elements("descendant::map[contains(@name, 'inherit')][1]/area[@shape = 'rect']")


class _Box(NamedTuple):
    top: int
    bottom: int
    link: str


def chain_of_bases(root: Element, page: str) -> list[str]:
    """Return the pages of a class's bases from the nearest on, if each stands alone above the one before it."""
    boxes = filter(None, map(_box_of, _BOXES(root)))
    from_bottom = sorted(boxes, reverse=True)
    without_link = [box for box in from_bottom if not box.link]
    if len(without_link) != 1:
        return []
    (own,) = without_link
    above = [box for box in from_bottom if box.top < own.top]
    for lower, upper in pairwise([own, *above]):
        if upper.bottom > lower.top:
            return []
    addresses = [links.own_address(box.link, page) for box in above]
    return list(filter(None, addresses))


def _box_of(area: Element) -> _Box | None:
    corners = _CORNERS.fullmatch(area.get("coords", ""))
    if corners is None:
        return None
    return _Box(int(corners["top"]), int(corners["bottom"]), area.get("href", ""))

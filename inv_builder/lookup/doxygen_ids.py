"""Rows by the ids of Doxygen's XML, which are made of a page's name and an anchor: ``classPen_1a12``."""

import posixpath
from collections.abc import Iterable

from inv_builder.core.addresses import anchor_of, page_of
from inv_builder.core.model import Row
from inv_builder.lookup.choice import Answer, distinct


class DoxygenIds:
    """Finds the rows that Breathe's references stand for."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self._rows: dict[str, list[Row]] = {}
        for row in rows:
            self._rows.setdefault(_id_of(row.address), []).append(row)

    def find(self, id_: str) -> Answer:
        """Find an id. With CREATE_SUBDIRS it starts with folders, which follow from the rest and are ignored."""
        return Answer(distinct(self._rows.get(posixpath.basename(id_), ())))

    def owner_of(self, id_: str) -> Answer:
        """Find the thing on whose page a member's id would lie."""
        return self.find(id_.rpartition("_1")[0])


def _id_of(address: str) -> str:
    page, _ = posixpath.splitext(posixpath.basename(page_of(address)))
    if anchor := anchor_of(address):
        return f"{page}_1{anchor}"
    return page

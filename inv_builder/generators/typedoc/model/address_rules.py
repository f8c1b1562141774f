"""What stays of one of TypeDoc's addresses when the site is built anew."""

import re

from inv_builder.core.model import BlindSpot, Holds, Kind
from inv_builder.generators.address_rules import AddressRules, PageSubject
from inv_builder.generators.typedoc.model.kinds import KINDS_BY_FOLDER

_TYPES = (Kind.CLASS, Kind.TYPEDEF)
_COUNTER = re.compile(r"-\d++$")  # of a page whose name another had first
_ENDING = re.compile(r"(?:/index|/readme)?(?:\.html)?$")
_FOLDERS_OF_DECLARATIONS = {
    "classes",
    "interfaces",
    "enums",
    "enumerations",
    "functions",
    "variables",
    "types",
    "type-aliases",
}


def blind_spot_of(page: str) -> BlindSpot | None:
    """Return what a lost page may have documented. No index has the names from dependencies, or all fields."""
    *folders, file = _ENDING.sub("", page.lower()).split("/")
    if "assets" in folders[:1] or "documents" in folders[:1]:
        return None
    subject = _COUNTER.sub("", file).rpartition(".")[2]
    is_declaration = not _FOLDERS_OF_DECLARATIONS.isdisjoint(folders[-1:])
    return BlindSpot(subject, Holds.MEMBERS if is_declaration else Holds.PAGES)


class TypeDocAddresses(AddressRules):
    """Knows that a page's folder is its subject's kind, and that a number at its end only counts namesakes."""

    def subject_of(self, page: str) -> PageSubject | None:
        """Return the subject of a page in the folder of a kind."""
        folder, slash, name = page.partition("/")
        if not slash or folder not in KINDS_BY_FOLDER:
            return None
        if KINDS_BY_FOLDER[folder] in _TYPES:
            return PageSubject(_COUNTER.sub("", name), kind_of_type=folder)
        return PageSubject(_COUNTER.sub("", page))

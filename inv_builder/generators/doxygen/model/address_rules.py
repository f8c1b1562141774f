"""What stays of one of Doxygen's addresses when the site is built anew."""

import re

from inv_builder.core.model import RECORDS, BlindSpot, Holds, Kind
from inv_builder.generators.address_rules import AddressRules, PageSubject
from inv_builder.generators.doxygen.model import anchors, page_names

_SUBFOLDER = re.compile(rf"^{page_names.SUBFOLDER}/")
_NUMBERED_ANCHOR = re.compile(r"(?:autotoc_md|_[a-z]++|l)\d++")  # a heading, an item of a list, or a line of code


def blind_spot_of(page: str) -> BlindSpot | None:
    """Return what a lost page may have documented, on a site whose indexes lack names."""
    stem = page_names.stem_of(page)
    kind = page_names.kind_by_prefix(stem)
    name = page_names.unescape_name(page_names.without_prefix(stem))
    if kind in (*RECORDS, Kind.CONCEPT, Kind.NAMESPACE):
        template, _, _ = name.partition("<")
        holds = Holds.FUNCTIONS if kind is Kind.NAMESPACE else Holds.MEMBERS
        return BlindSpot(template.rpartition("::")[2].lower(), holds)
    if kind is Kind.GROUP or page_names.is_file_name(name) or page_names.is_short_name(stem):
        return BlindSpot("", Holds.FUNCTIONS)
    return None


class DoxygenAddresses(AddressRules):
    """Sees through CREATE_SUBDIRS and CASE_SENSE_NAMES, and knows the pages of SHORT_NAMES."""

    def subject_of(self, page: str) -> PageSubject | None:
        """Return the subject of a page at the site's root, or in one of its numbered subfolders."""
        stem = _SUBFOLDER.sub("", page)
        if "/" in stem:
            return None
        if page_names.kind_by_prefix(stem) not in RECORDS:
            return PageSubject(page_names.unescape_name(stem))
        escaped = page_names.without_prefix(stem)
        return PageSubject(page_names.unescape_name(escaped), kind_of_type=stem.removesuffix(escaped))

    def is_numbered_page(self, page: str) -> bool:
        """Tell whether a page, or the file whose code it shows, has only a number for a name."""
        return page_names.is_short_name(page_names.stem_of(page).removesuffix("_source"))

    def is_numbered_anchor(self, anchor: str) -> bool:
        """Tell whether an anchor only counts the headings, items or lines before it."""
        return bool(_NUMBERED_ANCHOR.fullmatch(anchor))

    def is_members_anchor(self, anchor: str) -> bool:
        """Tell whether an anchor ends in the hash of a declaration."""
        return anchors.is_member(anchor)

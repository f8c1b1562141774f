"""What a generator knows about its own addresses. ``adopt`` asks this to mend a dead link."""

from typing import NamedTuple


class PageSubject(NamedTuple):
    """What a page's name says about the thing that it documents, in any version and with any setting."""

    name: str
    kind_of_type: str = ""  # such as "class". A type may change its kind and stay the same thing to a reader.


class AddressRules:
    """The answers of a generator whose addresses give nothing away. The others have a subclass."""

    def subject_of(self, page: str) -> PageSubject | None:
        """Return the subject of a page that comes without its extension, or None if the page is not of this form."""
        return None

    def is_numbered_page(self, page: str) -> bool:
        """Tell whether each build numbers this page anew, so that its name does not say what it documented."""
        return False

    def is_numbered_anchor(self, anchor: str) -> bool:
        """Tell whether each build numbers this anchor anew."""
        return False

    def is_members_anchor(self, anchor: str) -> bool:
        """Tell whether an anchor was made from the declaration of a member."""
        return False

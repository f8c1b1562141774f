"""What the anchor of a member gives away.

It ends in a hash of the declaration, after ``a``, or after ``ga`` on a group's page. An enumerator's anchor is its
enum's, and then a hash of its own. Where a file's page repeats a namespace's member, ``file_`` may come first.
"""

import hashlib
import re

from inv_builder.core.model import Kind

HASH_LENGTH = 32

_MEMBER = re.compile(r"(?:file_)?g{0,2}a?(?P<hash>[0-9a-f]{32})(?P<value>a?[0-9a-f]{32})?")


def is_member(anchor: str) -> bool:
    """Tell whether an anchor is that of a member."""
    return len(anchor) >= HASH_LENGTH and _MEMBER.fullmatch(anchor) is not None


def is_grouped(anchor: str) -> bool:
    """Tell whether an anchor is that of a member on a group's page."""
    return anchor.startswith("g")


def hash_of(address: str) -> str:
    """Return the hash in a member's address. A declaration has the same one on every page that documents it."""
    return address[-HASH_LENGTH:]


def is_hash_of(text: str, address: str) -> bool:
    """Tell whether the address ends in the hash of this text."""
    digest = hashlib.md5(text.encode(errors="replace"), usedforsecurity=False)
    return address.endswith(digest.hexdigest())


def enum_hash(anchor: str) -> str | None:
    """Return the hash of an enumerator's enum, or None for any other anchor."""
    if len(anchor) < 2 * HASH_LENGTH:
        return None
    member = _MEMBER.fullmatch(anchor)
    if member and member["value"]:
        return member["hash"]
    return None


def enumerator_kind(name: str, anchor: str) -> Kind | None:
    """Return the kind of an enumerator, or None if the anchor is not that of one.

    The anchor of an ``enum class`` value ends in the hash of its bare name, and no other does.
    """
    if enum_hash(anchor) is None:
        return None
    if is_hash_of(name, anchor):
        return Kind.SCOPED_ENUMERATOR
    return Kind.ENUMERATOR

"""Putting enumerators under their enums. Most indexes list one beside its enum, and only its anchor tells which."""

from msgspec.structs import replace

from inv_builder.core.addresses import anchor_of, page_of
from inv_builder.core.model import ENUMERATORS, Kind, NamePath, of_kind
from inv_builder.generators.doxygen.model.anchors import HASH_LENGTH, hash_of, is_grouped
from inv_builder.generators.doxygen.model.mentions import Mention

_Enums = dict[tuple[NamePath | str, str], Mention]  # by a scope or a page, and their hash


def under_their_enums(mentions: list[Mention]) -> list[Mention]:
    """Put each enumerator under its enum, and a plain enum's values in the enclosing scope as well."""
    enums = _enums(mentions)
    placed = []
    aliases = []
    for mention in mentions:
        if mention.kind in ENUMERATORS and (enum := _enum_of(mention, enums)):
            address = _true_address(mention, enum)
            mention = replace(mention, path=(*enum.path, mention.name), address=address)
            if mention.kind is Kind.ENUMERATOR:
                aliases.append(replace(mention, path=(*enum.scope, mention.name)))
        placed.append(mention)
    return placed + aliases


def _enums(mentions: list[Mention]) -> _Enums:
    enums: _Enums = {}
    for enum in of_kind(mentions, Kind.ENUM):
        if anchor := anchor_of(enum.address):
            for place in (enum.scope, enum.path, page_of(enum.address)):
                enums.setdefault((place, hash_of(anchor)), enum)
    return enums


def _enum_of(value: Mention, enums: _Enums) -> Mention | None:
    """Return the enum whose anchor the value's starts with."""
    page, _, anchor = value.address.partition("#")
    starts = (anchor[: -HASH_LENGTH - 1], anchor[:-HASH_LENGTH], anchor)
    for place in (value.scope, page):
        for start in starts:
            if enum := enums.get((place, hash_of(start))):
                return enum
    return None


def _true_address(value: Mention, enum: Mention) -> str:
    """Return a value's real address. Those of a grouped enum are on the group's page, whatever the index says."""
    enum_anchor = anchor_of(enum.address)
    anchor = anchor_of(value.address)
    if is_grouped(enum_anchor) and anchor.startswith(enum_anchor):
        return f"{page_of(enum.address)}#{anchor}"
    return value.address


def is_movable(mention: Mention) -> bool:
    """Tell whether ``under_their_enums`` may correct this mention's address."""
    return mention.kind in ENUMERATORS and is_grouped(anchor_of(mention.address))

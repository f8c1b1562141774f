"""Settling each class's bases, from what a tag file, the hierarchy and its own page say.

A tag file may lack the template arguments of a base, and lacks a base that is a parameter. The hierarchy has both, but
also shows the bases of single instances. A page names all bases whose members it shows, direct or not.
"""

from collections.abc import Mapping
from itertools import pairwise

from msgspec.structs import replace

from inv_builder.core.model import RECORDS, NamePath
from inv_builder.generators.doxygen.model.mentions import Mention
from inv_builder.generators.doxygen.naming.scopes import bases_of
from inv_builder.spelling.inheritance import ancestors, resolve_base
from inv_builder.spelling.names import primary_template, split_name, without_arguments


def with_settled_bases(mentions: list[Mention], from_lists: Mapping[str, Mention]) -> list[Mention]:
    """Return the mentions with each class's bases. ``from_lists`` has what the indexes but the tag file say."""
    settled = list(mentions)
    positions = [position for position, mention in enumerate(mentions) if mention.kind in RECORDS]
    for position in positions:
        record = settled[position]
        settled[position] = _with_direct_bases(record, from_lists.get(record.address, record))
    records = [settled[position] for position in positions]
    if not any(record.further_bases or record.lineage for record in records):  # which only pages give
        return settled
    bases = bases_of(records)
    classes = {record.path for record in records}
    for position, record in zip(positions, records, strict=True):
        if record.further_bases or record.lineage:
            settled[position] = _without_known_ancestors(record, bases, classes)
    return settled


def _with_direct_bases(record: Mention, listed: Mention) -> Mention:
    """Give a class its bases from both the tag file and the hierarchy, which is ``listed``, or else from its page."""
    in_hierarchy = list(listed.bases)
    for instance, base in listed.instance_bases:
        if _is_template_itself(instance, record):
            in_hierarchy.append(base)
    if not record.bases and not in_hierarchy:
        return replace(record, bases=record.further_bases, further_bases=())

    bases = []
    for base in record.bases:
        bases += _with_arguments(base, in_hierarchy)
    stated = set(map(_last_name, bases))
    bases += [base for base in in_hierarchy if _last_name(base) not in stated]
    distinct = list(dict.fromkeys(bases))
    return replace(record, bases=tuple(_without_copies(distinct, record.further_bases)))


def _with_arguments(base: str, in_hierarchy: list[str]) -> list[str]:
    """Return a base with the template arguments that the hierarchy shows, if it lacks its own."""
    if "<" in base:
        return [base]
    instances = [other for other in in_hierarchy if "<" in other and _last_name(other) == _last_name(base)]
    return instances or [base]


def _without_copies(bases: list[str], on_page: tuple[str, ...]) -> list[str]:
    """Of several bases with one name, keep those that the page names. The others are using-declarations of them."""
    if len(bases) == 1:
        return bases
    named = {primary_template(split_name(base)) for base in on_page}
    confirmed = [base for base in bases if primary_template(split_name(base)) in named]
    names = set(map(_last_name, confirmed))
    return [base for base in bases if base in confirmed or _last_name(base) not in names]


def _last_name(base: str) -> str:
    return without_arguments(split_name(base, dots=True)[-1])


def _is_template_itself(instance: str, template: Mention) -> bool:
    """Tell whether the hierarchy shows a template with its own parameters. If they are unknown, it may."""
    _, bracket, arguments = split_name(instance)[-1].partition("<")
    if not bracket or not template.header:
        return True
    parameters = [parameter.partition("=")[0] for parameter in template.header]
    shown = arguments.removesuffix(">").split(",")
    if len(shown) != len(parameters):
        return False
    pairs = zip(parameters, shown, strict=True)
    return all(parameter in ("", argument) for parameter, argument in pairs)


def _without_known_ancestors(
    record: Mention, bases: Mapping[NamePath, list[NamePath]], classes: set[NamePath]
) -> Mention:
    """Keep only what a page adds to the bases that the classes state themselves."""
    known = set(map(primary_template, ancestors(record.path, bases)))
    further = []
    for base in record.further_bases:
        full_name = resolve_base(split_name(base, dots=True), record.path, classes)
        if primary_template(full_name) not in known:
            further.append(base)
    lineage = record.lineage
    if all(farther in ancestors(nearer, bases) for nearer, farther in pairwise(lineage)):
        lineage = ()
    return replace(record, further_bases=tuple(further), lineage=lineage)

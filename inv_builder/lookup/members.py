"""What a class, a namespace, a module, a group or a file holds."""

from inv_builder.core.model import Row
from inv_builder.inventory import private
from inv_builder.lookup import labels
from inv_builder.lookup.choice import distinct
from inv_builder.lookup.index import Index
from inv_builder.lookup.names.query import last_component, path_of
from inv_builder.lookup.names.roles import ANY, FAMILIES
from inv_builder.lookup.names.scopes import Scopes
from inv_builder.spelling.names import INSTANCE, without_arguments, without_parameters


def members_of(holder: Row, index: Index) -> list[Row]:
    """Return a thing's own members, each name once and by the alphabet."""
    if holder.domain not in FAMILIES:
        return sorted(_listed_by(holder, index), key=_own_name)
    members = []
    for scopes, query in index.readings(holder.name, [FAMILIES[holder.domain]]):
        if holder in scopes.rows.get(query.path, ()):
            scopes.tried_names.add((*query.path, ""))  # only its page has them all
            members += _declared_in(scopes, holder)
    return sorted(members, key=_own_name)


def _own_name(row: Row) -> tuple[str, str]:
    return last_component(row.name).lower(), row.name


def _listed_by(label: Row, index: Index) -> list[Row]:
    names = dict.fromkeys(map(without_parameters, index.facts.told(private.MEMBERS).get(label.name, ())))
    answers = [labels.find_listed(index, f"{label.name}::{name}", ANY) for name in names]
    return [answer.row for answer in answers if answer.row]


def _declared_in(scopes: Scopes, holder: Row) -> list[Row]:
    """Return the members of a scope. A typedef or a re-export has those of the thing that it stands for."""
    path = path_of(holder.name, scopes.family)
    named_alike = scopes.by_last[without_arguments(path[-1])]
    namesakes = [other for other in named_alike if holder.address in scopes.addresses_of([other])]
    targets = scopes.parents.get(path, []) if not scopes.is_class(path) else []
    for scope in (path, *namesakes, *targets):
        paths = scopes.children.get(scope, []) + scopes.children.get((*scope, INSTANCE), [])
        rows = [row for each in paths if each[-1] != "operator" for row in distinct(scopes.rows_of(each))]
        if rows:
            return rows
    return []

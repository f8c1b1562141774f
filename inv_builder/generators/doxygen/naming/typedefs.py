"""The class or enum that each typedef stands for, and the namespace that each namespace alias does."""

from collections.abc import Mapping
from itertools import chain

from inv_builder.core.model import RECORDS, Kind, NamePath, of_kind
from inv_builder.generators.doxygen.model.mentions import Mention
from inv_builder.spelling.inheritance import ancestors
from inv_builder.spelling.names import plain_type, with_outer_scopes, without_arguments, without_own_arguments

_Edges = Mapping[NamePath, list[NamePath]]


def targets(mentions: list[Mention], bases: _Edges) -> dict[NamePath, NamePath]:
    """Return the full name of each typedef's target, which may be a typedef in its turn."""
    namespace_aliases = [variable for variable in of_kind(mentions, Kind.VARIABLE) if variable.target]
    named = of_kind(mentions, *RECORDS, Kind.ENUM, Kind.TYPEDEF, Kind.NAMESPACE)
    types = _Types(named + namespace_aliases)
    found = types.resolve(bases)
    # A target may be written through another typedef, as in Base::value_type.
    through_typedefs = {path: [target] for path, target in found.items()}
    return types.resolve({**through_typedefs, **bases})


class _Types:
    def __init__(self, types: list[Mention]) -> None:
        self._known: set[NamePath] = set()
        for type_ in types:
            self._known.update(with_outer_scopes(type_.path))
        templates = [record for record in of_kind(types, *RECORDS) if record.template]
        self._parameters = {template.path: template.template for template in templates}
        typedefs: dict[NamePath, Mention] = {}
        for typedef in of_kind(types, Kind.TYPEDEF, Kind.VARIABLE):
            typedefs.setdefault(typedef.path, typedef)
        self._written: dict[NamePath, NamePath] = {}  # the target of each typedef that has a definite one
        for path, typedef in typedefs.items():
            written = plain_type(typedef.target)
            if written and not self._is_dependent(written, typedef):
                self._written[path] = written

    def resolve(self, edges: _Edges) -> dict[NamePath, NamePath]:
        lookup = _TargetFinder(self._known, edges)
        found = {}
        for path, written in self._written.items():
            target = lookup.target(written, path)
            if target and target != path:
                found[path] = target
        return found

    def _is_dependent(self, written: NamePath, typedef: Mention) -> bool:
        """Tell whether a target depends on a template's arguments, so that it is not one definite type."""
        if any("<" in scope for scope in written[:-1]):
            return True
        parameters = set(typedef.template)
        for depth in range(1, len(typedef.path)):
            parameters.update(self._parameters.get(typedef.path[:depth], ()))
        if "" in parameters and "<" not in written[0] and len(written) == 1:
            return True  # old tag files do not name a template's type parameters
        return without_arguments(written[0]) in parameters


class _TargetFinder:
    """Finds a name as C++ does. ``edges`` lead from each scope to its bases, or to a typedef's target."""

    def __init__(self, known: set[NamePath], edges: _Edges) -> None:
        self._known = known
        self._edges = edges
        parents = set(chain.from_iterable(edges.values()))
        self._inherited_names = {path[-1] for path in known if path[:-1] in parents}

    def target(self, written: NamePath, typedef: NamePath) -> NamePath | None:
        start = typedef[:-1]
        if not written[0]:  # ::name
            start, written = (), written[1:]
        for depth in range(len(start), -1, -1):
            first = self._member(start[:depth], written[0])
            if first and first != typedef:
                return self._descend(first, written[1:])
        return _foreign(written)

    def _descend(self, scope: NamePath, names: NamePath) -> NamePath | None:
        for position, name in enumerate(names):
            member = self._member(scope, name)
            if member is None:
                return _foreign(scope + names[position:])
            scope = member
        return scope

    def _member(self, scope: NamePath, name: str) -> NamePath | None:
        spellings = (name, without_arguments(name))
        parents = () if self._inherited_names.isdisjoint(spellings) else ancestors(scope, self._edges)
        for owner in chain([scope], parents):
            for spelling in spellings:
                if (*owner, spelling) in self._known:
                    return (*owner, spelling)
        return None


def _foreign(written: NamePath) -> NamePath | None:
    """Return a target that another site may document, or None for a name without a scope, which could be anything."""
    if len(written) == 1:
        return None
    return without_own_arguments(written)

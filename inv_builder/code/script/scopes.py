"""What TypeScript or JavaScript code declares. A declaration counts in its whole scope, also before its place."""

from dataclasses import dataclass, field

from inv_builder.code.program import UNREAD, Ref


@dataclass(eq=False)
class Binding:
    """A declared name, or a field of one of the code's own classes."""

    ref: Ref  # reserved until all that the block assigns to it is known
    declared: Ref | None = None  # a value of the type that its declaration states
    values: list[Ref] = field(default_factory=list)
    is_imported: bool = False  # then each use of it links, as its one value would


@dataclass(eq=False)
class OwnMembers:
    """The members of a class, an interface or an object that is being read."""

    ref: Ref
    base: Ref = UNREAD
    declared: dict[str, Binding] = field(default_factory=dict)
    assigned: dict[str, Binding] = field(default_factory=dict)  # by ``this.name = ...``


@dataclass(eq=False)
class ScriptScope:
    """A block or a function."""

    parent: "ScriptScope | None" = None
    owner: OwnMembers | None = None  # what ``this`` is
    is_function: bool = False
    locals: dict[str, Binding] = field(default_factory=dict)
    results: list[Ref] = field(default_factory=list)  # what a function returns

    def inner(self, is_function: bool = False) -> "ScriptScope":
        """Return a new scope inside this one."""
        return ScriptScope(self, self.owner, is_function)

    def find(self, word: str) -> Binding | None:
        """Return the declaration that a word means."""
        scope: ScriptScope | None = self
        while scope and word not in scope.locals:
            scope = scope.parent
        return scope.locals[word] if scope else None

    def function_around(self) -> "ScriptScope":
        """Return the scope that a ``var`` belongs to."""
        scope = self
        while not scope.is_function and scope.parent:
            scope = scope.parent
        return scope

"""What C or C++ code has declared, up to the place that its reader has come to."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from inv_builder.code.program import UNREAD, Ref, Refs
from inv_builder.core.model import NamePath

_MOST_OPENED = 32  # namespaces. Where more are open, a name must be qualified from the top.


class LocalKind(Enum):
    """What a declaration in the code declares."""

    VALUE = auto()
    TYPE = auto()  # or a macro or a template's parameter, which may stand for one
    NAMESPACE = auto()
    BROUGHT_IN = auto()  # by a using-declaration or a namespace alias
    DOUBTFUL = auto()  # a word that the parser could not place, and that may be a declaration


class Local(NamedTuple):
    """One declaration in the code."""

    kind: LocalKind
    ref: Ref = UNREAD
    members: "dict[str, Local] | None" = None  # of a class or a namespace


Locals = dict[str, Local]


@dataclass(eq=False)
class CodeScope:
    """A block, a function, a class or a namespace in the code."""

    parent: "CodeScope | None" = None
    opened: tuple[NamePath, ...] | None = ()  # the namespaces that are open here, as written; None if they are too many
    classes: Refs = ()  # whose inherited members need no qualifier here
    this: Ref = UNREAD  # the class that it lies in
    namespace: NamePath = ()  # that it lies in
    locals: Locals = field(default_factory=dict)
    used: tuple[Locals, ...] = ()  # the members of the code's own namespaces and classes that it has opened

    def inner(self) -> "CodeScope":
        """Return a new scope inside this one."""
        return CodeScope(self, self.opened, self.classes, self.this, self.namespace)

    def open(self, namespace: NamePath, own_members: Locals | None = None) -> None:
        """Let a namespace's names stand without a qualifier. The code may have declared some of them itself."""
        if self.opened is None or namespace in self.opened:
            return
        self.opened = (*self.opened, namespace) if len(self.opened) < _MOST_OPENED else None
        if own_members is not None:
            self.used += (own_members,)

    def find(self, word: str, is_scope: bool = False) -> Local | None:
        """Return the declaration that a word means. A variable cannot qualify a name, and so hides no scope."""
        scope: CodeScope | None = self
        while scope:
            local = scope.locals.get(word)
            for members in scope.used:
                local = local or members.get(word)
            if local and not (is_scope and local.kind in (LocalKind.VALUE, LocalKind.DOUBTFUL)):
                return local
            scope = scope.parent
        return None

    def take_over(self, block: "CodeScope") -> None:
        """Make what a block has declared at its top level hold in this scope, which is that of the page."""
        for word, local in block.locals.items():
            if local.kind is not LocalKind.DOUBTFUL or word in self.locals:
                self.locals[word] = local
        for namespace in block.opened or ():
            self.open(namespace)
        known = set(map(id, self.used))
        self.used += tuple(members for members in block.used if id(members) not in known)[: _MOST_OPENED - len(known)]

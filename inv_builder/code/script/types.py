"""The types of TypeScript, as terms.

One of a site has the address of its page as its head, and its full name as its path. One that no site documents has its
name, as ``Promise`` and a type parameter do. The others have the heads below.
"""

from collections.abc import Iterable, Mapping

from inv_builder.lookup.names.terms import UNKNOWN, Term

UNION = "|"
INTERSECTION = "&"
TUPLE = "[,]"
OBJECT = "{}"  # each part has a field's name as its head, and that field's type as its one part
CALL = "()"  # in the place of a field's name, as is INDEX
INDEX = "[]"
FUNCTION = "=>"  # its parts are the result and the parameters. ``outer`` has each type parameter with its BOUNDS.
BOUNDS = "extends"  # a constraint and a default
OPTIONAL = "= ..."  # around a parameter's type, as is REST
REST = "..."
THIS = "this"
NOTHING = "undefined"  # and null and never
DECLARED = "typeof"  # a value that a site documents. Its parts are its name, and the type that its page states.
PACKAGE = "import"  # its path holds the package's name

_LIST = """<T> = {
    [index: number]: T;
    at(): T;
    pop(): T;
    shift(): T;
    values(): Iterable<T>;
    entries(): Iterable<[number, T]>;
    concat(): T[];
    reverse(): T[];
    slice(): T[];
    splice(): T[];
    sort(f: (a: T, b: T) => number): T[];
    forEach(f: (item: T) => void): void;
    some(f: (item: T) => void): void;
    every(f: (item: T) => void): void;
    findIndex(f: (item: T) => void): void;
    find(f: (item: T) => void): T;
    findLast(f: (item: T) => void): T;
    filter(f: (item: T) => void): T[];
    map<U>(f: (item: T) => U): U[];
    reduce(f: (sum: any, item: T) => any): any
}"""
_SET = "<T> = {[index: number]: T; values(): Iterable<T>; forEach(f: (item: T) => void): void}"
_MAP = """<K, V> = {
    [index: number]: [K, V];
    get(): V;
    keys(): Iterable<K>;
    values(): Iterable<V>;
    entries(): Iterable<[K, V]>;
    forEach(f: (value: V, key: K) => void): void
}"""
_PROMISE = "<T> = {then<U>(f: (value: T) => U): Promise<U>; finally(): Promise<T>}"
_ITERABLES = "ArrayLike AsyncGenerator AsyncIterable AsyncIterableIterator Generator Iterable IterableIterator"

# What the language's own types hand on of their arguments. A loop gets what a subscript does.
BUILT_IN = {
    **dict.fromkeys(["Array", "ReadonlyArray"], _LIST),
    **dict.fromkeys(["Set", "ReadonlySet"], _SET),
    **dict.fromkeys(["Map", "ReadonlyMap", "WeakMap"], _MAP),
    **dict.fromkeys(["Promise", "PromiseLike"], _PROMISE),
    **dict.fromkeys(_ITERABLES.split(), "<T> = {[index: number]: T}"),
    **dict.fromkeys(["NonNullable", "Partial", "Readonly", "Required"], "<T> = T"),
    "Record": "<K, V> = {[key: string]: V}",
}


def union(choices: Iterable[Term]) -> Term:
    """Return the type of one of several values. Null and undefined have no members, and so do not count."""
    distinct: dict[Term, None] = {}
    for choice in choices:
        if choice == UNKNOWN:
            return UNKNOWN
        if choice.head != NOTHING:
            distinct |= dict.fromkeys(choice.parts if choice.head == UNION else [choice])
    if len(distinct) > 1:
        return Term(UNION, tuple(distinct))
    return next(iter(distinct), Term(NOTHING))


def substituted(type_: Term, arguments: Mapping[str, Term]) -> Term:
    """Return a type with these arguments in the places of its parameters."""
    if not type_.parts:
        return type_ if type_.path else arguments.get(type_.head, type_)
    if type_.outer:
        own = dict(type_.outer)
        arguments = {name: argument for name, argument in arguments.items() if name not in own}
    parts = tuple(substituted(part, arguments) for part in type_.parts)
    if type_.head == UNION:
        return union(parts)
    outer = tuple((name, substituted(bounds, arguments)) for name, bounds in type_.outer)
    return type_._replace(parts=parts, outer=outer)


def arguments_for(generic: Term, given: Mapping[str, Term], uses_defaults: bool) -> dict[str, Term]:
    """Return what each of a generic's type parameters stands for. One that is not known is at least its constraint."""
    arguments = dict.fromkeys(dict(generic.outer), UNKNOWN)
    for name, bounds in generic.outer:
        constraint, default = bounds.parts
        argument = given.get(name, UNKNOWN)
        if name not in given and uses_defaults:
            argument = substituted(default, arguments)
        arguments[name] = substituted(constraint, arguments) if argument == UNKNOWN else argument
    return arguments


def infer(parameter: Term, argument: Term, names: Iterable[str], inferred: dict[str, Term]) -> None:
    """Note what the type parameters in a type stand for: ``T`` in ``Box<T>``, given a ``Box<Tray>``."""
    if parameter.head in names and not parameter.parts:
        inferred[parameter.head] = union([inferred.get(parameter.head, argument), argument])
    elif parameter.head == OPTIONAL:
        infer(parameter.parts[0], argument, names, inferred)
    elif parameter.head == argument.head and parameter.head not in (UNION, INTERSECTION, OBJECT):
        count = 1 if parameter.head == FUNCTION else None  # a callback gets its parameters from the call
        for inner, given in zip(parameter.parts[:count], argument.parts, strict=False):
            infer(inner, given, names, inferred)


def takes(function: Term, count: int) -> bool:
    """Tell whether a function can be called with so many arguments."""
    heads = [parameter.head for parameter in function.parts[1:]]
    required = [head for head in heads if head not in (OPTIONAL, REST)]
    return len(required) <= count and (count <= len(heads) or REST in heads)


def parameter_at(function: Term, position: int) -> Term:
    """Return the type that a function gives the argument at a position."""
    parameters = function.parts[1:]
    if position < len(parameters) and parameters[position].head != REST:
        parameter = parameters[position]
        return parameter.parts[0] if parameter.head == OPTIONAL else parameter
    is_in_rest = parameters and parameters[-1].head == REST and parameters[-1].parts[0].head == "Array"
    return parameters[-1].parts[0].parts[0] if is_in_rest else UNKNOWN

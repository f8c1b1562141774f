"""The normal form of a C++ parameter list: its types and qualifiers, with no names, defaults or needless spaces."""

import re
from functools import lru_cache

from inv_builder.spelling import types
from inv_builder.spelling.brackets import Group, Item, before, between_commas, nest, tokens, verbatim
from inv_builder.spelling.names import compact

_ATTRIBUTE = re.compile(r"\[\s*+\[[^\[\]]*+\]\s*+\]")  # [[maybe_unused]]
_ANNOTATION = re.compile(
    r"""
    \b (?: _ (?:In|Out|Inout|Outptr|Outref|COM|Pre|Post|Deref|Frees|Printf|Scanf|Reserved|When|Null|Notnull|Maybenull)
           (?:_\w+)? _                        # Microsoft's _In_ and _Out_writes_(n)
         | __ (?:in|out|inout|deref) (?:_\w+)?  # and their older forms
       ) \b
    (?: \s* \( (?: [^()]++ | \([^()]*+\) )* \) )?
    (?= \s+ [\w:] )                            # else it is a parameter's name
    """,
    re.VERBOSE,
)
_MAY_BE_ANNOTATED = re.compile(r"_(?<!\w_)")  # much quicker to search for
_MODIFIER = re.compile(r"(?<=[(,])(?:in|out|ref|params) |(?<=[\w>\]])\?(?=[,)\[])")
# (const Mat &image, Ptr<T> p) const: no comma stands inside a parameter.
_FLAT_LIST = re.compile(r"\((?P<parameters>(?:[\w\s:*&,]++|<[\w\s:*&]*>)*)\)(?P<const>\s*const)?\s*")
_PLAIN_DEFAULT = re.compile(r"=[\w\s:.+|-]*(?:\(\))?(?=[,)]|$)")  # = 1.5, = Mat()
# The name in "Mat &image", "Size size" or "int count". After other words, such as const, it might be the type.
_PLAIN_NAME = re.compile(r"(?P<type>.*(?:[*&]|\b(?:[A-Z]\w*+|int|bool|float|double) ))(?P<name>[a-z]\w*+) *+")
_INTEGER_WORD = r"(?:unsigned|signed|short|long|int|char)\b"
_INTEGER_TYPE = re.compile(rf"\b{_INTEGER_WORD}(?: {_INTEGER_WORD})*")
_ORDER_OF_WORDS = ("unsigned", "signed", "short", "long", "int", "char")
_ARRAY_PARAMETER = re.compile(r"(?<![)\]])\[[^\[\]]*+\](?=[,)])")  # which is a pointer
_OPERATOR_WORDS = {"and": "&&", "or": "||", "not": "!", "xor": "^", "compl": "~", "bitand": "&", "bitor": "|"}
_OPERATOR_WORDS |= {"not_eq": "!=", "and_eq": "&=", "or_eq": "|=", "xor_eq": "^="}
_HIDES_EQUALS_SIGN = re.compile(r"""[=<>!]=|["'\[{]|noexcept|requires|->""")  # such signs start no default
_NO_NAMES = {"class", "typename", *types.FUNDAMENTAL}
_FIRST_IS_NUMBER = re.compile(rf"template\s*<\s*(?:{_INTEGER_WORD}|auto\b|bool\b|(?:std::)?(?:size|u?int\d+)_t\b)")
_NAME_OR_MARK = re.compile(r"[\w:]+|\S")


@lru_cache(maxsize=2**14)
def normalise(parameters: str) -> str:
    """Return ``(const char*,int)const`` for ``(char const *name, int n = 2) const noexcept``."""
    if _MAY_BE_ANNOTATED.search(parameters):
        parameters = _ANNOTATION.sub("", parameters)
    if flat := _FLAT_LIST.fullmatch(_PLAIN_DEFAULT.sub("", parameters)):
        return _normalise_flat(flat)
    items = nest(_ATTRIBUTE.sub(" ", parameters))
    if not items or isinstance(items[0], str) or items[0].opener != "(":
        return compact(parameters)
    trailer = items[1:]
    for end in ("->", "=", "requires"):
        trailer = before(end, trailer)
    qualifiers = [word for word in (*types.QUALIFIERS, "&", "&&") if word in trailer]
    return compact(" ".join([types.spell_list(items[0]), *qualifiers]))


def _normalise_flat(flat: re.Match[str]) -> str:
    """Normalise a list without nested commas. Most lists are such, and each parameter is then worked out only once."""
    spelled = list(map(_spell_named_parameter, flat["parameters"].split(",")))
    if flat["const"]:
        return types.bracketed(spelled) + "const"
    return types.bracketed(spelled)


@lru_cache(maxsize=2**14)
def _spell_named_parameter(parameter: str) -> str:
    """Spell a parameter's type. Those that differ only in their names are worked out once."""
    parts = _PLAIN_NAME.fullmatch(parameter)
    if parts and parts["name"] not in types.KEYWORDS:
        parameter = parts["type"].lstrip() + "name"
    return _spell_parameter(parameter)


@lru_cache(maxsize=2**14)
def _spell_parameter(parameter: str) -> str:
    return compact(types.spell_parameter(nest(parameter)))


def count_defaults(parameters: str) -> int:
    """Count the parameters of a declared list that have a default, and so may be left out."""
    if "=" not in parameters or not _HIDES_EQUALS_SIGN.search(parameters):  # then each sign starts a default
        return parameters.count("=", 0, parameters.rfind(")"))
    return sum("=" in parameter for parameter in _parameters_in(parameters))


def split_types(normal: str) -> list[str]:
    """Return the type of each parameter in a normal list."""
    return [compact(verbatim(parameter)) for parameter in _parameters_in(normal)]


def _parameters_in(bracketed: str) -> list[list[Item]]:
    items = nest(bracketed)
    if not items or not isinstance(items[0], Group) or not items[0].items:
        return []
    return between_commas(items[0])


@lru_cache(maxsize=2**14)
def normal_type(written: str) -> str:
    """Return the normal form of one type: ``const char*`` for ``char const *``."""
    return compact(types.spell_argument(nest(written)))


def template_header(written: str) -> tuple[str, ...]:
    """Return a template's parameters without their kinds: ``T``, ``N=3`` and ``Rest...``.

    ``written`` is what stands between the angle brackets. A parameter without a name gives an empty text.
    """
    return tuple(map(_template_parameter, _parameters_in(f"({written})")))


def starts_with_value(header: str) -> bool:
    """Tell whether a template's first parameter is a number, as in ``template<int I>``, and not a type."""
    return bool(_FIRST_IS_NUMBER.match(header))


def _template_parameter(parameter: list[Item]) -> str:
    declared = before("=", parameter)
    last = declared[-1] if len(declared) > 1 else ""
    name = ""
    if isinstance(last, str) and last.isidentifier() and last not in _NO_NAMES:
        name = last
    if "..." in declared:
        name += "..."
    default = parameter[len(declared) :]
    return name + compact(verbatim(default))


def without_modifiers(normal: str) -> str:
    """Return ``(int,int)`` for C#'s ``(out int,int?)``."""
    if any(map(normal.__contains__, ("?", "in ", "out ", "ref ", "params "))):  # the pattern is slow
        return _MODIFIER.sub("", normal)
    return normal


def split_qualifiers(normal: str) -> tuple[str, set[str]]:
    """Split a normal list from the ``const``, ``volatile``, ``&`` and ``&&`` after it."""
    end = normal.rfind(")") + 1
    return normal[:end], set(tokens(normal[end:]))


def could_be_same(one: str, other: str) -> bool:
    """Tell whether two normal lists differ only in how fully their types are spelled."""
    ours = _words(one)
    theirs = _words(other)
    return len(ours) == len(theirs) and all(map(_differ_only_in_scopes, ours, theirs))


def unscoped_words(normal: str) -> tuple[str, ...]:
    """Return a list's words without their scopes. They are equal for two lists that could be the same."""
    return tuple(word.rpartition("::")[2] for word in _words(normal))


def _words(normal: str) -> list[str]:
    normal = _INTEGER_TYPE.sub(_usual_integer_type, normal)
    if "[" in normal:
        normal = _ARRAY_PARAMETER.sub("*", normal)
    return [word.removeprefix("::") for word in _NAME_OR_MARK.findall(normal)]


def _usual_integer_type(written: re.Match[str]) -> str:
    """Return ``unsigned long`` for ``long unsigned int``."""
    words = sorted(written[0].split(), key=_ORDER_OF_WORDS.index)
    if "char" not in words:
        words = [word for word in words if word not in ("signed", "int")]
    return " ".join(words) or "int"


def operator_key(name: str) -> str:
    """Return what all spellings of an operator's name share, as ``operator not`` and ``operator!`` do."""
    rest = name.removeprefix("operator").strip()
    if rest in _OPERATOR_WORDS:
        return _OPERATOR_WORDS[rest]
    is_word = rest[:1].isidentifier()
    if is_word and not rest.startswith(("new", "delete", "co_await")):  # a conversion to a type
        return " ".join(unscoped_words(normal_type(rest)))
    return rest


def _differ_only_in_scopes(one: str, other: str) -> bool:
    return one == other or one.endswith(f"::{other}") or other.endswith(f"::{one}")

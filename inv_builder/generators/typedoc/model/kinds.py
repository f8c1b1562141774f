"""TypeDoc's kinds, whose numbers have moved between versions."""

from inv_builder.core.model import Kind

UNKNOWN = "a kind that is unknown to this version of inv-builder"

TYPE_PARAMETER = 2**17

KINDS = {
    "module": Kind.MODULE,
    "external module": Kind.MODULE,
    "namespace": Kind.NAMESPACE,
    "enumeration": Kind.ENUM,
    "enumeration member": Kind.PROPERTY,
    "variable": Kind.VARIABLE,
    "object literal": Kind.VARIABLE,
    "function": Kind.FUNCTION,
    "class": Kind.CLASS,
    "interface": Kind.CLASS,
    "type alias": Kind.TYPEDEF,
    "constructor": Kind.METHOD,
    "method": Kind.METHOD,
    "property": Kind.PROPERTY,
    "accessor": Kind.PROPERTY,
    "event": Kind.PROPERTY,
    "type literal": Kind.LITERAL,
    "reference": Kind.RE_EXPORT,
    "document": Kind.PAGE,
}

_ALWAYS = {
    16: "enumeration member",
    32: "variable",
    64: "function",
    128: "class",
    256: "interface",
    512: "constructor",
    1024: "property",
    2048: "method",
    65536: "type literal",
    262144: "accessor",
}
_BEFORE_25 = {2**21: "object literal", 2**22: "type alias"}
_BEFORE_23 = _BEFORE_25 | {2**23: "event", 2**24: "reference"}
_FROM_22 = {2: "module", 4: "namespace", 8: "enumeration"}
_MOVED_IN_25 = {2**22: Kind.TYPEDEF, 2**23: Kind.PAGE}


_IN_CLASS_NAMES = {
    "enum": "enumeration",
    "enum member": "enumeration member",
    "get signature": "accessor",
    "set signature": "accessor",
}


# In each language that TypeDoc writes: English, German, French, Japanese, Korean and Chinese.
_IN_TITLES = {
    Kind.MODULE: ("module", "external module", "modul", "モジュール", "모듈", "模块"),
    Kind.NAMESPACE: ("namespace", "namensraum", "espace de noms", "名前空間", "네임스페이스", "命名空间"),
    Kind.ENUM: ("enumeration", "aufzählung", "énumération", "列挙", "열거형", "枚举"),
    Kind.VARIABLE: ("variable", "変数", "변수", "变量"),
    Kind.FUNCTION: ("function", "funktion", "fonction", "関数", "함수", "函数"),
    Kind.CLASS: (
        *("class", "klasse", "classe", "クラス", "클래스", "类"),
        *("interface", "schnittstelle", "インターフェイス", "인터페이스", "接口"),
    ),
    Kind.TYPEDEF: ("type alias", "typenalias", "alias de type", "型エイリアス", "타입 별칭", "类型别名"),
}


KINDS_BY_FOLDER = {
    "classes": Kind.CLASS,
    "interfaces": Kind.CLASS,
    "enums": Kind.ENUM,
    "modules": Kind.MODULE,
    "types": Kind.TYPEDEF,
    "functions": Kind.FUNCTION,
    "variables": Kind.VARIABLE,
}


def numbering(minor: int) -> dict[int, str]:
    """Return the names of the kinds in TypeDoc 0.``minor``."""
    if minor < 22:
        return _ALWAYS | {1: "module", 2: "namespace", 4: "enumeration"} | _BEFORE_23
    if minor == 22:
        return _ALWAYS | _FROM_22 | _BEFORE_23
    if minor < 25:
        return _ALWAYS | _FROM_22 | _BEFORE_25 | {2**23: "reference"}
    return _ALWAYS | _FROM_22 | {2**21: "type alias", 2**22: "reference", 2**23: "document"}


_NEWEST = numbering(28)


def kind_of(number: int, address: str, table: dict[str, str]) -> Kind | None:
    """Return the kind of an index's row. Up to 0.23 the index has a table of kinds."""
    if table:
        name = str(table.get(str(number), "")).lower()
        # Before 0.17 a namespace was a "module", and a module an "external module".
        if name == "module" and number == 2 and table.get("1"):
            return Kind.NAMESPACE
        return KINDS.get(name)
    if number in _MOVED_IN_25:  # 0.24 and 0.25.0 look alike, but only a re-export lacks a page of its own
        if "#" in address:
            return Kind.RE_EXPORT
        return _MOVED_IN_25[number]
    return KINDS.get(_NEWEST.get(number, ""))


def kind_in_class(name: str) -> Kind | None:
    """Return the kind that ends a CSS class such as ``tsd-kind-type-alias``."""
    name = name.replace("-", " ")
    return KINDS.get(_IN_CLASS_NAMES.get(name, name))


def kind_of_folder(folder: str) -> Kind | None:
    """Return the kind of the pages in a folder, as TypeDoc names it by default."""
    return KINDS_BY_FOLDER.get(folder)


def kind_in_title(title: str) -> Kind | None:
    """Return the kind that starts a page's heading, such as ``Type Alias Pot``."""
    title = f"{title.lower()} "
    for kind, words in _IN_TITLES.items():
        if any(title.startswith(f"{word} ") for word in words):
            return kind
    return None

"""The headings and folders that TypeDoc and its plugin write, in lower case, in each of their six languages.

They only confirm what a page's structure shows, or settle what it leaves open.
"""

import re

from inv_builder.core.model import Kind

_PLURALS = {
    Kind.MODULE: "modules, module, モジュール, 모듈, 模块, packages, pakete, paquets, パッケージ, 패키지, 包",
    Kind.NAMESPACE: "namespaces, namensräume, espaces de noms, 名前空間, 네임스페이스, 命名空间",
    Kind.ENUM: "enumerations, enums, aufzählungen, énumérations, 列挙, 열거형, 枚举",
    Kind.VARIABLE: "variables, variablen, 変数, 변수, 变量",
    Kind.FUNCTION: "functions, funktionen, fonctions, 関数, 함수, 函数",
    Kind.CLASS: "classes, klassen, クラス, 클래스, 类, interfaces, schnittstellen, インターフェイス, 인터페이스, 接口",
    Kind.TYPEDEF: "type aliases, types, typenaliasse, alias de type, 型エイリアス, 타입 별칭, 类型别名",
    Kind.RE_EXPORT: "references, referenzen, références, リファレンス, 참조, 参考",
    Kind.PAGE: "documents, dokumente, ドキュメント, 문서, 文档",
}
_GROUPS = {word: kind for kind, words in _PLURALS.items() for word in words.split(", ")}
_IN_FLAT_NAME = re.compile(r"(?:^|\.)(?P<word>class|interface|enumeration|function|variable|typealias)\.[^.]++$", re.I)
_BY_WORD_IN_FLAT_NAME = {
    **dict.fromkeys(["class", "interface"], Kind.CLASS),
    "enumeration": Kind.ENUM,
    "function": Kind.FUNCTION,
    "variable": Kind.VARIABLE,
    "typealias": Kind.TYPEDEF,
}


def _words(*lists: str) -> frozenset[str]:
    return frozenset(", ".join(lists).split(", "))


HOLDERS = (Kind.MODULE, Kind.NAMESPACE)
WITH_MEMBERS = (Kind.CLASS, Kind.ENUM, Kind.TYPEDEF, Kind.VARIABLE)
MEMBER_GROUPS = _words(
    "constructors, konstruktoren, constructeurs, コンストラクター, 생성자, 构造函数",
    "properties, eigenschaften, propriétés, プロパティ, 속성, 属性",
    "methods, methoden, méthodes, メソッド, 메소드, 方法",
    "accessors, zugriffsfunktionen, accesseurs, アクセッサー, 접근자, 访问器",
    "enumeration members, aufzählungselemente, membres d'énumération, 列挙メンバー, 포함된 값, 枚举成员",
)
# What stands below these is no member, though it may look like one.
NO_MEMBERS = _words(
    "returns, rückgabewert, retourne, 戻り値, 반환 형식:, 返回",
    "parameters, parameter, paramètres, パラメータ, 매개변수, 参数",
    "type parameters, typenparameter, paramètres de type, 型パラメーター, 타입 매개변수, 类型参数",
    "indexable, indexierbar, インデックス可能, 인덱싱 가능, 可索引, callable",
    "union members, union-mitglieder, membres de l\u2019union, ユニオンメンバー, 유니온 멤버, 联合成员",
)
NAME_COLUMNS = _words(
    "name, nom, 名前, 이름, 名称, event, ereignis, événement, イベント, 이벤트, 事件",
    "property, eigenschaft, propriété, プロパティ, 속성, 属性",
    "enumeration member, member, aufzählungselement, membre d'énumération, 列挙メンバー, 포함된 값, 枚举成员",
)
TYPE_COLUMNS = _words("type, typ, 型, タイプ, 타입, 유형, 类型")
VALUE_COLUMNS = _words("value, wert, valeur, 値, 값, 值")


def kind_of_group(title: str) -> Kind | None:
    """Return the kind that a heading or a folder such as ``Type Aliases`` or ``type-aliases`` stands for."""
    plural = title.lower().replace("-", " ").replace("_", " ")
    return _GROUPS.get(plural)


def kind_of_slug(slug: str) -> Kind | None:
    """Return the kind of a declaration's page by its folder, or by a flattened name such as ``core.Class.Oven``."""
    *folders, name = slug.split("/")
    if flat := _IN_FLAT_NAME.search(name):
        return _BY_WORD_IN_FLAT_NAME[flat["word"].lower()]
    kind = kind_of_group(folders[-1]) if folders else None
    return None if kind in (*HOLDERS, Kind.RE_EXPORT, Kind.PAGE) else kind

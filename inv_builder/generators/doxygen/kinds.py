"""The words for kinds that Doxygen's XML formats share."""

from inv_builder.core.model import SCOPES, Kind

COMPOUND_KINDS = {
    **dict.fromkeys(["class", "interface", "protocol", "category", "exception", "service", "singleton"], Kind.CLASS),
    **dict.fromkeys(["namespace", "package"], Kind.NAMESPACE),
    **dict.fromkeys(["page", "example"], Kind.PAGE),
    "struct": Kind.STRUCT,
    "union": Kind.UNION,
    "concept": Kind.CONCEPT,
    "enum": Kind.ENUM,
    "file": Kind.FILE,
    "group": Kind.GROUP,
    "module": Kind.CPP_MODULE,
    "dir": Kind.DIRECTORY,
}
MEMBER_KINDS = {
    **dict.fromkeys(["function", "signal", "slot", "dcop", "prototype"], Kind.FUNCTION),
    **dict.fromkeys(["variable", "property", "event"], Kind.VARIABLE),
    **dict.fromkeys(["enumeration", "enum"], Kind.ENUM),
    "enumvalue": Kind.ENUMERATOR,
    "typedef": Kind.TYPEDEF,
    "define": Kind.MACRO,
    "friend": Kind.FRIEND,
}
QUALIFIED = SCOPES | {Kind.ENUM, Kind.CONCEPT}  # the compounds whose names have scopes


def kind_of_friend(parameters: str | None) -> Kind:
    if parameters:
        return Kind.FRIEND_FUNCTION
    return Kind.FRIEND_CLASS

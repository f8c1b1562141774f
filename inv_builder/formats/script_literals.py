"""JavaScript's literals as JSON. A minifier changes their quotes, drops those of keys, and respells numbers.

A formatter also adds a comma after the last item.
"""

import json
import re

DOUBLE_QUOTED = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*"'
SINGLE_QUOTED = r"'[^'\\\n]*+(?:\\.[^'\\\n]*+)*'"

_TOKEN = re.compile(
    rf"""
      (?P<string> {DOUBLE_QUOTED} | {SINGLE_QUOTED} )
    | (?P<cut> ["'] [^\n]*+ )
    | (?P<word> [\w$.]++ (?:[-+]\d++)? ) (?P<colon> \s*+ : )?
    | ! (?P<negated> [01] )
    | (?P<last_comma> , ) (?= \s*+ [\]}}] )
    """,
    re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(?:x(?P<byte>[0-9a-fA-F]{2})|u\{?(?P<code>[0-9a-fA-F]{4}|(?<=\{)[0-9a-fA-F]{1,5}(?=\}))\}?|.)")
_LETTERS = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v", "0": "\0"}
_ROUND_NUMBER = re.compile(r"(?P<digits>\d{1,9})e(?P<zeros>\d)")  # 2e3


def as_json(script: str) -> str:
    """Return a literal of JavaScript in the spelling of JSON."""
    return _TOKEN.sub(_token_as_json, script)


def _token_as_json(token: re.Match[str]) -> str:
    if token["string"]:
        return json.dumps(string_value(token["string"][1:-1]))
    if token["last_comma"]:
        return ""
    if token["negated"]:
        return json.dumps(token["negated"] == "0")
    if token["colon"]:
        return f'"{token["word"]}":'
    if number := _ROUND_NUMBER.fullmatch(token[0]):
        return number["digits"] + "0" * int(number["zeros"])
    if token[0].startswith("."):
        return f"0{token[0]}"
    return token[0]


def string_value(content: str) -> str:
    """Return the value of a string literal, given the text between its quotes."""
    if "\\" not in content:
        return content
    value = _ESCAPE.sub(_unescaped, content)
    return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # which joins the halves of a pair


def json_string_value(content: str) -> str | None:
    """Return the same much quicker, or None if the literal has an escape that JSON lacks."""
    try:
        return str(json.loads(f'"{content}"', strict=False))
    except ValueError:
        return None


def _unescaped(escape: re.Match[str]) -> str:
    if digits := escape["byte"] or escape["code"]:
        return chr(int(digits, 16))
    return _LETTERS.get(escape[0][1], escape[0][1])

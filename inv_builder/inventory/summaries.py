"""The rows that say what is at an address: in a few words, and by its type."""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import unquote

from inv_builder.core.messages import printable, shortened
from inv_builder.core.model import FUNCTIONS, Description, Kind, Row, Symbol
from inv_builder.inventory.private import SIGNATURE, SUMMARY, TYPE, private_row
from inv_builder.spelling.brackets import outermost_pairs

_LONGEST_SUMMARY = 200  # characters
_LONGEST_PARAMETERS = 120
_LONGEST_TYPE = 8000

_PLAIN_FORMULA = re.compile(r"\\[(\[] ?(?P<formula>[^\\{}]*?) ?\\[)\]]")  # \( 2^n \)
_FORMULA = re.compile(r"\\[(\[]|\\begin\{")
_LABEL = re.compile(r"\w++(?: \w++)?:")  # Example:
_END_OF_SENTENCE = re.compile(
    r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\bcf)(?<!\bal)(?<!\b[A-Z])[.!?](?= [^a-z])|[。\uff01\uff1f]"
)


def summary_rows(symbols: list[Symbol], descriptions: Mapping[str, Description]) -> Iterator[Row]:
    """Yield rows that are named after their addresses, since all the names of a thing share them."""
    if not descriptions:
        return
    for symbol in symbols:
        text, signature, type_ = descriptions.get(unquote(symbol.address), Description())
        if 0 < len(type_) <= _LONGEST_TYPE:
            yield private_row(TYPE, symbol.address, symbol.address, [printable(type_)])
        if sentence := _first_sentence(text):
            yield private_row(SUMMARY, symbol.address, symbol.address, [sentence])
        # The parameters of a C++ function have rows of their own.
        is_callable = symbol.kind in (*FUNCTIONS, Kind.METHOD) and "cpp" not in symbol.domains
        if is_callable and (parameters := _parameters_in(symbol.parameters or signature)):
            yield private_row(SIGNATURE, symbol.address, symbol.address, [printable(parameters)])


def _first_sentence(text: str) -> str:
    """Return a text's first sentence, or nothing if that is only a label or has a formula that is no plain text."""
    end = _END_OF_SENTENCE.search(text)
    sentence = text[: end.end()] if end else text
    if "\\" in sentence:
        sentence = _PLAIN_FORMULA.sub(r"\g<formula>", sentence)
    if _FORMULA.search(sentence) or _LABEL.fullmatch(sentence):
        return ""
    return printable(shortened(sentence, _LONGEST_SUMMARY))


def _parameters_in(signature: str) -> str:
    """Return a signature's first round brackets that stand in no other, with what they hold."""
    for pair in outermost_pairs(signature, "(<"):
        bracketed = signature[pair]
        if bracketed.startswith("("):
            parameters = bracketed[1:-1].strip(" ,")
            return f"({shortened(parameters, _LONGEST_PARAMETERS)})"
    return ""

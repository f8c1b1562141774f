"""docs/troubleshooting.md quotes every message that the source has, and none that it does not have."""

import ast
import re
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[1]
WORD = re.compile(r"(?<![^ ])[A-Za-z][a-z']*[,.;:]?(?![^ ])")
SMALL_WORD = re.compile(r"\b(?:an?|the|is|are|not?|to|of|its?|has|be|was|must|with|for|would|were|takes|write|key)\b")
# The next step, which stands after a message's cause.
ADVICE = re.compile(r"[\W]*(?:[Aa]dd|Build|Check|Give|If|Please|Publish|Rename|Restore|Search|Try|Write|if it)\b")
# Texts that only complete another message, or that are no messages.
NO_MESSAGES = """
# Sphinx inventory
//input
<T> =
\\ No newline
a.inv-builder-code
This is an overloaded member function
The reply is no longer needed
Working:
one of … overloads
Any name that you do not declare
In the place of the dots
This is right only if
… What it matches
… The names on that page
… The pages were read
…, so it may have no link
…, which has no
a name in code
a page titled
a site's front page
a source listing
all the other pages
an empty file
an undocumented type
not yet valid
that file or its usual answer
the API page that
the front page
the navigation tree
the page of
the page that the index names
the search index
the working directory
""".strip().splitlines()


@cache
def texts():
    """The strings in the source, without docstrings, patterns and the help. A value in one is an ellipsis."""
    found = set()
    for path in [*ROOT.glob("inv_builder/**/*.py"), *ROOT.glob("sphinx_ext/**/*.py")]:
        pending = [ast.parse(path.read_text("utf-8"))]
        for node in pending:
            match node:
                case ast.Expr(ast.Constant()) | ast.keyword("help") | ast.Call(ast.Attribute(ast.Name("re"))):
                    pass
                case ast.Constant(str(text)):
                    found.add(text)
                case ast.JoinedStr(parts):
                    found.add("".join(part.value if isinstance(part, ast.Constant) else "…" for part in parts))
                    pending += [part for part in parts if not isinstance(part, ast.Constant)]
                case _:
                    pending += ast.iter_child_nodes(node)
    return found


def quotes():
    rows = re.findall(r"^\| (`.*?`) \|", (ROOT / "docs/troubleshooting.md").read_text("utf-8"), re.MULTILINE)
    return re.findall(r"`([^`]+)`", " ".join(rows))


def test_each_quote_is_from_a_message():
    assert [quote for quote in quotes() if not any(quote in text for text in texts())] == []


def test_each_message_is_quoted():
    sentences = [text for text in texts() if len(WORD.findall(text)) > 2 and SMALL_WORD.search(text)]
    messages = [
        text for text in sentences if not ADVICE.match(text) and not text.strip().startswith(tuple(NO_MESSAGES))
    ]
    known = quotes()
    assert len(messages) > 200
    assert sorted(text for text in messages if not any(quote in text for quote in known)) == []


def test_no_exception_is_left_over():
    assert [start for start in NO_MESSAGES if not any(text.strip().startswith(start) for text in texts())] == []

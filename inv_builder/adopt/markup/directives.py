"""Which of Sphinx's directives, and of its common extensions', hold prose."""

import re

from inv_builder.adopt.markup.reading import Obstacle

# Their first line is prose too.
_REMARK = re.compile(
    r"attention|caution|danger|error|hint|important|note|tip|warning|seealso|todo|centered"
    r"|deprecated|version-?(?:added|changed|removed|deprecated)"
)
_CONTAINER = re.compile(
    r"admonition|compound|container|epigraph|figure|highlights|list-table|pull-quote|sidebar|table|topic"
    r"|glossary|hlist|ifconfig|only|rst-class|describe|object|option|envvar|confval"
    r"|card|collapse|div|dropdown|grid|grid-item|grid-item-card|group-tab|margin|tab|tab-item|tab-set|tabs|toggle"
    r"|attribute|class|data|decorator|exception|function|method|module|property"
    r"|(?:c|cpp|js|py|rst):[\w:-]++|auto(?:attribute|class|data|exception|function|method|module)"
)
_CODE = re.compile(r"code(?:-block|-cell|-tab)?|sourcecode|doctest|test(?:code|output)|parsed-literal")
_OPTIONS = re.compile(r"(?:[ \t]*+:[\w-]++:(?:[ \t].*+)?\n)+|---\n(?s:.*?)\n---\n")


def prose_of(name: str, argument: str, content: str) -> str | None:
    """Return the prose in a directive, or None if it is not known to hold any."""
    if options := _OPTIONS.match(content):
        content = content[options.end() :]
    if _REMARK.fullmatch(name):
        return f"{argument.strip()}\n{content}"
    if _CONTAINER.fullmatch(name):
        return content
    return None


def signature_of(name: str, argument: str) -> str:
    """Return a directive's argument if it may declare something."""
    return "" if _REMARK.fullmatch(name) else argument


def obstacle_in(name: str) -> Obstacle:
    """Return why a link stays in a directive that is not known to hold prose."""
    return Obstacle.CODE if _CODE.fullmatch(name) else Obstacle.DIRECTIVE

"""A link in highlighted code never crosses the edge of one of Pygments' spans."""

import pytest

from inv_builder.code.program import Use
from sphinx_ext._inv_builder.code.markup import CodeLink, with_links

A = '<a class="inv-builder-code" href="u" title="t">'


def linked(markup, code, first, last):
    link = CodeLink(Use(*first, 0), Use(*last, 0), "u", "t")
    return "".join(with_links(f"<pre>{markup}</pre>", code, [link])).replace(A, "[").replace("</a>", "]")[5:-6]


@pytest.mark.parametrize(
    ("markup", "code", "first", "last", "wanted"),
    [
        ('<span class="n">a</span>::<span class="n">b</span>', "a::b", (0, 1), (3, 4), None),
        ('<span class="s">&lt;x a.b&gt;</span>', "<x a.b>", (2, 3), (4, 5), '<span class="s">&lt;x [a.b]&gt;</span>'),
        ('a::\n<span class="n">b</span>', "a::\nb", (0, 1), (3, 4), 'a::\n<span class="n">[b]</span>'),
        ('<span class="n">xa</span>b', "xab", (1, 3), (1, 3), '<span class="n">xa</span>b'),
        ('<span class="linenos">1</span>a', "a", (0, 1), (0, 1), '<span class="linenos">1</span>[a]'),
    ],
    ids=["whole spans", "within a span", "across lines", "a word that spans cut", "after a line's number"],
)
def test_what_a_link_covers(markup, code, first, last, wanted):
    assert linked(markup, code, first, last) == (wanted or f"[{markup}]")


def test_text_that_a_filter_has_changed_gets_no_link():
    assert linked("x·a", "x a", (1, 2), (1, 2)) == "x·a"

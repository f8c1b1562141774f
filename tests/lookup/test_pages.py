"""Which pages of an outline have a say about a name."""

from inv_builder.core.model import Outline
from inv_builder.lookup.names.roles import ROLES
from inv_builder.lookup.pages import NeededPages


def need_of(text, finder, extra_pages=None):
    outline = Outline(read=frozenset(), extra_pages=extra_pages or {}, prose=[], groups=[], lost={})
    return NeededPages(finder, {"": outline}).for_rows(lambda: finder.find(text, ROLES["cpp:any"]).rows, text)


def paths(pages):
    return {page.path for page in pages}


def test_a_name_waits_for_the_pages_that_the_outline_names_for_it(finder):
    extra_pages = {"open": ["rival.html"], "close": ["other.html"]}
    need = need_of("open", finder("open cpp:function a.html#a1"), extra_pages)
    assert paths(need.pages) == paths(need.required) == {"a.html", "rival.html"}


def test_template_arguments_need_each_form_whose_parameters_are_unknown(finder):
    rows = ["Box cpp:class box.html", "Box<T*> cpp:class pointer.html", "Box<T&> cpp:class reference.html"]
    need = need_of("Box<int>", finder(*rows, "Lid<T*> cpp:class lid.html"))
    assert paths(need.required) == {"box.html", "pointer.html", "reference.html"}

"""Why a name gets no link, and the lines for conf.py that settle many at once."""

import ast
import re

import pytest

from tests.extension.test_code import block
from tests.tools.handmade import compound, member, tag_file_of


@pytest.fixture
def tug(site):
    return {"url": "https://tug.example/", "source": str(site("tug-1.18.0-plain") / "html")}


@pytest.fixture
def ferry(site):
    return {"url": "https://ferry.example/", "source": str(site("tsferry-0.28.20-plain") / "html")}


def pasted(result):
    """The lines that the closing notice offers, in its order."""
    _, _, notice = result.status.partition("would settle many names at once")
    return re.findall(r'^ +(["(].*),$', notice, re.MULTILINE)


def test_a_warning_names_the_step_that_failed(project, saved):
    barge = compound("Barge").replace("</compound>", "<base>Keel&lt; int &gt;</base></compound>")
    handle = member("Handle", "h", "").replace('kind="function"', 'kind="typedef"')
    others = compound("Sized", member("length", "l", "()"), page="s.html") + compound("dock", handle, kind="namespace")
    entries = {"lib": ("https://lib.example/", str(saved(tag_file_of(barge, others))))}
    causes = {
        ":cpp:func:`Barge::length`": "its base Keel is not documented",
        ":cpp:func:`Sized::width`": "Sized has no documented width",
        ":cpp:func:`dock::Handle::pull`": "the typedef dock::Handle stands for",
        ":cpp:func:`quay::Crane::lift`": "no site has the scope quay",
        ":cpp:enum:`Sized::length`": "Sized::length is there, as :cpp:func:",
    }
    warnings = project("\n\n".join(causes), inv_builder_mapping=entries, nitpicky=True).warnings.splitlines()
    assert [cause for cause, warning in zip(causes.values(), warnings, strict=True) if cause not in warning] == []


def test_the_closing_notice_settles_every_warning_when_it_is_pasted(project, tug):
    text = "".join(f".. cpp:function:: port::Ref f{number}(port::Ref a)\n\n" for number in range(6))
    text += "".join(f".. cpp:function:: Tug g{number}(Rope a)\n\n" for number in range(4))
    text += ":cpp:func:`port::Tug::sink` :cpp:func:`port::inner::f` :cpp:type:`port::Box\\<int>::Item`\n\n"
    text += ":py:func:`pyport.launch` :py:func:`pyport.hire` :py:class:`pyport.Tug` :py:func:`pyport.show`\n"
    first = project(text, inv_builder_mapping={"tug": tug}, nitpicky=True)
    *keys, pattern = pasted(first)
    assert keys == ['"aliases": {"port::Ref": "..."}', '"namespaces": ["port"]', '"python": {"port": "pyport"}']
    assert "For 12 warnings, add this to the entry tug" in first.status
    assert "would settle" not in first.warnings

    entry = tug | ast.literal_eval("{" + ",".join(keys).replace("...", "port::Rope") + "}")
    ignored = [ast.literal_eval(pattern)]
    second = project(text, inv_builder_mapping={"tug": entry}, nitpicky=True, nitpick_ignore_regex=ignored)
    assert (second.warnings, pasted(second)) == ("", [])
    assert not re.fullmatch(ignored[0][1], "port::Tug::pul")


def test_no_notice_comes_for_a_few_names_or_for_those_of_others(project, tug):
    text = ":cpp:func:`port::Tug::sink` " + " ".join(f":py:func:`numpy.{name}`" for name in ("show", "ones", "zeros"))
    result = project(text + " :cpp:class:`mine::A`" * 5, inv_builder_mapping={"tug": tug}, nitpicky=True)
    assert len(result.warnings.splitlines()) == 9
    assert "would settle" not in result.status


def test_the_notice_names_what_would_link_more_code(project, tug, ferry):
    text = block("cpp", "Tug t; Rope r; launch(); Box<Rope> b;")
    text += block("js", 'import { Ferry, Rope } from "@acme/boats";\nimport { a } from "other";\nnew Ferry();')
    settings = {"inv_builder_mapping": {"tug": tug, "ferry": ferry}, "inv_builder_link_code": True}
    result = project(text, **settings, nitpicky=True)
    assert (pasted(result), result.warnings) == (['"namespaces": ["port"]', '"package": "@acme/boats"'], "")
    assert pasted(project(text, **settings, nitpicky=False)) == []


def test_a_missing_member_gets_one_warning_at_its_own_line(project, tug, ferry):
    cpp = "port::Tug t;\nt.pul();\nt.pul();\nstruct Mine : port::Tug, Other {} m; m.gone();\nunknown().gone();\n"
    script = 'import { Ferry } from "ferry";\nclass A extends Ferry {\n  go() { this.gone(); this.own = 1; }\n}'
    script += '\nA.shared = 1; define(A.prototype, "extra"); new A().extra;'
    project.write("index.rst", "")
    project.write("page.rst", ":orphan:\n\n" + block("cpp", cpp, ":linenos:") + block("js", script))
    result = project("", inv_builder_mapping={"tug": tug, "ferry": ferry}, inv_builder_check_code=True)
    first, second = result.warnings.splitlines()
    assert "page.rst:7: WARNING: the code uses port::Tug::pul," in first
    assert "did you mean port::Tug::pull?" in first
    assert "page.rst:17: WARNING: the code uses Ferry.gone, which its site does not document." in second


def test_one_pattern_accepts_what_a_macro_declares(project, tug):
    text = block("cpp", "port::Tug::Ptr a; port::Rope::Ptr b; port::Flag::Ptr c;")
    settings = {"inv_builder_mapping": {"tug": tug}, "inv_builder_check_code": True}
    first = project(text, **settings)
    assert len(first.warnings.splitlines()) == 3
    assert "did you mean" not in first.warnings
    assert project(text, **settings, nitpick_ignore_regex=list(map(ast.literal_eval, pasted(first)))).warnings == ""


def test_v_says_why_a_name_in_code_gets_no_link(project, tug):
    text = block("cpp", "port::Tug t; t.load(1, 2); t.pull().x; mine.x;")
    project(text, inv_builder_mapping={"tug": tug}, inv_builder_link_code=True)
    causes = re.findall(r"(\w+) in the code gets no link, as (.*)", project.build(freshenv=True, verbosity=1).status)
    assert [word for word, _ in causes] == ["load", "x"]
    assert "no documented overload of port::Tug::load" in causes[0][1]

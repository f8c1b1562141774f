"""Indexes of any size, one for each reader."""

import hashlib
import json
from itertools import groupby


def _members(size):
    """Ten members to a class, each with its class, its page and its anchor."""
    for number in range(size):
        owner = f"Type{number // 10}"
        yield owner, f"call{number}", f"classlib_1_1{owner}.html", "a" + hashlib.md5(b"%d" % number).hexdigest()


def _by_class(size):
    return groupby(_members(size), key=lambda member: (member[0], member[2]))


def _page(body):
    return f'<html><body><div class="contents">{body}</div></body></html>'


def _link(address, text):
    return f'<a class="el" href="{address}">{text}</a>'


def tag_file(size):
    member = '<member kind="function"><type>int</type><name>{1}</name><anchorfile>{2}</anchorfile><anchor>{3}</anchor>'
    compounds = (
        f'<compound kind="class"><name>lib::{owner}</name><filename>{page}</filename>'
        + "".join(member.format(*each) + "<arglist>(int x)</arglist></member>\n" for each in members)
        + "</compound>"
        for (owner, page), members in _by_class(size)
    )
    return f"<tagfile>{''.join(compounds)}</tagfile>"


def xml_index(size):
    compounds = (
        f'<compound refid="{page[:-5]}" kind="class"><name>lib::{owner}</name>'
        + "".join(
            f'<member refid="{page[:-5]}_1{m[3]}" kind="function"><name>{m[1]}</name></member>\n' for m in members
        )
        + "</compound>"
        for (owner, page), members in _by_class(size)
    )
    return f"<doxygenindex>{''.join(compounds)}</doxygenindex>"


def search_xml(size):
    fields = (
        '<field name="type">function</field><field name="name">lib::{0}::{1}</field><field name="url">{2}#{3}</field>'
    )
    return "<add>" + "".join(f"<doc>{fields.format(*member)}</doc>\n" for member in _members(size)) + "</add>"


def search_script(size):
    rows = ("['{1}',['{1}',['../{2}#{3}',1,'lib::{0}']]]".format(*member) for member in _members(size))
    return "var searchData=\n[\n" + ",\n".join(rows) + "\n];"


def navigation_tree(size):
    nodes = [
        [owner, page, [[m[1], f"{page}#{m[3]}", None] for m in members]] for (owner, page), members in _by_class(size)
    ]
    return f"var namespacelib =\n{json.dumps(nodes, indent=1)};"


def navtreeindex(size):
    return f"var NAVTREEINDEX0 =\n{json.dumps({f'classType{number}.html': [0, number] for number in range(size)})};"


def class_list(size):
    rows = (f'<tr id="row_{n}_"><td>{_link(f"classType{n}.html", f"Type{n}")}</td></tr>\n' for n in range(size))
    return _page("".join(rows))


def member_list(size):
    items = (f"<li>{m[1]}()&#160;:&#160;{_link(f'{m[2]}#{m[3]}', f'lib::{m[0]}')}</li>\n" for m in _members(size))
    return _page("".join(items))


def members_page(size):
    rows = (
        f"<tr><td>{_link(f'{page}#{anchor}', name)}(int x)</td><td>{_link(page, owner)}</td><td></td></tr>\n"
        for owner, name, page, anchor in _members(size)
    )
    return _page("".join(rows))


def compound_page(size):
    rows = (
        f'<tr><td class="memItemLeft"><a id="{anchor}"></a>int</td><td class="memItemRight">'
        f"{_link(f'namespacelib.html#{anchor}', name)} (int x)</td></tr>\n"
        for _, name, _, anchor in _members(size)
    )
    return _page(f'<table class="memberdecls">{"".join(rows)}</table>')


def typedoc_search(size):
    rows = [{"kind": 128, "name": owner, "url": f"classes/{owner}.html"} for (owner, _), _ in _by_class(size)]
    rows += [{"kind": 2048, "name": m[1], "url": f"classes/{m[0]}.html#{m[1]}", "parent": m[0]} for m in _members(size)]
    return f"window.searchData = {json.dumps({'rows': rows})};"


def typedoc_navigation(size):
    nodes = [{"text": f"Type{number}", "path": f"classes/Type{number}.html", "kind": 128} for number in range(size)]
    return f"window.navigationData = {json.dumps(nodes)}"


def typedoc_json(size):
    classes = [
        {
            "id": owner,
            "name": owner,
            "kind": 128,
            "children": [{"id": m[1], "name": m[1], "kind": 2048} for m in members],
        }
        for (owner, _), members in _by_class(size)
    ]
    return json.dumps({"schemaVersion": "2.0", "name": "lib", "kind": 1, "children": classes})


WRITERS = [tag_file, xml_index, search_xml, search_script, navigation_tree, navtreeindex, class_list, member_list]
WRITERS += [members_page, compound_page, typedoc_search, typedoc_navigation, typedoc_json]

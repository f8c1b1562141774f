"""Inputs in which one thing grows. Each shape writes its files, and returns the command that works on them."""

import hashlib

from tests.bench import projects, synthetic
from tests.bench.measure import inv_builder
from tests.tools.handmade import compound, member, tag_file_of

SHAPES = {}  # each with its usual size


def shape(usual_size):
    def register(write):
        SHAPES[write.__name__.replace("_", " ")] = (write, usual_size)
        return write

    return register


def _anchor(*parts):
    return "a" + hashlib.md5(repr(parts).encode()).hexdigest()


def _page(owner):
    return f"class{owner.replace('::', '_1_1')}.html"


def _member(owner, name, arglist="()", kind="function"):
    return member(name, _anchor(owner, name, arglist), arglist, kind, _page(owner))


def _typedef(owner, name, target):
    return _member(owner, name, "", "typedef").replace("<type>int", f"<type>{target}")


def _class(name, *content, bases=()):
    return compound(name, *(f"<base>{base}</base>" for base in bases), *content, page=_page(name))


def tag_file(folder, compounds):
    (folder / "lib.tag").write_text(tag_file_of(*compounds))
    return folder / "lib.tag"


def _convert(source, *options):
    return inv_builder("build", source, "-o", source.parent / "objects.inv", *options)


def _link(folder, compounds, references):
    return _build(folder, projects.with_extension(tag_file(folder, compounds)), references)


def _build(folder, settings, references):
    """Each run converts again, and fails unless every reference links."""
    settings += "\nimport shutil\ninv_builder_cache_dir = '_cache'\nshutil.rmtree('_cache', ignore_errors=True)"
    return projects.write(folder / "docs", settings, references, "-W", "-E", "-a")


def _one_index(writer):
    def write(folder, size):
        (folder / "namespacelib.html").write_text(writer(size))
        return _convert(folder / "namespacelib.html")

    return write


for _writer in synthetic.WRITERS:
    SHAPES[f"symbols: {_writer.__name__.replace('_', ' ')}"] = (_one_index(_writer), 10_000)


def classes_with_shared_members(size):
    arglist = "(const Key *key, int flags=0) const"
    shared = [member(f"call{n}", f"g{_anchor(n)}", arglist, page="group__calls.html") for n in range(30)]
    classes = [_class(f"Type{number}", *shared) for number in range(size)]
    return [*classes, compound("calls", *shared, kind="group", page="group__calls.html")]


@shape(1000)
def classes_that_list_the_same_30_members(folder, size):
    return _convert(tag_file(folder, classes_with_shared_members(size)))


@shape(10_000)
def members_of_a_class(folder, size):
    return _convert(tag_file(folder, [_class("Big", *(_member("Big", f"call{number}") for number in range(size)))]))


def _overloads(size, kind="function"):
    return [_member("Big", "call", f"(const Type{number} *x)", kind) for number in range(size)]


@shape(5000)
def overloads_of_a_name(folder, size):
    return _convert(tag_file(folder, [_class("Big", *_overloads(size))]))


@shape(2000)
def friends_beside_free_functions_of_their_name(folder, size):
    free = [_member("lib", "call", f"(Other{number} x)") for number in range(size)]
    namespace = compound("lib", *free, kind="namespace", page="namespacelib.html")
    return _convert(tag_file(folder, [_class("lib::Big", *_overloads(size, "friend")), namespace]))


@shape(500)
def overloads_and_references_to_each(folder, size):
    references = [("cpp:func", f"Big::call(const Type{number}*)") for number in range(size)]
    return _link(folder, [_class("Big", *_overloads(size))], references)


def _line_of_descent(size):
    """Each class overrides one member, lists another of the root's, and names its base in a typedef."""
    of_root = _member("Type0", "shared")
    yield _class("Type0", of_root, _member("Type0", "call"))
    for number in range(1, size):
        name, base = f"Type{number}", f"Type{number - 1}"
        yield _class(name, of_root, _member(name, "call"), _typedef(name, "Base", base), bases=[base])
    yield _class("Last", bases=[f"Type{size - 1}"])


@shape(1000)
def depth_of_inheritance(folder, size):
    return _convert(tag_file(folder, _line_of_descent(size)), "--inherited")


@shape(1000)
def depth_of_inheritance_in_references(folder, size):
    return _link(folder, _line_of_descent(size), [("cpp:func", "Last::call"), ("cpp:func", "Last::shared")] * 10)


@shape(200)
def depth_of_a_lattice_of_diamonds(folder, size):
    classes = [_class("Join0", _member("Join0", "shared"))]
    for level in range(1, size):
        sides = [f"Left{level}", f"Right{level}"]
        classes += [_class(side, _member(side, "call"), bases=[f"Join{level - 1}"]) for side in sides]
        classes.append(_class(f"Join{level}", bases=sides))
    return _convert(tag_file(folder, classes), "--inherited")


@shape(2000)
def length_of_an_alias_chain(folder, size):
    typedefs = [_typedef("lib", f"Type{number + 1}", f"Type{number}") for number in range(size)]
    namespace = compound("lib", *typedefs, kind="namespace", page="namespacelib.html")
    references = [("cpp:func", f"lib::Type{size}::call")] * 20
    return _link(folder, [_class("lib::Type0", _member("lib::Type0", "call")), namespace], references)


@shape(5000)
def labels_of_one_name(folder, size):
    pages = (
        compound(f"page{number}", "<docanchor>intro</docanchor>", kind="page", page=f"page{number}.html")
        for number in range(size)
    )
    return _convert(tag_file(folder, pages))


@shape(500)
def re_exports_on_one_page(folder, size):
    def page(path, title, body=""):
        crumbs = f'<ul class="tsd-breadcrumb"><li><a href="">{title.split()[-1]}</a></li></ul>'
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        content = f'<div class="tsd-page-title">{crumbs}<h1>{title}</h1></div>{body}'
        (folder / path).write_text(f"<html><body><div>{content}</div></body></html>")

    summary = '<dt class="tsd-member-summary" id="{}"><span class="tsd-member-summary-name">{}</span></dt>'
    summaries = []
    for number in range(size):
        page(f"html/classes/Type{number}.html", f"Class Type{number}")
        link = f'<a href="classes/Type{number}.html">Type{number}</a>'
        summaries.append(summary.format(f"type{number}", link))
        summaries.append(summary.format(f"alias{number}", f"<span>Alias{number}</span><span> is </span>{link}"))
    page("html/index.html", "lib", f"<dl>{''.join(summaries)}</dl>")
    return _convert(folder / "html")


@shape(20)
def entries_in_the_mapping(folder, size):
    mapping = {}
    for number in range(size):
        (folder / str(number)).mkdir()
        names = [f"lib{number}::Type{each}" for each in range(100)]
        source = tag_file(folder / str(number), (_class(name, _member(name, "call")) for name in names))
        mapping[f"lib{number}"] = (f"https://lib.example/{number}/", str(source))
    references = [("cpp:func", f"lib{number}::Type{each}::call") for number in range(size) for each in range(25)]
    return _build(folder, f"extensions = ['inv_builder']\ninv_builder_mapping = {mapping}", references)


def _code(folder, text):
    """A page with links in its code, about a class whose method returns that class."""
    call = _member("lib::Type", "call", "(int times=1)").replace("<type>int", "<type>Type &amp;")
    settings = projects.with_extension(tag_file(folder, [_class("lib::Type", call)]))
    command = _build(folder, f"{settings}\ninv_builder_link_code = True", [])
    (folder / "docs/page.rst").write_text(f"Page\n====\n\n.. highlight:: cpp\n\n{text}")
    return command


@shape(6)
def length_of_300_chains_of_calls(folder, size):
    chains = (f"   lib::Type().call({number}){'.call()' * size};\n" for number in range(300))
    return _code(folder, "::\n\n" + "".join(chains))


@shape(1000)
def length_of_a_chain_of_calls_past_the_limit(folder, size):
    return _code(folder, "::\n\n   lib::Type thing;\n   thing\n" + "     .call()\n" * size + "   ;\n")


@shape(300)
def blocks_of_code_on_one_page(folder, size):
    blocks = (f"::\n\n   lib::Type thing{number};\n   thing{number // 2}.call();\n\n" for number in range(size))
    return _code(folder, "".join(blocks))


@shape(500)
def inline_code_on_one_page(folder, size):
    return _code(folder, "".join(f"``lib::Type::call`` or ``lib::Other{number}``\n\n" for number in range(size)))


@shape(30)
def excerpts_of_one_file(folder, size):
    (folder / "main.cpp").write_text("".join(f"lib::Type thing{number};\n" for number in range(size)))
    excerpts = (f".. literalinclude:: ../main.cpp\n   :lines: {number + 1}\n\n" for number in range(size))
    return _code(folder, "".join(excerpts))


def _adopt(folder, size, documents):
    """Each link stands in a declaration or in a note of its own. The command shows a diff, and so can run again."""
    source = tag_file(folder, (_class(f"lib::Type{number}") for number in range(size)))
    (folder / "conf.py").write_text("extensions = ['myst_parser']")
    for first in range(documents):
        urls = {number: projects.URL + _page(f"lib::Type{number}") for number in range(first, size, documents)}
        rst = (
            f".. cpp:function:: void lib::Type{number}::call()\n\n   `it <{url}>`__\n\n" for number, url in urls.items()
        )
        (folder / f"a{first}.rst").write_text("".join(rst))
        myst = (f"```{{note}} [it]({url})\n```\n\n[it]({url})\n\n" for url in urls.values())
        (folder / f"b{first}.md").write_text("".join(myst))
    return inv_builder("adopt", source, folder, "--url", projects.URL)


@shape(300)
def pasted_links_in_one_document(folder, size):
    return _adopt(folder, size, documents=1)


@shape(300)
def pasted_links_in_many_documents(folder, size):
    return _adopt(folder, size, documents=size // 3)

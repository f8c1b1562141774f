"""The uses of what Sphinx or docutils does not promise to keep, each with its reason."""

import io
import posixpath
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, cast

from docutils import nodes
from docutils.parsers.rst import directives
from docutils.parsers.rst.languages import en
from sphinx.addnodes import desc_inline, desc_sig_keyword, desc_signature, pending_xref
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.config import Config
from sphinx.directives.code import LiteralInclude, LiteralIncludeReader
from sphinx.domains.javascript import JSXRefRole
from sphinx.environment import BuildEnvironment
from sphinx.errors import NoUri
from sphinx.ext.intersphinx import InventoryAdapter, resolve_reference_any_inventory
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import docname_join, logging
from sphinx.util.docutils import is_role_registered
from sphinx.util.inventory import InventoryFile

# Intersphinx resolves :external: in a pass at 9, and Sphinx all else at 10.
BEFORE_RESOLVERS = 8
# C and C++ make the copies for their alias directives at 9, in passes that were added before ours.
AFTER_ALIASES = 9
# The Python domain's listener for missing references, which hides built-in names, is at 900.
AFTER_BUILT_INS = 950


def add_pass(app: Sphinx, priority: int, visit: Callable[[nodes.document], None]) -> None:
    """Have a function visit each document before it is written. Sphinx takes only a class for that."""

    class Pass(SphinxPostTransform):
        default_priority = priority

        def run(self, **kwargs: Any) -> None:
            visit(self.document)

    app.add_post_transform(Pass)


def forget_doctree(app: Sphinx, env: BuildEnvironment, name: str) -> None:
    """Drop the copy that ``get_doctree`` keeps of a document. A second build would get the old one."""
    getattr(env, "_pickled_doctree_cache", {}).pop(name, None)


def read_again(name: str, app: Sphinx) -> None:
    """Read a document once more in this build, as Sphinx's own loop does."""
    app.emit("env-purge-doc", app.env, name)
    app.env.clear_doc(name)
    app.builder.read_doc(name)


# What a pending reference carries. Roles and domains store these for themselves.


def has_aliases(document: nodes.document) -> bool:
    """Tell whether a document has a ``cpp:alias`` or a ``c:alias``, whose references are not made yet."""
    return document.next_node(_is_alias) is not None


def _is_alias(node: nodes.Node) -> bool:
    return type(node).__name__ == "AliasNode"


def is_external(node: pending_xref) -> bool:
    """Tell whether ``:external:`` made the node. Such nodes never reach the missing-reference event."""
    return "intersphinx" in node


def external_inventory(node: pending_xref) -> str | None:
    """Return the name in ``:external+name:``."""
    name: str | None = node.get("inventory")
    return name


def is_in_signature(node: pending_xref) -> bool:
    """Tell whether no role made the node. Only roles say whether to warn, and C and C++ have a type for the rest."""
    return node["reftype"] == "identifier" or "refwarn" not in node or type_in_javascript_field(node) is not None


def type_in_javascript_field(node: pending_xref) -> str | None:
    """Return the type in a JavaScript field, from its raw text. Its role takes ``A<B>`` for a title."""
    if node.get("refdomain") != "js" or "`" in source_of_role(node):
        return None
    if "refwarn" not in node:  # sphinx-js calls no role
        return str(node["reftarget"])
    return source_of_role(node) or None


def source_of_role(node: pending_xref) -> str:
    """Return what the author wrote. Roles take ``~`` and ``()`` off their target, so only the raw text has that."""
    return str(node.rawsource or "")


def is_in_default_role(node: pending_xref) -> bool:
    """Tell whether the author wrote no role, which only the raw text shows."""
    source = source_of_role(node)
    return source.startswith("`") and source.endswith("`")


def would_sphinx_warn(node: pending_xref, config: Config) -> bool:
    """Tell whether Sphinx would warn of this reference if it stayed unresolved."""
    return bool(config.nitpicky or node.get("refwarn"))


def longer_names(node: pending_xref) -> list[str]:
    """Return ``a::b`` and ``a::b::c`` for the ``a`` of ``a::b::c`` in a signature. Their nodes follow its own."""
    names = []
    following = node.findall(descend=False, siblings=True, include_self=False)
    for separator, name in zip(following, following, strict=False):
        if separator.astext() != "::" or not isinstance(name, pending_xref):
            break
        names.append(name["reftarget"])
    return names


def doxygen_id_from_breathe(node: pending_xref) -> str | None:
    """Return Doxygen's id for what a comment names. Breathe refers to all such things by a label of that id."""
    id_: str | None = node.get("refid")
    return id_ if node["reftype"] == "ref" else None


def keyword_before(node: pending_xref) -> str:
    """Return the ``struct`` of ``struct shaft`` in a signature. It stands before the reference and a space."""
    position = node.parent.index(node)
    keyword = node.parent[position - 2] if position >= 2 else None
    word = keyword.astext() if isinstance(keyword, desc_sig_keyword) else ""
    return word if word in ("class", "struct", "union", "enum") and not longer_names(node) else ""


def is_value_in_expression(node: pending_xref) -> bool:
    """Tell whether a C or C++ name stands in ``:c:expr:`` or its like, where it is no scope of a longer name."""
    following = node.next_node(descend=False, siblings=True)
    is_scope = following is not None and following.astext() in (".", "::")
    return isinstance(node.parent, desc_inline) and not is_scope


def has_leading_dot(node: pending_xref) -> bool:
    """Tell whether a dot was written first. Python's and JavaScript's roles leave this mark, as do all their fields."""
    return bool(node.get("refspecific")) and not is_in_signature(node)


def is_about_the_project(node: pending_xref) -> bool:
    """Tell whether this is ``me:name`` with the project's own name, which Sphinx resolves after all listeners."""
    return "intersphinx_self_referential" in node


def python_name_of(signature: desc_signature) -> tuple[str, str]:
    """Return the module and the qualified name, which the Python domain leaves on a signature."""
    return signature.get("module") or "", signature.get("fullname", "")


def enclosing_names(node: pending_xref, domain: str) -> list[str]:
    """Return a domain's current scope, outermost first. No domain offers it, and each keeps it in its own way."""
    if key := node.get(f"{domain}:parent_key"):
        return [str(step[0]) for step in key.data]
    parts = [node.get(f"{domain}:{part}") for part in ("module", "class", "object")]
    return [part for part in parts if part and isinstance(part, str)]


def insist_on_warning(node: pending_xref) -> None:
    """Have Sphinx warn if the node stays unresolved. Only it can know, since every listener is called in any case."""
    node["refwarn"] = True


def stop_further_warnings(node: pending_xref) -> None:
    """Keep the standard domain's listener from warning of a ``:ref:`` again."""
    node["reftype"] = ""


def is_suppressed(node: pending_xref, config: Config) -> bool:
    """Tell whether Sphinx's warnings about this role are suppressed. Ours have other types, but obey those too."""
    return is_role_suppressed(node["reftype"], config)


def is_role_suppressed(role: str, config: Config) -> bool:
    """Tell whether ``suppress_warnings`` names the warnings about this role."""
    return logging.is_suppressed_warning("ref", role, config.suppress_warnings)


# What the project declares


def own_objects(env: BuildEnvironment) -> Iterator[tuple[str, ...]]:
    """Yield the name of each thing in any of the project's domains, with its type and its place."""
    for domain in env.domains.values():
        for name, _, type_, document, anchor, _ in domain.get_objects():
            yield str(name), type_, document, anchor


def python_names(env: BuildEnvironment) -> list[str]:
    """Return the full names of all that the project declares in Python."""
    return [name for name, *_ in env.get_domain("py").get_objects()]


def c_and_cpp_declarations(env: BuildEnvironment) -> Iterator[tuple[tuple[str, ...], list[str] | None]]:
    """Yield each name with its bases or its target, or with None if it is no type. Only the syntax trees have those."""
    for domain in ("cpp", "c"):
        waiting = [((), symbol) for symbol in env.get_domain(domain).data["root_symbol"]._children]
        for scope, symbol in waiting:
            path: Any = (*scope, _name_of(symbol, domain))
            kind = symbol.declaration.objectType if symbol.declaration else ""
            if kind not in ("function", "macro", "templateParam"):
                waiting += [(path, child) for child in symbol._children]
            if kind in ("class", "struct", "union", "type"):
                of_template = filter(_is_template_parameter, symbol._children)
                parameters = {str(parameter.identOrOp) for parameter in of_template}
                written = _written_types(symbol.declaration.declaration)
                yield path, [type_ for type_ in written if type_.partition("::")[0] not in parameters]
            elif kind:
                yield path, None


def c_and_cpp_words(env: BuildEnvironment) -> set[str]:
    """Return the own name of every scope, declaration and parameter that the project has in C and C++."""
    words = set()
    for domain in ("cpp", "c"):
        waiting = list(env.get_domain(domain).data["root_symbol"]._children)
        for symbol in waiting:
            words.add(_name_of(symbol, domain))
            waiting += symbol._children
    return words


def _name_of(symbol: Any, domain: str) -> str:
    return str(symbol.identOrOp if domain == "cpp" else symbol.ident)


def _is_template_parameter(symbol: Any) -> bool:
    return bool(symbol.declaration and symbol.declaration.objectType == "templateParam")


def _written_types(tree: Any) -> list[str]:
    if hasattr(tree, "bases"):
        return [str(base.name) for base in tree.bases]
    if hasattr(tree, "declSpecs"):  # a typedef, which leads on only if its declarator is a plain name
        is_plain = str(tree.decl) == str(tree.name)
        return [str(tree.declSpecs)] if is_plain else []
    return [str(tree.type)] if getattr(tree, "type", None) else []


def python_bases_by_document(env: BuildEnvironment) -> dict[str, dict[str, list[str]]]:
    """Return our own table of the bases of Python's classes, by the document that declares them."""
    return kept_table(env, "python_bases")


# Asking the other resolvers, for references that we take before their turn.


class Trial(NamedTuple):
    """What the project's own domain would do with a reference."""

    link: nodes.Element | None = None
    is_refused: bool = False  # the domain wants no link from anyone
    has_warned: bool = False


def try_own_objects(node: pending_xref, target: str, builder: Builder) -> Trial:
    """Return what the C or C++ domain would do, and hold back its warning of a target that it cannot parse."""
    env = builder.env
    document = _document_of(node, env)
    content = _content_of(node)
    with logging.suppress_logging() as held:
        try:
            if domain := node.get("refdomain"):
                resolve = env.get_domain(domain).resolve_xref
                link = resolve(env, document, builder, node["reftype"], target, node, content)
            else:
                found = env.get_domain("cpp").resolve_any_xref(env, document, builder, target, node, content)
                link = next((link for _, link in found), None)
        except NoUri:
            return Trial(is_refused=True)
        return Trial(link, has_warned=bool(held.buffer))


def try_intersphinx(node: pending_xref, builder: Builder) -> nodes.Element | None:
    """Return the link that the user's own intersphinx entries give, since those outrank ours."""
    if not InventoryAdapter(builder.env).main_inventory:
        return None
    return resolve_reference_any_inventory(builder.env, not is_external(node), node, _content_of(node))


def has_intersphinx(node: pending_xref, builder: Builder) -> bool:
    """Tell whether intersphinx has the target. Any warning is held back, since it comes again at the real turn."""
    with logging.suppress_logging():
        return try_intersphinx(node.deepcopy(), builder) is not None


def has_own_object(node: pending_xref, builder: Builder) -> bool:
    """Tell whether one of the project's domains has the target, asking them as Sphinx's resolver does."""
    env, target = builder.env, node["reftarget"]
    if node.get("refdomain") in env.domains and node["reftype"] != "myst":
        trial = try_own_objects(node.deepcopy(), target, builder)
        return trial.link is not None or trial.is_refused
    document = _document_of(node, env)
    if docname_join(document, target) in env.all_docs:
        return True
    with logging.suppress_logging():
        for domain in env.domains.values():
            try:
                copy, content = node.deepcopy(), _content_of(node)
                if domain.resolve_any_xref(env, document, builder, target, copy, content):
                    return True
            except NoUri:
                return True
            except NotImplementedError:
                continue
    return False


def _document_of(node: pending_xref, env: BuildEnvironment) -> str:
    """Return a reference's document. Between reading and writing none is current, and before 8.2 that is an error."""
    try:
        return str(node.get("refdoc") or env.docname)
    except KeyError:
        return str(env.config.root_doc)


def _content_of(node: pending_xref) -> nodes.TextElement:
    return cast(nodes.TextElement, node[0].deepcopy())


# Inventories


def named_inventories(env: BuildEnvironment) -> dict[str, Any]:
    """Return where ``:external+name:`` and MyST's ``inv:`` links look. There is no way to register with them."""
    inventories: dict[str, Any] = InventoryAdapter(env).named_inventory
    return inventories


def intersphinx_objects(env: BuildEnvironment) -> Iterator[tuple[str, ...]]:
    """Yield the name of each thing in the user's own intersphinx entries, with its type."""
    for type_, items in InventoryAdapter(env).main_inventory.items():
        for name in items:
            yield name, type_


def load_as_intersphinx(data: bytes, base: str) -> Mapping[str, Any]:
    """Load an inventory with Sphinx's own loader, because the shape of an item differs between versions."""
    return InventoryFile.load(io.BytesIO(data), base, posixpath.join)


def exchange_state(env: BuildEnvironment, topic: str, state: str) -> str | None:
    """Keep a text for the next build, and give the last build's. The environment is all that Sphinx saves."""
    states: dict[str, str] = vars(env).setdefault("inv_builder_states", {})
    earlier, states[topic] = states.get(topic), state
    return earlier


def kept_table(env: BuildEnvironment, topic: str) -> dict[str, Any]:
    """Return a table of our own that lasts from build to build. The environment is all that Sphinx saves."""
    table: dict[str, Any] = vars(env).setdefault(f"inv_builder_{topic}", {})
    return table


# Settings


def share_setting(name: str, default: object, app: Sphinx) -> None:
    """Give a setting its value, and leave its name free: a later extension that adds it too would stop the build."""
    app.add_config_value(name, default, "", types=(dict, list, tuple))
    if name not in app.config.overrides:  # Sphinx would warn of an override for an unknown name
        setattr(app.config, name, getattr(app.config, name))
        del app.config.values[name]


def is_for_intersphinx(name: str, config: Config) -> bool:
    """Tell whether ``name:target`` is intersphinx's to resolve. Its setting for the project's own name is from 8.2."""
    return bool(name) and name in (*config.intersphinx_mapping, getattr(config, "intersphinx_resolve_self", ""))


# Roles


def is_role_taken(name: str, app: Sphinx) -> bool:
    """Tell whether docutils, another extension or a default domain has this role. Sphinx has no way to ask that."""
    if is_role_registered(name) or name in en.roles:
        return True
    domains = filter(None, ["std", app.config.primary_domain])
    return any(name in app.env.get_domain(domain).roles for domain in domains)


def offer_javascript_role(name: str, env: BuildEnvironment) -> None:
    """Add a role unless it exists. add_role_to_domain would clash with sphinx-js, which brings the same roles."""
    env.get_domain("js").roles.setdefault(name, JSXRefRole())


class _NumberedLine(str):
    """A line that keeps its place in its file through Sphinx's filters."""

    __slots__ = ("number",)
    number: int


def watch_literal_includes(note: Callable[[nodes.literal_block, list[int]], None]) -> None:
    """Call a function for the block of each ``literalinclude``, with the number that each line has in its file."""
    registered: Any = directives._directives["literalinclude"]  # type: ignore[attr-defined]

    def run(directive: LiteralInclude) -> list[nodes.Node]:
        result: list[nodes.Node] = registered.run(directive)
        for block in (block for node in result for block in node.findall(nodes.literal_block)):
            if block.get("source") and "diff" not in directive.options:
                note(block, _numbers_of_lines(block["source"], directive))
        return result

    directives.register_directive("literalinclude", type(registered.__name__, (registered,), {"run": run}))


def _numbers_of_lines(file: str, directive: LiteralInclude) -> list[int]:
    reader = LiteralIncludeReader(file, directive.options, directive.config)
    lines: list[str] = []
    with suppress(OSError, ValueError), logging.suppress_logging():  # Sphinx has told of any fault
        for number, text in enumerate(reader.read_file(file)):
            line = _NumberedLine(text)
            line.number = number
            lines.append(line)
        for choose in (reader.start_filter, reader.end_filter, reader.lines_filter):
            lines = choose(lines)
        lines = reader.append_filter(reader.prepend_filter(lines))
        return [getattr(line, "number", -1) for line in lines]
    return []

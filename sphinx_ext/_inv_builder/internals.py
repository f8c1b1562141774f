"""Every use of something that Sphinx or docutils does not promise to keep, each with its reason."""

import io
import posixpath
from collections.abc import Mapping
from typing import Any, NamedTuple, cast

from docutils import nodes
from docutils.parsers.rst.languages import en
from sphinx.addnodes import desc, desc_signature, pending_xref
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.config import Config
from sphinx.domains.javascript import JSXRefRole
from sphinx.environment import BuildEnvironment
from sphinx.errors import NoUri
from sphinx.ext.intersphinx import InventoryAdapter, resolve_reference_any_inventory
from sphinx.util import logging
from sphinx.util.docutils import is_role_registered
from sphinx.util.inventory import InventoryFile

# Intersphinx resolves :external: in a pass at 9, and Sphinx all else at 10.
BEFORE_RESOLVERS = 8
# The Python domain's listener for missing references, which hides built-in names, is at 900.
AFTER_BUILT_INS = 950


# What a pending reference carries. Roles and domains store these for themselves.


def is_external(node: pending_xref) -> bool:
    """``:external:`` marks its nodes so, and they never reach the missing-reference event."""
    return "intersphinx" in node


def external_inventory(node: pending_xref) -> str | None:
    """The name in ``:external+name:``."""
    name: str | None = node.get("inventory")
    return name


def is_in_signature(node: pending_xref) -> bool:
    """Nothing says so. But only roles say whether to warn, and C and C++ have a type of their own for these."""
    return node["reftype"] == "identifier" or "refwarn" not in node or type_in_javascript_field(node) is not None


def type_in_javascript_field(node: pending_xref) -> str | None:
    """Such a field calls a role, with the type for its raw text. The role takes ``Promise<Kiln>`` for a title."""
    if node.get("refdomain") != "js" or "`" in source_of_role(node):
        return None
    if "refwarn" not in node:  # sphinx-js calls no role
        return str(node["reftarget"])
    return source_of_role(node) or None


def source_of_role(node: pending_xref) -> str:
    """Roles take ``~`` and ``()`` off their target, and only the raw text shows what the author wrote."""
    return str(node.rawsource or "")


def is_in_default_role(node: pending_xref) -> bool:
    """Only the raw text shows that no role was written."""
    source = source_of_role(node)
    return source.startswith("`") and source.endswith("`")


def would_sphinx_warn(node: pending_xref, config: Config) -> bool:
    """Of this reference, if it stayed unresolved."""
    return bool(config.nitpicky or node.get("refwarn"))


def longer_names(node: pending_xref) -> list[str]:
    """For the ``a`` of ``a::b::c`` in a signature, ``a::b`` and ``a::b::c``. They follow it, with ``::`` between."""
    names = []
    following = node.findall(descend=False, siblings=True, include_self=False)
    for separator, name in zip(following, following, strict=False):
        if separator.astext() != "::" or not isinstance(name, pending_xref):
            break
        names.append(name["reftarget"])
    return names


def doxygen_id_from_breathe(node: pending_xref) -> str | None:
    """Breathe refers to all that a comment names by a label, which is Doxygen's id for it."""
    id_: str | None = node.get("refid")
    return id_ if node["reftype"] == "ref" else None


def python_class_around(node: pending_xref) -> str | None:
    name: str | None = node.get("py:class")
    return name


def python_name_of(description: desc) -> tuple[str, str]:
    """The module and the qualified name, which the Python domain leaves on a signature."""
    signature = description.next_node(desc_signature)
    if signature is None or description["domain"] != "py":
        return "", ""
    return signature.get("module") or "", signature.get("fullname", "")


def enclosing_names(node: pending_xref, domain: str) -> list[str]:
    """A domain's current scope, outermost first. No domain offers it, and C and C++ keep it in a key of their own."""
    if key := node.get(f"{domain}:parent_key"):
        return [str(step[0]) for step in key.data]
    parts = [node.get(f"{domain}:{part}") for part in ("module", "class", "object")]
    return [part for part in parts if part and isinstance(part, str)]


def insist_on_warning(node: pending_xref) -> None:
    """Every listener is called, even after one has succeeded, so only Sphinx knows whether a warning is due."""
    node["refwarn"] = True


def stop_further_warnings(node: pending_xref) -> None:
    """The standard domain's listener would warn of a ``:ref:`` again."""
    node["reftype"] = ""


def is_suppressed(node: pending_xref, config: Config) -> bool:
    """Our warnings about a reference have types of their own, and should obey those of Sphinx's too."""
    return logging.is_suppressed_warning("ref", node["reftype"], config.suppress_warnings)


# Asking the other resolvers, for references that we take before their turn.


class Trial(NamedTuple):
    link: nodes.Element | None = None
    is_refused: bool = False  # the domain wants no link from anyone
    has_warned: bool = False


def try_own_objects(node: pending_xref, target: str, builder: Builder) -> Trial:
    """What the C or C++ domain would do. It warns of a target that it cannot parse, and no setting silences that."""
    env = builder.env
    document = node.get("refdoc", env.docname)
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
    """The user's own intersphinx entries outrank ours."""
    return resolve_reference_any_inventory(builder.env, not is_external(node), node, _content_of(node))


def _content_of(node: pending_xref) -> nodes.TextElement:
    return cast(nodes.TextElement, node[0].deepcopy())


# Inventories


def named_inventories(env: BuildEnvironment) -> dict[str, Any]:
    """``:external+name:`` and MyST's ``inv:`` links look here, and there is no way to register with them."""
    inventories: dict[str, Any] = InventoryAdapter(env).named_inventory
    return inventories


def load_as_intersphinx(data: bytes, base: str) -> Mapping[str, Any]:
    """The shape of an item differs between versions, so Sphinx's own loader makes them."""
    return InventoryFile.load(io.BytesIO(data), base, posixpath.join)


def exchange_state(env: BuildEnvironment, state: str) -> str | None:
    """Keep a text for the next build, and give the last build's. The environment is all that Sphinx saves."""
    earlier: str | None = getattr(env, "inv_builder_state", None)
    env.inv_builder_state = state  # type: ignore[attr-defined]
    return earlier


# Settings


def share_setting(name: str, default: object, app: Sphinx) -> None:
    """Give a setting its value, and leave its name free: a later extension that adds it too would stop the build."""
    app.add_config_value(name, default, "", types=(dict, list, tuple))
    if name not in app.config.overrides:  # Sphinx would warn of an override for an unknown name
        setattr(app.config, name, getattr(app.config, name))
        del app.config.values[name]


def is_for_intersphinx(name: str, config: Config) -> bool:
    """Whether ``name:target`` is intersphinx's to resolve. Its setting for the project's own name is from 8.2."""
    return bool(name) and name in (*config.intersphinx_mapping, getattr(config, "intersphinx_resolve_self", ""))


# Roles


def is_role_taken(name: str, app: Sphinx) -> bool:
    """Adding a role would hide one of docutils', another extension's or a default domain's, with no way to ask."""
    if is_role_registered(name) or name in en.roles:
        return True
    domains = filter(None, ["std", app.config.primary_domain])
    return any(name in app.env.get_domain(domain).roles for domain in domains)


def offer_javascript_role(name: str, env: BuildEnvironment) -> None:
    """add_role_to_domain would clash with sphinx-js, which brings these roles in a domain of its own."""
    env.get_domain("js").roles.setdefault(name, JSXRefRole())

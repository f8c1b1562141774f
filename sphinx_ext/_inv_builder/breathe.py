"""Breathe's references to what Doxygen took from another project's tag file."""

from pathlib import Path

from sphinx.application import Sphinx

from inv_builder.lookup.choice import Answer
from inv_builder.lookup.finder import Finder
from sphinx_ext._inv_builder import internals
from sphinx_ext._inv_builder.reference import Reference


def find(reference: Reference, finder: Finder, app: Sphinx) -> Answer:
    label = internals.doxygen_id_from_breathe(reference.node)
    if label is None:
        return Answer()
    labels = [label]
    if getattr(app.config, "breathe_use_project_refids", False):
        projects = [*app.config.breathe_projects, *app.config.breathe_projects_source]
        labels = [label.removeprefix(project) for project in projects if label.startswith(project)]
    for id_ in labels:
        answer = finder.index.doxygen_ids.find(id_)
        if answer and not _is_projects_own(id_, app):
            return answer
    return Answer()


def _is_projects_own(id_: str, app: Sphinx) -> bool:
    """The project may have a ``util.h`` too, which it does not show."""
    folders = [Path(app.confdir, folder) for folder in getattr(app.config, "breathe_projects", {}).values()]
    folders += Path(app.doctreedir).parent.glob("breathe/doxygen/*/xml")  # where Breathe runs Doxygen itself
    return any((folder / f"{id_}.xml").is_file() for folder in folders)

"""The whole way from locations to an inventory."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from inv_builder import inventory
from inv_builder.addresses import without_credentials
from inv_builder.check import check
from inv_builder.collect import Findings
from inv_builder.errors import InvBuilderError
from inv_builder.locate import locate
from inv_builder.merge import scoped, typescript
from inv_builder.merge.languages import domains_of
from inv_builder.model import Inventory, Row, Symbol
from inv_builder.options import Options
from inv_builder.report import Report
from inv_builder.rows.declarations import declaration_rows
from inv_builder.rows.derived import inherited_rows, python_rows
from inv_builder.rows.javascript import documents, javascript_rows
from inv_builder.rows.labels import label_rows
from inv_builder.sources.access import Access
from inv_builder.sources.base import Source


class Conversion(NamedTuple):
    inventory: Inventory
    report: Report
    url: str  # of the site's root, if the first source showed it


def convert(locations: Sequence[str], options: Options, access: Access, for_writing: bool = True) -> Conversion:
    names = ", ".join(map(without_credentials, locations))
    report = Report()
    findings = Findings(options, report)
    url = ""
    with _collector_paused():
        for location in locations:
            for found in locate(location, access):
                findings.add(found)
                if not url and not found.source.is_local:
                    url = found.source.name()
        is_ready = findings.rows and not for_writing and len(locations) == 1
        rows = findings.rows if is_ready else _rows(findings, options, report, names)
    if not rows:
        causes = "".join(f" {line.rstrip('.')}." for line in (*report.warnings, *report.remarks()[:1]))
        raise InvBuilderError(
            f"{names}: holds no symbols.{causes} Check that it is complete, and that the code is documented."
        )
    project = options.project or next((project.name for project in findings.projects if project.name), "")
    version = options.version or next((project.version for project in findings.projects if project.version), "")
    return Conversion(Inventory(project, version, rows), report, url)


def _rows(findings: Findings, options: Options, report: Report, names: str) -> list[Row]:
    declared = scoped.merge(findings.doxygen(), report)
    scripts = findings.typedoc_declared
    if findings.typedoc_indexed:
        scripts = typescript.with_details(findings.typedoc_indexed, scripts)
    else:
        report.absorb(findings.assumptions)
    scripts = typescript.merge(scripts, report)
    existing = findings.rows
    domains = domains_of(declared, options.language)
    if options.verify:
        # Before the rows are made, so that a bare name leads to the first overload that is alive.
        things: list[Symbol | Row] = [*declared, *scripts, *existing]
        dead = _dead([thing.address for thing in things], findings.sites, names)
        report.skip("dead: the page or anchor is not on the site", sum(thing.address in dead for thing in things))
        declared, scripts = ([s for s in symbols if s.address not in dead] for symbols in (declared, scripts))
        existing = [row for row in existing if row.address not in dead]
    rows = list(declaration_rows(declared, domains, options.for_doxylink, report))
    rows += label_rows(declared + documents(scripts), rows)
    rows = inventory.accept([*rows, *javascript_rows(scripts, report), *existing], report)
    if options.python:
        rows = inventory.accept([*rows, *python_rows(rows, options.python, report)], report)
    if options.inherited:
        rows = inventory.accept([*rows, *inherited_rows(rows)], report)
    return rows


def _dead(addresses: list[str], sites: list[Source], names: str) -> set[str]:
    if not sites:
        raise InvBuilderError(f"{names}: there is no site to verify against. Add the site's folder or URL as a source.")
    dead = set(addresses)
    for site in sites:
        verdict = check(dead, site)
        if verdict.unreadable:
            raise InvBuilderError(next(iter(verdict.unreadable.values())))
        dead = verdict.dead
    return dead


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Conversion makes many small tuples and no cycles, so looking for cycles only costs time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()

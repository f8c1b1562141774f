"""The commands. Each command imports its machinery when it runs, so that ``--help`` is instant."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from inv_builder.cli.text import tell, warn
from inv_builder.core.errors import InvBuilderError
from inv_builder.core.options import FORMATS, LANGUAGES, ROUTERS, Options
from inv_builder.version import __version__

if TYPE_CHECKING:
    from inv_builder.sources.access import Access

_quiet = click.option("-q", "--quiet", is_flag=True, help="Print no summary and no progress.")
_complete = click.option("--complete", is_flag=True, help="Read every page, however large the site.")
_verbose = click.option("-v", "--verbose", is_flag=True, help="Name each file as it is read.")


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, "-V", "--version", prog_name="inv-builder", message="%(prog)s %(version)s")
def main() -> None:
    """Make a Sphinx inventory for a Doxygen or TypeDoc site.

    \b
    Example:
      inv-builder build https://eigen.example/dox/ -o eigen.inv
    """


@main.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option("-o", "--output", metavar="FILE", help="Where to write; - for standard output.  [default: objects.inv]")
@click.option(
    "--format",
    "format_",
    type=click.Choice(list(FORMATS)),
    default="inv",
    help="text and json are sphobjinv's readable forms, and go to objects.txt and objects.json.",
)
@click.option("--project", metavar="NAME", help="The project's name, if not the site's.")
@click.option("--project-version", "version", metavar="V", help="Its version, if not the site's.")
@click.option("--language", type=click.Choice(LANGUAGES), help="The code's language, in place of the detected one.")
@click.option(
    "--python",
    multiple=True,
    metavar="SCOPE=MODULE",
    help="Add Python names for wrapped C++, as in cv=cv2 or =vtk. Repeat it for more.",
)
@click.option("--inherited", is_flag=True, help="Write inherited members under each class.")
@click.option("--typedoc-version", metavar="V", help="The TypeDoc that wrote a JSON source.")
@click.option("--router", type=click.Choice(ROUTERS), metavar="NAME", help=f"Its router: {', '.join(ROUTERS)}.")
@_complete
@click.option("--verify", is_flag=True, help="Leave out rows whose address is dead.")
@click.option("--strict", is_flag=True, help="Turn warnings into failure.")
@_quiet
@_verbose
def build(
    sources: tuple[str, ...],
    output: str | None,
    format_: str,
    python: tuple[str, ...],
    strict: bool,
    quiet: bool,
    verbose: bool,
    **rest: Any,
) -> None:
    """Convert a site into an objects.inv.

    A SOURCE is a site's folder, URL or archive, a page in it, or one index
    file. Several sources merge into one inventory.

    \b
    Example:
      inv-builder build build/html -o build/html/objects.inv
    """
    from inv_builder.api import write_inventory
    from inv_builder.cli import summary

    options = Options(python=_python_modules(python), **rest)
    if faults := options.faults():
        raise click.UsageError("; ".join(faults) + ".")
    if output is None:
        output = FORMATS[format_]
    with _working(quiet, verbose) as access:
        conversion = write_inventory(sources, output, format_, options, strict, access)
    warn(conversion.report.warnings)
    if not quiet:
        tell(summary.lines(conversion, output))


def _python_modules(pairs: tuple[str, ...]) -> dict[str, list[str]]:
    modules: dict[str, list[str]] = {}
    for pair in pairs:
        scope, equals, module = pair.partition("=")
        if not equals:
            raise click.UsageError("--python takes CPP_SCOPE=PYTHON_MODULE, as in cv=cv2.")
        modules.setdefault(scope, []).append(module)
    return modules


@main.command()
@click.argument("source")
@click.argument("query")
@click.option("-k", "--kind", "kinds", multiple=True, metavar="KIND", help="Only this kind, such as class or cpp:func.")
@click.option(
    "-n", "--limit", type=click.IntRange(0), default=10, metavar="N", help="At most N hits; 0 for all.  [default: 10]"
)
@click.option("--myst", is_flag=True, help="Spell roles for MyST Markdown.")
@click.option("--json", "as_json", is_flag=True, help="Print the hits as JSON.")
@_complete
@_quiet
@_verbose
def search(
    source: str,
    query: str,
    kinds: tuple[str, ...],
    limit: int,
    myst: bool,
    as_json: bool,
    complete: bool,
    quiet: bool,
    verbose: bool,
) -> None:
    """Find a name, and print the role that links to it.

    SOURCE is an objects.inv, or anything that build takes. QUERY may be
    short or misspelt. With no hit the status is 1.

    \b
    Example:
      inv-builder search objects.inv Mat::create
    """
    from inv_builder.cli import hits
    from inv_builder.convert import open_inventory
    from inv_builder.lookup import search as lookup
    from inv_builder.lookup.finder import Finder

    with _working(quiet, verbose) as access:
        conversion = open_inventory(source, Options(complete=complete), access)
    warn(conversion.report.warnings)
    rows = conversion.inventory.rows
    finder = Finder(rows)
    found = lookup.search(finder, query, lambda row: not kinds or finder.is_of_kind(row, kinds), limit or None)
    hits.show(found, conversion.url, myst, as_json)
    if not found:
        if not quiet:
            tell([hits.advice(query, kinds, rows, finder)])
        sys.exit(1)


@main.command()
@click.argument("inventory")
@click.argument("site")
@_quiet
@_verbose
def check(inventory: str, site: str, quiet: bool, verbose: bool) -> None:
    """Test every address of an inventory against its site.

    SITE is a folder, an archive or a URL. Dead rows go to standard output,
    and then the status is 1.

    \b
    Example:
      inv-builder check objects.inv https://eigen.example/dox/
    """
    from inv_builder.check import check_inventory
    from inv_builder.cli import verdict

    with _working(quiet, verbose) as access:
        loaded, found = check_inventory(inventory, site, access)
    faults = list(verdict.faults(loaded, found))
    for line in faults:
        click.echo(line)
    if not quiet:
        tell(verdict.totals(loaded, found))
    if faults:
        sys.exit(1)


@contextmanager
def _working(quiet: bool, verbose: bool) -> Iterator["Access"]:
    """Shows progress, and turns a failure into a message and a status."""
    from inv_builder.cli.progress import progress
    from inv_builder.sources.access import Access

    try:
        with Access() as access, progress(access.ledger, quiet, verbose):
            yield access
    except InvBuilderError as error:
        tell(f"error: {line}" for line in str(error).splitlines())
        sys.exit(1)
    except KeyboardInterrupt:
        tell(["interrupted"])
        sys.exit(130)

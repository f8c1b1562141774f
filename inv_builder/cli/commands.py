"""The commands. Each command imports its machinery when it runs, so that ``--help`` is instant."""

import atexit
import gc
import io
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, wraps
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from inv_builder.cli.text import tell, warn
from inv_builder.core.errors import InvBuilderError, failing_clearly
from inv_builder.core.garbage import rare_collections
from inv_builder.core.options import FORMATS, LANGUAGES, ROUTERS, Options, rate_faults, user_agent_faults
from inv_builder.version import __version__

if TYPE_CHECKING:
    from inv_builder.sources.access import Access

_HOST_OR_SCHEME = re.compile(r"$|//|[^/]*:|[\w.-]+\.[A-Za-z]{2,}(?:/|$)")

_complete = click.option("--complete", is_flag=True, help="Read every page, and not only those that are needed.")
_refresh = click.option("--refresh", is_flag=True, help="Read a remote site again, and not its cached inventory.")


class _CommonOptions(NamedTuple):
    """The options that every command has: how to ask a server, and how much to say."""

    rate: float | None
    user_agent: str | None
    quiet: bool
    verbose: bool


def _with_common_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of ``_CommonOptions``, as one argument."""

    @click.option("--rate", type=float, metavar="N", help="Send at most N requests a second.")
    @click.option("--user-agent", metavar="TEXT", help="Tell servers who is asking.")
    @click.option("-q", "--quiet", is_flag=True, help="Print no summary and no progress.")
    @click.option("-v", "--verbose", is_flag=True, help="Name each file as it is read.")
    @wraps(command)
    def run(rate: float | None, user_agent: str | None, quiet: bool, verbose: bool, **rest: Any) -> None:
        if faults := rate_faults(rate) + user_agent_faults(user_agent):
            raise click.UsageError("; ".join(faults) + ".")
        command(common=_CommonOptions(rate, user_agent, quiet, verbose), **rest)

    return run


class _Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        """Run a command. On Windows, click would expand the ``~`` of ``~Shape`` and the ``*`` of ``operator*``."""
        return super().main(*args, **{"windows_expand_args": False, **kwargs})


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, "-V", "--version", prog_name="inv-builder", message="%(prog)s %(version)s")
def main() -> None:
    """Make a Sphinx inventory for a Doxygen or TypeDoc site.

    \b
    Example:
      inv-builder build https://eigen.example/dox/ -o eigen.inv
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a site's names may not be in the terminal's encoding
    click.get_current_context().with_resource(rare_collections())
    atexit.register(gc.freeze)  # or Python searches all modules for garbage, only to end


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
@click.option(
    "--complete/--no-complete", default=True, help="Read every page, or only the indexes.  [default: --complete]"
)
@click.option("--summaries", is_flag=True, help="Keep first sentences and types, for tooltips and code.")
@click.option("--verify", is_flag=True, help="Leave out names whose link is dead.")
@click.option("--strict", is_flag=True, help="Turn warnings into failure.")
@_with_common_options
def build(
    sources: tuple[str, ...],
    output: str | None,
    format_: str,
    python: tuple[str, ...],
    strict: bool,
    common: _CommonOptions,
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

    options = Options(python=_python_modules(python), types=rest["summaries"], **rest)
    if faults := options.faults():
        raise click.UsageError("; ".join(faults) + ".")
    if output is None:
        output = FORMATS[format_]
    with _working(common, *sources) as access:
        conversion = write_inventory(sources, output, format_, options, strict, access)
    warn(conversion.report.warnings)
    if not common.quiet:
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
@_refresh
@_with_common_options
def search(
    source: str,
    query: str,
    kinds: tuple[str, ...],
    limit: int,
    myst: bool,
    as_json: bool,
    complete: bool,
    refresh: bool,
    common: _CommonOptions,
) -> None:
    """Find a name or a URL, and print the role that links to it.

    SOURCE is an objects.inv, or anything that build takes. QUERY is a name,
    which may be short or misspelt, or a link into the site. With no hit the
    status is 1.

    \b
    Example:
      inv-builder search objects.inv Mat::create
    """
    from inv_builder.cli import hits, searching
    from inv_builder.cli.inventories import open_source

    needs_of = partial(searching.needs_of, query, kinds, limit or None)
    with _working(common, source) as access:
        opened = open_source(source, _options_for_lookup(complete), refresh, access, needs_of)
        found = searching.find(query, kinds, limit or None, opened)
    warn(opened.warnings)
    hits.show(found, opened.url, myst, as_json)
    if found.verdict and not common.quiet:
        tell([found.verdict])
    if found.complaint:
        if not common.quiet:
            tell([found.complaint])
        sys.exit(1)


@main.command()
@click.argument("source")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--url", metavar="URL", help="Where the site is published: a URL, or a path in Sphinx's output.")
@click.option("--write", is_flag=True, help="Change the files, and show no diff.")
@click.option("--repair", is_flag=True, help="Mend dead links where only one thing can be meant.")
@_complete
@_refresh
@_with_common_options
def adopt(
    source: str,
    paths: tuple[str, ...],
    url: str | None,
    write: bool,
    repair: bool,
    complete: bool,
    refresh: bool,
    common: _CommonOptions,
) -> None:
    """Turn the pasted URLs of a site into roles.

    SOURCE is as for search. A PATH is a reStructuredText or Markdown file, or
    a folder of them. Without --write, it only shows a diff.

    \b
    Example:
      inv-builder adopt https://eigen.example/dox/ docs --write
    """
    from inv_builder.cli.adopting import Adoption
    from inv_builder.core.addresses import is_url
    from inv_builder.output import write_to_standard_output

    if url is not None and not is_url(url) and _HOST_OR_SCHEME.match(url):
        raise click.UsageError("--url must start with https:// or http://, or be a path such as api/ or ./v1.2/.")
    with _working(common, source) as access:
        adoption = Adoption(source, paths, url, repair, _options_for_lookup(complete), refresh, access)
    has_stopped = True
    with _failing_cleanly():
        try:
            if write:
                adoption.write()
            else:
                write_to_standard_output(adoption.diff())
            has_stopped = bool(adoption.failures)
        finally:
            warn(adoption.warnings)
            tell(adoption.lists())
            if has_stopped or not common.quiet:
                tell(adoption.summary())
    if has_stopped:
        sys.exit(1)


@main.command()
@click.argument("inventory")
@click.argument("site")
@_with_common_options
def check(inventory: str, site: str, common: _CommonOptions) -> None:
    """Test every address of an inventory against its site.

    SITE is a folder, an archive or a URL. Dead links go to standard output,
    and then the status is 1.

    \b
    Example:
      inv-builder check objects.inv https://eigen.example/dox/
    """
    from inv_builder.check import check_inventory
    from inv_builder.cli import verdict

    with _working(common, inventory) as access:
        loaded, found = check_inventory(inventory, site, access)
    faults = list(verdict.faults(loaded, found))
    for line in faults:
        click.echo(line)
    if not common.quiet:
        tell(verdict.totals(loaded, found))
    if faults:
        sys.exit(1)


def _options_for_lookup(complete: bool) -> Options:
    """Return the options of ``search`` and ``adopt``. They are the same, so that the two share a cache."""
    return Options(complete=complete, summaries=True, grows=True)


@contextmanager
def _working(common: _CommonOptions, *sources: str) -> Iterator["Access"]:
    from inv_builder.cli.progress import progress
    from inv_builder.core.addresses import without_credentials
    from inv_builder.sources.access import Access
    from inv_builder.sources.http.settings import Network, Patience

    patience = Patience(announce=lambda text: tell([text]))
    access = Access(Network.of(common.rate, common.user_agent, patience))
    clear_failure = failing_clearly(", ".join(map(without_credentials, sources)))
    shown_progress = progress(access.log, common.quiet, common.verbose)
    with _failing_cleanly(), clear_failure, access, shown_progress:
        yield access


@contextmanager
def _failing_cleanly() -> Iterator[None]:
    """Turn a failure into a message and an exit status."""
    try:
        yield
    except InvBuilderError as error:
        tell(f"error: {line}" for line in str(error).splitlines())
        sys.exit(1)
    except KeyboardInterrupt:
        tell(["interrupted"])
        sys.exit(130)

"""The public function. It imports the machinery only when called, to keep the command's start quick."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from inv_builder.core.errors import InvBuilderError, failing_clearly
from inv_builder.core.garbage import rare_collections
from inv_builder.core.options import FORMATS, Options, PythonModules, rate_faults, user_agent_faults

if TYPE_CHECKING:
    from inv_builder.convert import Conversion
    from inv_builder.sources.access import Access


class Summary(NamedTuple):
    """What ``build`` did. The texts are for people, and may be reworded."""

    project: str
    version: str
    rows: Mapping[str, int]  # by type, such as "cpp:class"
    indexes: Sequence[str]
    notes: Sequence[str]
    warnings: Sequence[str]


def build(
    sources: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    output: str | os.PathLike[str] = "objects.inv",
    *,
    project: str | None = None,
    project_version: str | None = None,
    language: str | None = None,
    python: PythonModules | None = None,
    inherited: bool = False,
    typedoc_version: str | None = None,
    router: str | None = None,
    verify: bool = False,
    complete: bool = True,
    summaries: bool = False,
    strict: bool = False,
    format: str = "inv",
    rate: float | None = None,
    user_agent: str | None = None,
) -> Summary:
    """Convert one source or several, as ``inv-builder build`` does.

    Raises InvBuilderError on any failure, and then leaves an earlier output as it was.
    """
    from inv_builder.core.addresses import without_credentials
    from inv_builder.sources.access import Access
    from inv_builder.sources.http.settings import Network

    if isinstance(sources, str | os.PathLike):
        sources = [sources]
    locations = [os.fspath(source) for source in sources]
    options = Options(
        project, project_version, language, python, inherited, typedoc_version, router, verify, complete, summaries
    )
    options = options._replace(types=summaries)
    faults = options.faults() + rate_faults(rate) + user_agent_faults(user_agent)
    if not locations:
        faults.append("no source was given; name a site or an index")
    if format not in FORMATS:
        faults.append(f"format is {format!r}; choose one of {', '.join(FORMATS)}")
    if faults:
        raise InvBuilderError("\n".join(faults))
    names = ", ".join(map(without_credentials, locations))
    with failing_clearly(names), Access(Network.of(rate, user_agent)) as access:
        conversion = write_inventory(locations, os.fspath(output), format, options, strict, access)
    return _summarise(conversion)


def write_inventory(
    locations: Sequence[str], output: str, format_: str, options: Options, strict: bool, access: Access
) -> Conversion:
    """Convert the sources and write the result. ``output`` is a path, or ``-`` for standard output."""
    from pathlib import Path

    from inv_builder.convert import convert
    from inv_builder.inventory import forms
    from inv_builder.output import replace_file, write_to_standard_output

    _refuse_to_overwrite(locations, output)
    with rare_collections():
        conversion = convert(locations, options, access)
    if strict and conversion.report.warnings:
        refusal = f"{output} was not written, because strict mode turns warnings into failure."
        raise InvBuilderError("\n".join([*conversion.report.warnings, refusal]))
    data = forms.render(conversion.inventory, format_)
    if output == "-":
        write_to_standard_output(data)
    else:
        replace_file(Path(output), data)
    return conversion


def _refuse_to_overwrite(locations: Sequence[str], output: str) -> None:
    """Raise an error if the output is a source too. An inventory may be, because all its rows are kept."""
    for location in locations:
        is_output = os.path.realpath(location) == os.path.realpath(output)
        if is_output and not location.endswith(".inv"):
            raise InvBuilderError(f"{output}: is a source too, and would be overwritten. Name another output.")


def _summarise(conversion: Conversion) -> Summary:
    project, version, rows = conversion.inventory
    report = conversion.report
    counts = Counter(row.type for row in rows)
    by_type = dict(sorted(counts.items()))
    return Summary(project, version, by_type, report.indexes, report.remarks(), report.warnings)

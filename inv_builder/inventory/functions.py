"""The rows that hold the parameters of C++ functions."""

from collections.abc import Iterator

from inv_builder.core.model import FUNCTIONS, Row, Symbol, of_kind
from inv_builder.core.report import Report
from inv_builder.inventory.private import DEFAULTS, HEADER, PARAMETERS, TEMPLATE_KIND, private_row
from inv_builder.spelling.parameters import count_defaults, normalise, without_modifiers


def function_rows(symbols: list[Symbol], report: Report) -> Iterator[Row]:
    """Yield a row for each overload, and a private row with the parameters of each function that has none."""
    by_name: dict[str, list[Symbol]] = {}
    for function in of_kind(symbols, *FUNCTIONS):
        if "cpp" in function.domains:
            by_name.setdefault("::".join(function.path), []).append(function)
    for name, declarations in by_name.items():
        if name.endswith("operator()"):  # Sphinx's role takes the brackets off
            first = declarations[0]
            yield Row(name.removesuffix("()"), "cpp:function", first.address, priority=first.priority)
        yield from _rows_of_one_name(name, declarations, report)


def _takes(function: Symbol) -> str:
    """Return what a function's first template argument is. That tells it from another with the same parameters."""
    if not function.header:
        return "none"
    return "value" if function.starts_with_value else "type"


def _rows_of_one_name(name: str, declarations: list[Symbol], report: Report) -> Iterator[Row]:
    by_parameters: dict[str, Symbol] = {}
    defaults: dict[str, int] = {}
    unknown = 0
    for function in declarations:
        if function.parameters is None:
            unknown += 1
            continue
        parameters = normalise(function.parameters)
        first = by_parameters.setdefault(parameters, function)
        if first.identity != function.identity and _takes(first) != _takes(function):
            yield private_row(TEMPLATE_KIND, name + parameters, function.address, [_takes(function), first.address])
        elif first.identity != function.identity:
            report.skip("an overload with the same parameter types as an earlier one")
        if count := count_defaults(function.parameters):
            defaults.setdefault(parameters, count)

    # One declaration may be documented on two pages, of which only one states its parameters.
    has_unknown_overloads = unknown and len({function.identity for function in declarations}) > 1
    if len(by_parameters) > 1 or has_unknown_overloads:
        report.skip("an overload whose parameters no index states", unknown)
        for parameters, function in list(by_parameters.items()):
            by_parameters.setdefault(without_modifiers(parameters), function)
        for parameters, function in by_parameters.items():
            yield Row(name + parameters, "cpp:function", function.address, "-", function.priority)
            if function.header:
                yield private_row(HEADER, name + parameters, function.address, [f"<{';'.join(function.header)}>"])
            if parameters in defaults:
                yield private_row(DEFAULTS, name + parameters, function.address, [str(defaults[parameters])])
    else:
        for parameters in by_parameters:
            yield private_row(PARAMETERS, name, declarations[0].address, [parameters])
            if parameters in defaults:
                yield private_row(DEFAULTS, name, declarations[0].address, [str(defaults[parameters])])

"""g++ as the judge of C++ lookup. ``python -m tests.compiler.judge DOXYGEN_VERSION LIBRARIES [FIRST_SEED]`` counts."""

import itertools
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from lxml import html

from tests.compiler.libraries import FUNCTIONS, VALUES, Library
from tests.extension.conftest import Project, links_in
from tests.tools import generators

_HELPERS = """struct Own0 {}; struct Own1 {};
template <int line, int number> [[deprecated]] void show() {}"""
_SHOWN = re.compile(r"int line = (\d+); int number = (\d+)")
_PLACE = re.compile(r"^probes\.cpp:(\d+):\d+: +(?:error|required from)", re.MULTILINE)
_DOXYFILE = """QUIET=YES WARNINGS=NO WARN_IF_UNDOCUMENTED=NO GENERATE_LATEX=NO HAVE_DOT=NO CASE_SENSE_NAMES=YES
PREDEFINED=DOXYGEN FILE_PATTERNS=*.h VERBATIM_HEADERS=NO EXTRACT_STATIC=YES ALWAYS_DETAILED_SEC=YES"""
_URL = "https://lib.example/"
_TRIES = 1200  # references for each library


class Case(NamedTuple):
    scope: str
    name: str
    number: int  # of the declaration that g++ takes it for


def _compile(text, folder):
    (folder / "probes.cpp").write_text(text)
    call = ["g++", "-std=c++17", "-fsyntax-only", "-fno-diagnostics-show-caret", "probes.cpp"]
    result = subprocess.run(call, cwd=folder, capture_output=True, text=True, env={"PATH": "/usr/bin:/bin"})
    return result.returncode == 0, result.stderr


def _number_of(name):
    """The expression for the number of what a name means."""
    last = name.rpartition("::")[2]
    if name.endswith(">"):
        return f"{name}::self"
    if last in VALUES:
        return name
    return f"{name}()" if last in FUNCTIONS else f"({name}_id ? {name}_id : {name}::self)"


def cases_of(library):
    """Return the references that g++ accepts. A library that does not compile has none."""
    references = library.references(_TRIES) + list(dict.fromkeys(library.instances(_TRIES // 20)))
    lines = [*library.text().splitlines(), *_HELPERS.splitlines()]
    asked = {}
    for scope in [None, *library.scopes]:
        lines.append(scope.opening if scope else "void probe() {")
        for name in (name for own, name in references if own is scope):
            lines.append(f"show<{len(lines) + 1}, {_number_of(name)}>();")
            asked[len(lines)] = (scope.name if scope else "", name)
        lines.append(scope.closing if scope else "}")

    with tempfile.TemporaryDirectory() as folder:
        if not _compile(library.text(), Path(folder))[0]:
            return []
        while True:
            is_sound, output = _compile("\n".join(lines), Path(folder))
            if is_sound:
                return [Case(*asked[int(line)], int(number)) for line, number in dict(_SHOWN.findall(output)).items()]
            blamed = {int(line) for line in _PLACE.findall(output) if int(line) in asked and lines[int(line) - 1]}
            if not blamed:
                return []
            for line in blamed:
                lines[line - 1] = ""


def _numbers_on(page):
    """The number in the documentation at each of a page's anchors, read apart from the product."""
    root = html.parse(page)
    texts = {"": root.xpath("string(//div[@class='textblock'])")}
    for block in root.xpath("//div[@class='memitem']"):
        texts[block.xpath("string(preceding-sibling::a[1]/@id)")] = block.xpath("string(div[@class='memdoc'])")
    for cell in root.xpath("//td[@class='fieldname']"):
        texts[cell.xpath("string(a/@id)")] = cell.getnext().text_content()
    return {anchor: int(found[1]) for anchor, text in texts.items() if (found := re.search(r"N(\d+)", text))}


def _our_numbers(cases, work):
    project = Project(work / "project")
    text = ""
    for case in cases:
        name = case.name.replace("<", r"\<")
        role = "cpp:func" if name.endswith(tuple(FUNCTIONS)) else "cpp:any"
        text += f".. cpp:namespace:: {case.scope or 'NULL'}\n\n:{role}:`{name}`\n\n"
    result = project(text, inv_builder_mapping={"lib": (_URL, str(work / "html"))}, nitpicky=False)
    pages = {}
    for paragraph in result.body.xpath(".//p"):
        (link, *_) = links_in(paragraph)[1] or [""]
        page, _, anchor = link.removeprefix(_URL).partition("#")
        if link and page not in pages:
            pages[page] = _numbers_on(work / "html" / page)
        yield (pages[page].get(anchor, 0), link) if link else (None, "")


def verdicts(doxygen, seeds, work, without=(), settings=""):
    """Yield each case after "same", "other" or "unlinked", and before our link."""
    numbers = itertools.count(1)
    libraries = [Library(seed, numbers, frozenset(without)) for seed in seeds]
    with ThreadPoolExecutor(2) as pool:
        by_library = list(pool.map(cases_of, libraries))
    for library, cases in zip(libraries, by_library, strict=True):
        if cases:
            (work / f"{library.top}.h").write_text(library.text())
    subprocess.run([doxygen, "-"], input="\n".join(f"{_DOXYFILE} {settings}".split()), text=True, cwd=work, check=True)
    cases = [case for cases in by_library for case in cases]
    for case, (number, link) in zip(cases, _our_numbers(cases, work), strict=True):
        yield "unlinked" if number is None else "same" if number == case.number else "other", case, link


if __name__ == "__main__":
    version, count, first = sys.argv[1], int(sys.argv[2]), int("".join(sys.argv[3:4]) or 0)
    counts = Counter()
    for start in range(first, first + count, 20):
        with tempfile.TemporaryDirectory() as folder:
            seeds = range(start, min(start + 20, first + count))
            for verdict, case, link in verdicts(generators.doxygen(version), seeds, Path(folder)):
                counts[verdict] += 1
                if verdict != "same":
                    print(verdict, *case, link)
    print(dict(counts))

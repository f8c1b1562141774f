"""Every fault at every request, and the loss of every file. ``python -m tests.tools.sweep`` runs all and counts."""

import re
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path
from unittest import mock

from inv_builder import InvBuilderError, build, inventory
from inv_builder.core.addresses import page_of
from inv_builder.generators import crawl
from inv_builder.lookup.writing import role_text
from inv_builder.sources.http import session
from tests.extension.conftest import Project, links_in
from tests.tools import sites
from tests.tools.server import Server

LOGIN = b"""<!DOCTYPE html><html><head><title>Example Corp</title></head>
<body><form action="/session"><input name="user"><input type="password"></form></body></html>"""

# Each fixture, with what its other build changes: a member's name, and its anchor.
SITES = {
    "cpp-1.9.4-plain": [(r"\bpin\b", "clip"), ("a3696e0ce553ca56c4b329f838ec85f86", "a" + "5" * 32)],
    "tskiln-0.22.18-modules": [(r"\bfire\b", "bake")],
    "tskiln-0.28.20-modules": [(r"\bfire\b", "bake"), ("v2.0.0", "v2.1.0")],
    "poxy-0.27.2-kiln": [(r"\bcool\b", "chill")],
    "mdkiln-docusaurus-table": [(r"\bfire\b", "bake")],
    "mdkiln-vitepress-list": [(r"\bfire\b", "bake")],
}


def two_builds(name, work):
    """The roots of a fixture, without its tag file, and of a later build."""
    first, second = (sites.unpack(name, work / build) for build in ("first", "second"))
    for folder in (first, second):
        (folder / "geo.tag").unlink(missing_ok=True)
    for pattern, replacement in SITES[name]:
        sites.rewrite(filter(Path.is_file, (second / "html").rglob("*")), pattern, replacement)
    for index in second.glob("html/assets/search.js"):  # TypeDoc packs it, so no pattern has changed it
        index.write_bytes(index.read_bytes() + b"\n")
    return first / "html", second / "html"


def faults(other_build):
    def cut(request):
        body = request.file().read_bytes() if request.file().is_file() else b""
        return request.reply(200, body[: len(body) // 2])

    def from_other_build(request):
        file = other_build / request.file().relative_to(request.server.root)
        return file.is_file() and request.reply(200, file.read_bytes())

    return {
        "login": lambda request: request.reply(200, LOGIN),
        "404": lambda request: request.reply(404),
        "500": lambda request: request.reply(500),
        "cut": cut,
        "other build": from_other_build,
    }


def outcome(source, wanted, output):
    try:
        summary = build(source, output)
    except InvBuilderError:
        return "failure"
    if output.read_bytes() in wanted:
        return "same"
    return "warning" if summary.warnings else "SILENT"


def over_http(name, work, step=1):
    """Yields each case with its outcome. A fault lasts, except that the other build's file comes once."""
    root, other = two_builds(name, work)
    output = work / "objects.inv"
    with Server(root) as server:
        build(server.url, output)
        wanted = [output.read_bytes()]
        cases = [(path, fault) for path in sorted(set(server.requests)) for fault in faults(other).items()]
        for path, (kind, fault) in cases[::step]:
            server.requests.clear()
            times = 1 if kind == "other build" else 1000
            server.intercept = lambda request, path=path, fault=fault, times=times: (
                request.path == path and request.server.requests.count(path) <= times and fault(request)
            )
            yield f"{kind} {path}", outcome(server.url, wanted, output)


def deployments(name, work, step=1):
    """The other build takes the site's place after each number of requests in turn."""
    root, other = two_builds(name, work)
    output = work / "objects.inv"
    wanted = [build(folder, output) and output.read_bytes() for folder in (root, other)]
    with Server(root) as server:
        build(server.url, output)
        for moment in range(1, len(server.requests), step):
            server.requests.clear()
            server.intercept = lambda request, moment=moment: (
                len(request.server.requests) > moment and faults(other)["other build"](request)
            )
            yield f"deployed after {moment}", outcome(server.url, wanted, output)


def deletions(name, work, step=1):
    root, _ = two_builds(name, work)
    output = work / "objects.inv"
    build(root, output)
    wanted = [output.read_bytes()]
    for file in sorted(filter(Path.is_file, root.rglob("*")))[::step]:
        shutil.move(file, work / "aside")
        yield f"deleted {file.relative_to(root)}", outcome(root, wanted, output)
        shutil.move(work / "aside", file)


def growing(name, work, step=1):
    """A Sphinx project reads only the pages that it needs. Each fault meets each of its requests.

    A reference may lose its link only with a warning, and a page that fails costs only the links to it.
    """
    root, other = two_builds(name, work)
    build(root, work / "objects.inv")
    rows = inventory.load((work / "objects.inv").read_bytes(), "").inventory.rows
    text = "\n\n".join(role_text(row) for row in rows[::20] if row.domain in ("cpp", "js"))
    with Server(root) as server, mock.patch.object(crawl, "FEW_PAGES", 0):

        def links(entry):
            shutil.rmtree(work / "project", ignore_errors=True)
            result = Project(work / "project")(text, inv_builder_mapping={"lib": entry})
            return [links_in(paragraph)[1] for paragraph in result.body.xpath(".//p")], result.warnings

        def judge(path):
            found, warnings = links(server.url)
            if found in wanted:
                return "same"
            if any(link and link not in both for link, *both in zip(found, *wanted, strict=True)):
                return "WRONG"
            if not warnings:
                return "SILENT"
            lost = [own[0] for link, own in zip(found, wanted[0], strict=True) if own and not link]
            is_page = path in {"/" + page_of(row.address) for row in rows}
            others = [link for link in lost if page_of(link) != server.url + path[1:]]
            return "COSTS OTHERS" if is_page and others else "warning"

        wanted = [links((server.url, str(folder)))[0] for folder in (root, other)]
        assert links(server.url) == (wanted[0], "")
        cases = [(path, fault) for path in sorted(set(server.requests)) for fault in faults(other).items()]
        for path, (kind, fault) in cases[::step]:
            server.intercept = lambda request, path=path, fault=fault: request.path == path and fault(request)
            yield f"{kind} {path}", judge(path)


SWEEPS = [over_http, deployments, deletions]

if __name__ == "__main__":
    session.BACKOFF = 0
    for name in filter(re.compile("".join(sys.argv[1:])).search, SITES):
        for sweep in [*SWEEPS, growing]:
            with tempfile.TemporaryDirectory() as work:
                outcomes = dict(sweep(name, Path(work)))
            print(name, sweep.__name__, len(outcomes), dict(Counter(outcomes.values())), flush=True)
            print(
                *(f"  {case}: {outcomes[case]}\n" for case in outcomes if outcomes[case].isupper()), end="", flush=True
            )

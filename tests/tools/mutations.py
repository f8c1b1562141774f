"""Damaging one file of a whole site at a time. ``python -m tests.tools.mutations SECONDS [FOLDER...]`` goes on so long.

A damaged file must never raise an error, and must cost no more than its loss does.
"""

import random
import re
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from inv_builder import InvBuilderError
from inv_builder.convert import convert
from inv_builder.core.addresses import page_of
from inv_builder.core.options import Options
from inv_builder.inventory.private import is_private
from inv_builder.sources.access import Access
from tests.tools import sites

SITES = ["cpp-1.9.4-plain", "kiln-1.18.0-plain", "kiln-1.9.1-lists", "c-1.18.0-inline", "poxy-0.27.2-kiln"]
SITES += ["tskiln-0.28.20-modules", "tskiln-0.22.18-modules", "tskiln-0.28.20-oxide", "ts-0.19.2-modules"]
SITES += ["mdkiln-vitepress-list", "mdkiln-docusaurus-table", "mdhearth-mkdocs-plugin3"]

PIECE = re.compile(rb"""<[^<>]*>|"[^"<>]*"|'[^'<>]*'|\w+""")
ODD = [b"", b"::", b".", b"<", b">", b"(", b"[", b"]", b"#", b"'", b'"', b"&lt;", b"@1", b"\xff", b"null", b"../", b" "]


def mutated(data, chance):
    if chance.random() < 0.1:
        return data[: chance.randrange(len(data) + 1)]
    for _ in range(chance.choice([1, 3, 10, 30])):
        pieces = list(PIECE.finditer(data))
        if not pieces:
            break
        piece, other = chance.choice(pieces), chance.choice(pieces)
        new = chance.choice([b"", b"", other[0], piece[0] * 2, chance.choice(ODD), piece[0] + chance.choice(ODD)])
        if chance.random() < 0.1:
            data = data.replace(piece[0], new)
        else:
            data = data[: piece.start()] + new + data[piece.end() :]
    return data


def addresses_in(root):
    """The addresses that a site's rows lead to, or the error that refuses it."""
    try:
        with Access() as access:
            conversion = convert([str(root)], Options(summaries=True, types=True), access)
    except InvBuilderError as error:
        return str(error)
    if any("a fault of inv-builder" in warning for warning in conversion.report.warnings):
        raise AssertionError(conversion.report.warnings)
    return {row.address.removesuffix("index.html") for row in conversion.inventory.rows if not is_private(row)}


def outcomes(root, seed):
    """Yields each damaged file with its new content and what became of the site, without end."""
    chance = random.Random(seed)
    files = sorted(path for path in root.rglob("*") if path.suffix in (".html", ".js", ".json", ".xml", ".tag"))
    whole = addresses_in(root)
    while True:
        file = chance.choice(files)
        content = file.read_bytes()
        damaged = mutated(content, chance)
        try:
            file.write_bytes(damaged)
            outcome = judged(addresses_in(root), whole, file, root)
        except Exception as error:
            outcome = f"RAISES {error!r}"
        finally:
            file.write_bytes(content)
        yield file, damaged, outcome


def judged(found, whole, file, root):
    if found == whole:
        return "same"
    file.unlink()
    without = addresses_in(root)
    if isinstance(without, str):
        return "no site without it"
    if isinstance(found, str):
        return f"REFUSED {found}"
    lost_pages = {page_of(address) for address in whole & without} - {page_of(address) for address in found}
    return f"COSTS {sorted(lost_pages)[:3]}" if lost_pages else "costs its own"


def main(seconds, *folders):
    counts = Counter()
    findings = Path("build/mutations")
    with tempfile.TemporaryDirectory() as work:
        roots = [Path(folder) for folder in folders] or [
            sites.unpack(name, Path(work, name)) / "html" for name in SITES
        ]
        for root in roots:
            end = time.monotonic() + float(seconds) / len(roots)
            for file, damaged, outcome in outcomes(root, seed=time.time()):
                counts[outcome.partition(" ")[0] if outcome[0].isupper() else outcome] += 1
                if outcome[0].isupper():
                    findings.mkdir(parents=True, exist_ok=True)
                    (findings / str(counts.total())).write_bytes(damaged)
                    print(counts.total(), file, outcome[:300], flush=True)
                if time.monotonic() > end:
                    break
    print(dict(counts))


if __name__ == "__main__":
    main(*sys.argv[1:])

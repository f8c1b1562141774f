"""Converts the two bundled samples, and builds a Sphinx project that links to both."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.tools.sites import unpack

SAMPLES = {"geo": "cpp-1.18.0-plain", "widgets": "ts-0.28.20-single"}


def main(output):
    shutil.rmtree(output, ignore_errors=True)
    project = shutil.copytree(Path(__file__).parents[1] / "samples" / "demo", output / "source")
    for name, sample in SAMPLES.items():
        site = unpack(sample, output / name) / "html"
        subprocess.run(
            [sys.executable, "-m", "inv_builder", "build", "--summaries", site, "-o", project / f"{name}.inv"],
            check=True,
        )
        print(file=sys.stderr)
    subprocess.run([sys.executable, "-m", "sphinx", "-nWq", project, output / "html"], check=True)
    print(f"Open {output / 'html' / 'index.html'}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

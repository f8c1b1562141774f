"""A quick sample of the libraries that g++ judges."""

import shutil
from collections import Counter

import pytest

from tests.compiler import judge
from tests.tools import generators

pytestmark = pytest.mark.live

NOT_IN_OLD_DOXYGEN = {"using", "namespace alias"}  # Debian's shows neither
HARD_SEEDS = [
    1015,
    1041,
    1058,
    1064,
    1085,
    1105,
    1109,
    1110,
    1128,
    2001,
    2104,
    2106,
    3047,
    3074,
    3094,
]  # in each, Doxygen's output misleads in some way


def assert_agreement(found, least_share):
    assert [(case, link) for verdict, case, link in found if verdict == "other"] == []
    counts = Counter(verdict for verdict, _, _ in found)
    assert counts["same"] > max(500, least_share * len(found))


def test_references_lead_to_the_declaration_that_the_compiler_names(tmp_path):
    assert_agreement(list(judge.verdicts("doxygen", range(8), tmp_path, without=NOT_IN_OLD_DOXYGEN)), 0.97)


@pytest.mark.skipif(not shutil.which("micromamba"), reason="needs a newer Doxygen than Debian's")
def test_what_doxygen_leaves_unclear_gets_no_wrong_link(tmp_path):
    assert_agreement(list(judge.verdicts(generators.doxygen("1.18.0"), HARD_SEEDS, tmp_path)), 0.93)

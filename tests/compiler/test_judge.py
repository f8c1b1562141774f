"""A quick sample of the libraries that g++ judges."""

from collections import Counter

import pytest

from tests.compiler import judge

NOT_IN_OLD_DOXYGEN = {"using", "namespace alias"}  # Debian's shows neither


@pytest.mark.live
def test_references_lead_to_the_declaration_that_the_compiler_names(tmp_path):
    found = list(judge.verdicts("doxygen", range(8), tmp_path, without=NOT_IN_OLD_DOXYGEN))
    assert [(case, link) for verdict, case, link in found if verdict == "other"] == []
    counts = Counter(verdict for verdict, _, _ in found)
    assert counts["same"] > max(500, 0.97 * len(found))

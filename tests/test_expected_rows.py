import pytest

from tests.tools import sites
from tests.tools.expected_rows import EXPECTED, describe


@pytest.mark.parametrize("name", sites.NAMES)
def test_a_fixture_gives_its_expected_rows(name, tmp_path):
    """If the change is meant, run ``make expected`` and read the diff."""
    expected = (EXPECTED / f"{name}.txt").read_text(encoding="utf-8")
    assert describe(name, tmp_path).splitlines() == expected.splitlines()

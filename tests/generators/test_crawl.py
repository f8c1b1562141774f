"""The checks that every kind of site shares."""

import pytest

from inv_builder.sources.http import session
from tests.tools import sweep


@pytest.mark.parametrize("kind", sweep.SWEEPS)
@pytest.mark.parametrize("name", sweep.SITES)
@pytest.mark.slow
def test_a_sample_of_the_sweep_has_no_silent_loss(name, kind, tmp_path, monkeypatch):
    monkeypatch.setattr(session, "BACKOFF", 0.001)
    outcomes = dict(kind(name, tmp_path, step=13))
    assert outcomes
    assert [case for case in outcomes if outcomes[case] == "SILENT"] == []

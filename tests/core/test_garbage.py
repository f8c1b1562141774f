"""The garbage collector is left as it was found."""

import gc

import pytest

from inv_builder import InvBuilderError, build
from inv_builder.core.garbage import LastingObjects


def test_a_conversion_restores_the_thresholds_even_if_it_fails(tmp_path):
    thresholds = gc.get_threshold()
    with pytest.raises(InvBuilderError):
        build(tmp_path / "nothing", tmp_path / "objects.inv")
    assert gc.get_threshold() == thresholds


def make_table(lasting):
    with lasting.made_here():
        return [[] for _ in range(50_000)]


def test_only_a_large_table_is_frozen_and_only_until_its_release():
    gc.unfreeze()
    gc.collect()
    lasting = LastingObjects()
    with lasting.made_here():
        pass
    assert gc.get_freeze_count() == 0
    table = make_table(lasting)
    assert gc.get_freeze_count() > len(table)
    lasting.release()
    assert gc.get_freeze_count() == 0


def test_what_the_program_has_frozen_stays_so():
    gc.freeze()
    lasting = LastingObjects()
    make_table(lasting)
    lasting.release()
    frozen = gc.get_freeze_count()
    gc.unfreeze()
    assert frozen


def test_only_a_few_tables_are_frozen_since_each_keeps_the_garbage_of_its_time(monkeypatch):
    monkeypatch.setattr("inv_builder.core.garbage._MOST_FREEZES", 2)
    gc.unfreeze()
    lasting = LastingObjects()
    tables = [make_table(lasting) for _ in range(2)]
    frozen = gc.get_freeze_count()
    tables.append(make_table(lasting))
    now_frozen = gc.get_freeze_count()
    lasting.release()
    assert now_frozen <= frozen

from inv_builder.generators.doxygen.indexes import member_lists
from inv_builder.generators.doxygen.model import page_tree


def test_a_file_without_list_items_is_turned_down_unparsed(site, monkeypatch):
    """Each reader is shown each lone file, which may be a tag file of many megabytes."""
    monkeypatch.delattr(page_tree, "parse")
    assert not member_lists.READER.recognises((site("cpp-1.9.4-plain") / "geo.tag").read_text())

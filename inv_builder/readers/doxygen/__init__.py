"""Readers for the indexes of a Doxygen site."""

from inv_builder.readers.doxygen import (
    compound_lists,
    compound_page,
    member_lists,
    members_page,
    navtree,
    navtree_index,
    search,
    search_xml,
    tag_file,
    xml_output,
)

# A file goes to the first reader that recognises it, so a page comes before the lists that its text may contain.
READERS = [
    tag_file.READER,
    xml_output.READER,
    search_xml.READER,
    compound_page.READER,
    members_page.READER,
    member_lists.READER,
    compound_lists.READER,
    search.READER,
    navtree.READER,
    navtree_index.READER,
]

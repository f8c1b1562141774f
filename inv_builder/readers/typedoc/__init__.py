"""Readers for the indexes of a TypeDoc site. Its JSON output needs settings, and so stands apart in json_output."""

from inv_builder.readers.typedoc import navigation, search

READERS = [search.READER, navigation.READER]

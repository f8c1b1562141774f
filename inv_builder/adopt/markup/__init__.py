"""Finding and replacing links in the two markups.

Neither markup's parser says where in the text a link stands. So ``marks`` numbers each URL before ``rst`` or ``myst``
parses the text, and the number that comes out in the ``reading`` shows what the parser made of it. After the ``edits``
the text is parsed again, and must differ from the first reading in those links alone.
"""

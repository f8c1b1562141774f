"""Turning pasted links into roles, in reStructuredText and MyST documents.

Neither markup's parser says where in the text a link stands. So each URL is numbered before the text is parsed, and the
number that comes out shows what the parser made of it. The rewritten text is parsed again, and must differ from the
first reading in those links alone.
"""

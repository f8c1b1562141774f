"""Fetching bytes by their relative path, from a folder, an archive or a web server. Nothing here knows a generator.

``opening`` turns what the user gave into a ``base.Source`` or a single file. ``access`` owns the connections and the
``read_log``, in which each source notes what it has read.
"""

"""Bytes and text by relative path, from a folder, an archive or a web server. Nothing here knows a generator."""

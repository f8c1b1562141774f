"""Bytes by relative path, from a folder, an archive or a web server."""

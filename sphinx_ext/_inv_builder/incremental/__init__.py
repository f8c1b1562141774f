"""Knowing which pages an incremental build must write again, so that its links are those of a first build."""

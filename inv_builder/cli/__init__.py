"""The command line, and what it prints."""

from inv_builder.cli.commands import main

__all__ = ["main"]

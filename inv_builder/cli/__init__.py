"""The command line. ``commands`` declares the options, and each other module does or prints one command's work."""

from inv_builder.cli.commands import main

__all__ = ["main"]

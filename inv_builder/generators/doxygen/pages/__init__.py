"""Reading the pages. ``compound`` reads one with the help of ``summary`` and ``details``; ``lists`` reads a list."""

"""The ``api-summary`` directive. ``directive`` notes the names, and ``filling`` makes their table at each writing."""

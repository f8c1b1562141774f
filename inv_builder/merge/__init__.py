"""From all that the readers found to one symbol for each thing. Nothing here knows a file format."""

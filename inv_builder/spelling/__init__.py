"""How names, parameters and base classes are spelled. The writer and the lookup share this, so they always agree."""

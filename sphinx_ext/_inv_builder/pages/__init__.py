"""The pages of large sites. ``questions`` says what the documents ask, and ``reader`` has the pages read for that."""

"""The pages of sites by URL. ``questions`` says what the documents ask, and ``reader`` has the pages read for that."""

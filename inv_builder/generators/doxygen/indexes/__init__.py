"""One reader for each kind of index. A reader turns one file's text into mentions, so it also serves a lone file."""

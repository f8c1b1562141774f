"""Fetching a site's files. Each module knows where one kind of file lies, and ``completeness`` checks the result."""

"""One reader for each kind of index. ``routers`` and ``versions`` derive the addresses that the JSON lacks."""

"""What every step shares: the record of a mention, and how to read Doxygen's anchors, page names and links."""

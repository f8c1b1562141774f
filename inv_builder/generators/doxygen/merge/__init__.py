"""Joining all that was read into one list of mentions.

``catalogue`` joins the indexes. ``subjects`` works out what each page is about, and ``members`` puts a page's members
into that scope. ``evidence`` then lays the pages over the indexes.
"""

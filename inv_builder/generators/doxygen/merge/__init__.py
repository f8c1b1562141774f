"""Joining all that was read into one list of mentions, which ``evidence`` does with the help of the others.

``catalogue`` joins the indexes. ``subjects`` works out what each page is about, and ``members`` puts a page's members
into that scope. ``overlay`` then lays the pages over the indexes.
"""

"""Doxygen's XML as m.css and poxy render it.

``site`` fetches the pages, ``page`` reads one, and ``merge`` joins them. Doxygen's ``naming`` then gives the names.
"""

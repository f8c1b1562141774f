"""Doxygen's XML as m.css and poxy render it.

``page`` reads one page, ``merge`` joins them, and Doxygen's rules name.
"""

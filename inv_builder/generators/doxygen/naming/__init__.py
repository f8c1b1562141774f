"""Giving each documented thing its true names and its language.

``symbols`` runs the steps in order. ``scopes`` removes copies and corrects scopes, and ``marks`` and ``misreadings``
correct names and kinds. ``friends``, ``enumerators`` and ``repeats`` add further names, and ``namesakes`` chooses among
entries with one name. ``typedefs`` finds their targets, and ``languages`` chooses the Sphinx domains.
"""

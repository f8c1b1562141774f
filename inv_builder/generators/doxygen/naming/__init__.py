"""Giving each documented thing its true names and its language.

``symbols`` runs the steps in order. ``scopes`` removes copies and corrects scopes; ``friends``, ``enumerators`` and
``repeats`` add further names; ``typedefs`` finds their targets; and ``languages`` chooses the Sphinx domains.
"""

"""The author's Sphinx project, as far as its files show it. Nothing of it is run.

``conf_py`` reads the values in conf.py, and ``settings`` says what they mean. ``selection`` chooses the documents,
which ``documents`` loads and ``saving`` replaces. ``names`` and ``translations`` tell what else in the project a role
could disturb.
"""

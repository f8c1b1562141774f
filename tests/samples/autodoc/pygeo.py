"""Stands for bindings of the geo sample, whose classes come from a compiled module."""

Circle = type("Circle", (), {"__module__": "pygeo._core"})
Pen = type("Pen", (), {"__module__": "pygeo._core"})

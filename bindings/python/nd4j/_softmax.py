"""Softmax and its relatives, along an axis."""

__all__: list[str] = []

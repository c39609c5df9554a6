"""Dot products and distances."""

__all__: list[str] = []

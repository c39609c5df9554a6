"""Helpers for training a model."""

__all__: list[str] = []

"""Activation functions and their derivatives."""

__all__: list[str] = []

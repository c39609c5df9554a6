"""Sparse matrices of float32 or float64, for multiplying with dense arrays.

A matrix copies what it is made from and never changes afterwards.
"""

from ._matrices import coo_array, csr_array

__all__ = ["coo_array", "csr_array"]

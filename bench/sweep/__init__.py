"""Looks for cliffs: shapes, layouts and dtypes on which we fall behind NumPy or one thread."""

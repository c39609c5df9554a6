"""Reading and writing elements chosen by indices or by a mask."""

__all__: list[str] = []

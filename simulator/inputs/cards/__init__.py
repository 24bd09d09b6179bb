"""Card sheets, read to a pool."""

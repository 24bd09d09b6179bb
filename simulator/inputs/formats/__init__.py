"""File formats, read to text, data or grids of cells before any of it has a meaning."""

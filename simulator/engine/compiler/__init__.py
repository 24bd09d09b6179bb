"""Turns kernels into machine code. Numba is imported only when the cache has none."""

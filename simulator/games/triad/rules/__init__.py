"""The rules of play, as kernels."""

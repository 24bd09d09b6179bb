"""What cards' abilities do, as kernels."""

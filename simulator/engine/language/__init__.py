"""What kernels are written with: their marks and primitives, records and random streams."""

"""From written effects to the records that the kernels interpret."""

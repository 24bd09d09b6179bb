"""The records that the kernels work on."""

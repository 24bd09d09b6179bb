"""The study behind each command that plays games."""

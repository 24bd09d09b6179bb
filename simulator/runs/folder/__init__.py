"""The run folder: its record, its checkpoint, and reading it back."""

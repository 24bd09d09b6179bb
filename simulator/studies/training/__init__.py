"""Self-play, and the updates that a network learns by."""

"""The search for card edits: what may be edited, and the three goals that edits can have."""

"""Searching for decks: what `build` and `meta` share."""

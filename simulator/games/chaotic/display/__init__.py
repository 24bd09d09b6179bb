"""A game in words, and as a player sees it."""

"""Deck lists and ban lists."""

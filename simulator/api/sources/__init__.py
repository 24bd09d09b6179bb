"""From the names and paths that users give to pools, rules and decks."""

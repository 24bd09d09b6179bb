"""From cards, rules and decks to the kernels' setup."""

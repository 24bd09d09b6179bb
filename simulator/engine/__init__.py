"""Random streams, the game protocol, generic players and the batch loop. Knows no game."""

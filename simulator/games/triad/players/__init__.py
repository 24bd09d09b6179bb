"""How players judge a position, and guess at what they cannot see."""

"""The players that serve every game."""

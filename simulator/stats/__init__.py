"""From tallies to estimates, verdicts and tables."""

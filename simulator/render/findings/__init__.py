"""What a report shows, in plain sentences that claim no more than the intervals do."""

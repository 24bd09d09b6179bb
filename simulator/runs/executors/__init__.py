"""Where shards are played: in this process, in several, or on a cluster."""

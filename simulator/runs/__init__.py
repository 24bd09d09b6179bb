"""Jobs, the shards that they split into, the processes that play them, and the run folder."""

"""What the learned player is told of a decision."""

"""What a batch counts about cards, beside the results of its games."""

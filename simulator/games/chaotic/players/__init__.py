"""The scripted player, and guesses at what a side cannot see."""

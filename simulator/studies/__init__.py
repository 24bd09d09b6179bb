"""Experiments made of runs. Each takes a `Plan` and a `Runner`, and gives an `Answers`."""

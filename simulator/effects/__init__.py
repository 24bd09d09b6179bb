"""The effect language: one grammar, to which each game brings its own vocabulary."""

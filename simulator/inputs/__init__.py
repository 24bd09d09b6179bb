"""Readers for what users write: card sheets, deck lists, rule specs and scripts.

They serve every game and know none. Whatever they cannot read for certain is an `InputError`.
"""

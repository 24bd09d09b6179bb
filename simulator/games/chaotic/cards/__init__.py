"""Card sheets and deck rules."""

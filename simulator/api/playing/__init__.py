"""Single games: written out, or played at the terminal."""

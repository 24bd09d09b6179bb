"""Card sheets and workbooks, handed back to the user with some cells changed."""

"""A user's own review file: its rows, its two columns, and what its labels mean."""

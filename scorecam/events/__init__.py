"""A game night or a tournament: its value, its edits, its scores and its folder."""

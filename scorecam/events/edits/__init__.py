"""Edits: each checks first, and gives the next `Event`. None of them touches a file."""

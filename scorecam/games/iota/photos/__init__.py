"""Reads IOTA's table from photos. Imports NumPy, so `Game.recogniser` loads it."""

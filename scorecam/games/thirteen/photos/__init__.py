"""Reads a hand of 13 from a photo. Imports NumPy, so `Game.recogniser` loads it."""
